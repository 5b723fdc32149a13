"""/tournament: opening one or a league, or finding the one that there is."""

from contextlib import suppress
from datetime import datetime, time

import discord
from discord import ButtonStyle, app_commands

from bot.chat.context import Context, ServerContext
from bot.chat.interactions.slash import publicly, suggesting
from bot.chat.permissions import NEEDED_TO_POST
from bot.chat.reply import Overlay, Place, Reply, Response, Show
from bot.games.holdem.commands import opening, pressing
from bot.games.holdem.commands.opening import Chips, Clock
from bot.leagues import when
from bot.leagues.commands import changing, managing
from bot.leagues.options import LONGEST_NAME, USUAL, NightOptions
from bot.leagues.store import leagues as store
from bot.leagues.store.leagues import LeagueAndNight
from bot.leagues.views import league_controls as controls
from bot.leagues.views import league_views as views
from bot.poker.holdem.event.forms import TOURNAMENT
from bot.poker.holdem.event.terms import Pace
from bot.poker.holdem.variant import BY_NAME
from bot.poker.league import schedule
from bot.poker.periods import DAY
from bot.poker.permissions import LEAGUE
from bot.poker.refusal import Refusal
from bot.store import servers
from bot.text.english import count, listed

Typed = app_commands.Range[str, None, 100]

_EVENINGS = [time(hour) for hour in range(18, 23)]
_WHO_MAY = f"Opening or changing one needs {LEAGUE.needed}."


@app_commands.command()
@app_commands.describe(
    day="Such as friday 8pm, every friday, tomorrow or 2027-01-15; today by default",
    time="Such as 20:00 or 8pm, in the server's time zone; leave it out to start by hand",
    weekly="Whether it comes again every week, as a league",
    pace="How long the night lasts; normal by default",
    clock=f"Seconds for a turn, before the time bank; {TOURNAMENT.clock} by default",
    chips=f"The starting stack; {TOURNAMENT.chips:,} by default",
    reentries="How often a player who is knocked out early may come back; none by default",
    computers="Computer opponents to enter; none by default",
    cards=opening.CARDS,
    name="What it is called",
    role="A role to remind three hours before",
    friendly="Whether it is left out of the season",
    variant=opening.VARIANT,
)
@app_commands.choices(
    pace=[
        app_commands.Choice(name=f"{pace}: about {count(pace.hours, 'hour')}", value=pace.value)
        for pace in Pace
    ],
    cards=opening.CARDS_CHOICES,
    variant=opening.VARIANT_CHOICES,
)
@app_commands.guild_only
@publicly
async def tournament(
    ctx: Context,
    day: Typed = "",
    time: Typed = "",
    weekly: bool = False,
    pace: str | None = None,
    clock: Clock | None = None,
    chips: Chips | None = None,
    reentries: app_commands.Range[int, 0, 10] | None = None,
    computers: app_commands.Range[int, 0, 89] | None = None,
    cards: str | None = None,
    name: app_commands.Range[str, 1, LONGEST_NAME] | None = None,
    role: discord.Role | None = None,
    friendly: bool | None = None,
    variant: str | None = None,
) -> Response:
    """See the next hold'em tournament, or open one or a weekly league for up to 90."""
    wishes = NightOptions(
        is_weekly=weekly or None,
        hours=Pace(pace).hours if pace else None,
        clock=clock,
        chips=chips,
        reentries=reentries,
        open_cards=cards == "open" if cards else None,
        version=BY_NAME[variant].version if variant else None,
        computers=computers,
        is_friendly=friendly,
        role_id=role.id if role else None,
        name=changing.read_name(name) if name else None,
    )
    gave_options = bool(day or time or wishes != NightOptions())
    fixtures = await ctx.read(store.fixtures, ctx.server_id)
    here = [each for each in fixtures if each.channel_id == ctx.channel_id]
    if not LEAGUE.allows(ctx.actor):
        return await _next_one(ctx, here + fixtures, gave_options)
    if not gave_options:
        for fixture in here + [each for each in fixtures if each.league]:
            if await managing.may_manage(ctx, fixture):
                return await _as_its_manager(ctx, fixture)
    if role:
        await changing.require_pingable(ctx, role.id, role.mentionable, ctx.channel_id)
    if here:
        leagues = [each for each in here if each.league and weekly]
        return await managing.ask_to_change(ctx, (leagues or here)[0], wishes, day, time)
    return (
        await _open_at(ctx, wishes, day, time)
        if day or time or weekly
        else await _open(ctx, wishes)
    )


