"""/tournament, and moving or stopping its nights."""

from contextlib import suppress
from datetime import date, datetime, time

from discord import app_commands

from bot.chat.context import Context, ServerContext
from bot.chat.interactions.slash import publicly, suggesting
from bot.chat.permissions import NEEDED_TO_POST
from bot.chat.reply import Overlay, Place, Reply, Response, Show
from bot.chat.routes.failures import Undelivered
from bot.games.holdem.commands import opening, pressing
from bot.games.holdem.commands.opening import Chips, Clock
from bot.games.holdem.commands.pressing import in_seat
from bot.games.holdem.store import events
from bot.games.holdem.store.events import Opening
from bot.games.holdem.views import controls, overlays
from bot.poker.holdem import schedule
from bot.poker.holdem.event import lobbies
from bot.poker.holdem.event.event import Event
from bot.poker.holdem.event.forms import TOURNAMENT
from bot.poker.holdem.event.terms import Pace, Terms
from bot.poker.periods import DAY
from bot.poker.permissions import LEAGUE, Power
from bot.poker.refusal import Refusal
from bot.store import servers
from bot.store.sql import Sql
from bot.text.english import count, listed

Typed = app_commands.Range[str, None, 100]

_HAS_ONE = "This channel has a tournament already. Move or cancel it under **More…**."
_DEFAULTS = Terms(Pace.NORMAL, TOURNAMENT.clock, TOURNAMENT.chips)
_EVENINGS = [time(hour) for hour in range(18, 23)]


@app_commands.command()
@app_commands.describe(
    day="Such as friday, tomorrow or 2027-01-15; today by default",
    time="Such as 20:00 or 8pm, in the server's time zone; leave it out to start by hand",
    weekly="Whether it comes again every week",
    pace="How long the night lasts; normal by default",
    clock=f"Seconds for a turn, before the time bank; {TOURNAMENT.clock} by default",
    chips=f"The starting stack; {TOURNAMENT.chips:,} by default",
    reentries="How often a player who is knocked out early may come back; none by default",
    computers="Computer opponents to enter; none by default",
    cards=opening.CARDS,
)
@app_commands.choices(
    pace=[
        app_commands.Choice(name=f"{pace}: about {count(pace.hours, 'hour')}", value=pace.value)
        for pace in Pace
    ],
    cards=opening.CARDS_CHOICES,
)
@app_commands.guild_only
@publicly
async def tournament(
    ctx: Context,
    day: Typed = "",
    time: Typed = "",
    weekly: bool = False,
    pace: str = Pace.NORMAL.value,
    clock: Clock = TOURNAMENT.clock,
    chips: Chips = TOURNAMENT.chips,
    reentries: app_commands.Range[int, 0, 10] = 0,
    computers: app_commands.Range[int, 0, 89] = 0,
    cards: str = "closed",
) -> Response:
    """Open a hold'em tournament for up to 90, or see the next one."""
    terms = Terms(Pace(pace), clock, chips, reentries, open_cards=cards == "open")
    gave_options = bool(day or time or weekly or computers or terms != _DEFAULTS)
    here = await ctx.read(events.open_in, ctx.channel_id, league_night=True)
    if not LEAGUE.allows(ctx.actor):
        return await _next_one(ctx, here, gave_options)
    if here:
        if gave_options:
            return pressing.seat(ctx, here, Overlay(_HAS_ONE))
        return await opening.bring_down(ctx, await pressing.present(ctx, here), None)
    start = await _start(ctx, day, time) if day or time or weekly else None
    if start:
        await _try_posting(ctx, start, weekly)

    def set_up(empty: Event) -> Event:
        event = empty.with_computers(computers)
        if start and weekly:
            return lobbies.weekly_from(event, start, ctx.time)
        return lobbies.scheduled(event, int(start.timestamp()) if start else None, ctx.time)

    async def create(sql: Sql) -> Event:
        if await events.open_in(sql, ctx.channel_id, league_night=True):
            raise Refusal(_HAS_ONE)
        how = Opening(TOURNAMENT, terms, set_up)
        return await events.create(sql, ctx.server_id, ctx.channel_id, how, ctx.time)

    return Show(pressing.match(ctx, (await ctx.write(create)).number), Place.BOTTOM)