@tournament.autocomplete("day")
@suggesting
async def suggest_day(server: ServerContext, typed: str) -> dict[str, str]:
    zone = (await server.read(servers.setup, server.server_id)).calendar.zone
    today = datetime.fromtimestamp(server.clock.now(), zone).date()
    spelt = [schedule.spell_day(today + ahead * DAY) for ahead in range(8)]
    found = [each for each in spelt if typed.strip().lower() in each.lower()]
    if not found and "every" not in typed.lower():  # which a date would drop
        with suppress(Refusal):
            found = [*map(schedule.spell_day, await server.run_apart(when.read_days, typed, today))]
    return {each: each for each in found}


@tournament.autocomplete("time")
@suggesting
async def suggest_time(server: ServerContext, typed: str) -> dict[str, str]:
    zone = (await server.read(servers.setup, server.server_id)).calendar.zone
    times = [] if typed.strip() else _EVENINGS
    with suppress(Refusal):
        times = when.read_times(typed)
    labels = (f"{each:%H:%M} ({schedule.spell_time(each)}, {zone})" for each in times)
    return {each: each for each in labels}


@controls.OPEN.handler
async def open_here(ctx: Context, packed: str) -> Response:
    LEAGUE.require(ctx.actor)
    return await _open(ctx, NightOptions.unpacked(packed))


async def _open_at(ctx: Context, wishes: NightOptions, day: str, clock: str) -> Response:
    zone = (await ctx.read(servers.setup, ctx.server_id)).calendar.zone
    starts, says_weekly = await ctx.run_apart(when.read_start, day, clock, zone, ctx.time)
    wishes = wishes._replace(is_weekly=wishes.is_weekly or says_weekly)
    if not starts[1:]:
        return await _open(ctx, wishes._replace(starts_at=starts[0]))
    readings = [
        controls.OPEN.button(
            views.moment_label(start, zone),
            wishes._replace(starts_at=start).packed(),
            style=ButtonStyle.primary,
        )
        for start in starts
    ]
    text = f"That can be read in more than one way. Which do you mean, in `{zone}` time?"
    return Reply(text=text, controls=readings, private=True)


async def _open(ctx: Context, wishes: NightOptions) -> Show:
    if wishes.starts_at and wishes.starts_at <= ctx.time:
        raise Refusal("That time has passed. Type `/tournament` with another.")
    # When the night comes, no press will be there to answer.
    if wishes.starts_at and not set(ctx.bot_lacks).isdisjoint(NEEDED_TO_POST):
        raise Refusal(
            "I cannot post in this channel by myself, so nothing was set up. "
            f"Give me {listed(ctx.bot_lacks)} here, and try again."
        )
    plan = wishes.over(USUAL)
    match = await ctx.write(store.open_new, ctx.server_id, ctx.channel_id, plan, wishes, ctx.time)
    return Show(match, Place.BOTTOM)


async def _as_its_manager(ctx: Context, fixture: LeagueAndNight) -> Response:
    """The panel, unless it is time to play here."""
    night = fixture.night
    if night and night.channel_id == ctx.channel_id:
        event = await pressing.mark_present(ctx, night.number)
        entrant = event.entrant_of(ctx.player)
        if not fixture.league or (entrant and event.holds(entrant)):
            return await opening.show_running_event(ctx, event, None)
    return await managing.panel(ctx, fixture)


async def _next_one(ctx: Context, fixtures: list[LeagueAndNight], gave_options: bool) -> Response:
    for night in (each.night for each in fixtures if each.night):
        if await ctx.sees(night.channel_id):
            await pressing.mark_present(ctx, night.number)
            return pressing.show_seat(
                ctx, night.number, Overlay(_WHO_MAY if gave_options else None)
            )
    raise Refusal(f"No tournament is planned here. {_WHO_MAY} `/holdem` opens a table.")