@tournament.autocomplete("day")
@suggesting
async def suggest_day(server: ServerContext, typed: str) -> dict[str, str]:
    zone = (await server.read(servers.setup, server.server_id)).calendar.zone
    today = datetime.fromtimestamp(server.clock.now(), zone).date()
    days: list[date] = [today + ahead * DAY for ahead in range(8)]
    with suppress(Refusal):
        day = schedule.read_day(typed, today)
        days = [day, day + schedule.WEEK] if day == today else [day]
        return {each: each for each in map(schedule.spell_day, days)}
    spelt = map(schedule.spell_day, days)
    return {each: each for each in spelt if typed.strip().lower() in each.lower()}


@tournament.autocomplete("time")
@suggesting
async def suggest_time(server: ServerContext, typed: str) -> dict[str, str]:
    zone = (await server.read(servers.setup, server.server_id)).calendar.zone
    times = [] if typed.strip() else _EVENINGS
    with suppress(Refusal):
        times = schedule.possible_times(typed)
    labels = (f"{each:%H:%M} ({schedule.spell_time(each)}, {zone})" for each in times)
    return {each: each for each in labels}


@controls.ASK_NEW_START.handler
@in_seat
async def ask_new_start(ctx: Context, number: int) -> Response:
    LEAGUE.require(ctx.actor)
    label, hint = "Its new day and time", "Such as saturday 8pm or 2027-01-15 20:00"
    return controls.NEW_START.modal("Move this night", number, label=label, hint=hint)


@controls.NEW_START.handler
@in_seat
async def move_night(ctx: Context, number: int) -> Response:
    starts_at = int((await _start(ctx, *schedule.split_start(ctx.entered))).timestamp())

    def step(event: Event) -> Event:
        if not event.is_before_start:
            raise Refusal("It is too late to move it.")
        return lobbies.scheduled(_as_its_host(ctx, event), starts_at, ctx.time)

    await pressing.change(ctx, number, step)
    return pressing.seat(ctx, number, Overlay(f"This night now starts <t:{starts_at}:F>."))


@controls.STOP_SERIES.handler
@in_seat
async def stop_series(ctx: Context, number: int, confirmed: bool) -> Response:
    def step(event: Event) -> Event:
        night = _as_its_host(ctx, event)
        return lobbies.last_of_series(night, ctx.time) if confirmed else night

    event = await pressing.change(ctx, number, step)
    if confirmed:
        return pressing.seat(ctx, number, Overlay("The weekly series has stopped."))
    this_one = "is called off too" if event.is_before_start else "is played to its end"
    yes = controls.STOP_SERIES.button("Yes, stop it", number, True)
    question = overlays.question(f"Stop the weekly series? This night {this_one}.", yes, number)
    return pressing.seat(ctx, number, question)


def _as_its_host(ctx: Context, event: Event) -> Event:
    event.require(ctx.actor, Power.MANAGE)
    if not event.is_on:
        raise Refusal("That night is over. Use the next one's post.")
    return event


async def _next_one(ctx: Context, here: int | None, gave_options: bool) -> Response:
    number = here or await ctx.read(events.next_tournament, ctx.server_id)
    who_may = f"Opening one needs {LEAGUE.needed}."
    if number is None:
        raise Refusal(f"No tournament is planned here. {who_may} `/holdem` opens a table.")
    await pressing.present(ctx, number)
    return pressing.seat(ctx, number, Overlay(who_may if gave_options else None))


async def _start(ctx: Context, day: str, clock: str) -> datetime:
    zone = (await ctx.read(servers.setup, ctx.server_id)).calendar.zone
    return schedule.read_start(day, clock, zone, ctx.time)


async def _try_posting(ctx: Context, start: datetime, weekly: bool) -> None:
    """When the night comes, no press will be there to answer."""
    weekday = schedule.WEEKDAYS[start.weekday()]
    when = f"{weekday}s" if weekly else schedule.spell_day(start.date())
    text = f"A poker night was set up for {when} at {start:%H:%M}, `{start.tzinfo}` time."
    refusal = "I cannot post in this channel by myself, so nothing was set up."
    if not set(ctx.bot_lacks).isdisjoint(NEEDED_TO_POST):
        raise Refusal(f"{refusal} Give me {listed(ctx.bot_lacks)} here, and try again.")
    try:
        await ctx.post(ctx.channel_id, Reply(text=text))
    except Undelivered:
        raise Refusal(f"{refusal} **Check this channel**, under `/setup`, says why.") from None
