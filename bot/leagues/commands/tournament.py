"""/tournament shows the next night. For a manager, it also opens or changes a night or a league."""

import discord
from discord import app_commands

from bot.chat.context import Context, ServerContext
from bot.chat.interactions.slash import suggesting, together
from bot.chat.permissions import NEEDED_TO_POST, named
from bot.chat.reply import Place, Response, Show
from bot.games.holdem.commands import opening as holdem_opening
from bot.games.holdem.commands.opening import Chips, Clock
from bot.leagues import when
from bot.leagues.commands import changing, managing, showing
from bot.leagues.options import LONGEST_NAME, NightOptions
from bot.leagues.repeat import Repeat
from bot.leagues.store import competitions, opening
from bot.leagues.store.competitions import Competition
from bot.leagues.views import choosing
from bot.leagues.views import league_controls as controls
from bot.leagues.views import league_views as views
from bot.poker.holdem.event.forms import TOURNAMENT
from bot.poker.holdem.event.terms import Pace
from bot.poker.holdem.variant import BY_NAME
from bot.poker.language import say
from bot.poker.permissions import LEAGUE
from bot.poker.refusal import Refusal
from bot.store import servers
from bot.text.english import count

ShortText = app_commands.Range[str, None, 100]


@app_commands.command()
@app_commands.describe(
    day="Such as friday 8pm, every other friday or last friday of the month; today by default",
    time="Such as 20:00, 8pm or 8pm ET; leave it out to start by hand",
    weekly="Whether it is a weekly league; type any other repeat in day",
    pace="How long the night lasts; normal by default",
    clock=f"Seconds for a turn, before the time bank; {TOURNAMENT.clock} by default",
    chips=f"The starting stack; {TOURNAMENT.chips:,} by default",
    reentries="How often a player who is knocked out early may come back; none by default",
    computers="Computer opponents to enter; none by default",
    cards=holdem_opening.CARDS,
    name="What it is called",
    role="A role to remind three hours before",
    friendly="Whether it is left out of the season",
    variant=holdem_opening.VARIANT,
)
@app_commands.choices(
    pace=[
        app_commands.Choice(name=f"{pace}: about {count(pace.hours, 'hour')}", value=pace.value)
        for pace in Pace
    ],
    cards=holdem_opening.CARDS_CHOICES,
    variant=holdem_opening.VARIANT_CHOICES,
)
@app_commands.guild_only
@together
async def tournament(
    ctx: Context,
    day: ShortText = "",
    time: ShortText = "",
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
    """See the next hold'em tournament, or open one or a league for up to 90."""
    options = NightOptions(
        repeat=Repeat.WEEKLY if weekly else None,
        hours=Pace(pace).hours if pace else None,
        clock=clock,
        chips=chips,
        reentries=reentries,
        open_cards=(cards == "open") if cards else None,
        version=BY_NAME[variant].version if variant else None,
        computers=computers,
        is_friendly=friendly,
        role_id=role.id if role else None,
        name=changing.read_name(name) if name else None,
    )
    gave_options = bool(day or time) or options != NightOptions()
    in_server = await ctx.read(competitions.in_server, ctx.server_id)
    in_channel = [each for each in in_server if each.channel_id == ctx.channel_id]
    is_manager = LEAGUE.allows(ctx.actor)
    if not (is_manager and gave_options):
        if visible := await showing.in_sight(ctx, in_server):
            note = _who_may_manage() if gave_options else None
            return await showing.show_planned(ctx, visible, note)
        if not is_manager:
            sentences = [
                say("No tournament is planned here."),
                _who_may_manage(),
                say("`/holdem` opens a table."),
            ]
            raise Refusal(" ".join(sentences))
    if role:
        await changing.require_pingable(ctx, role.id, role.mentionable, ctx.channel_id)
    if in_channel:
        competition = _the_one_to_change(in_channel, prefers_league=weekly)
        has_room = all(each.league for each in in_channel)
        return await managing.ask_to_change(
            ctx, competition, options, day, time, offers_one_off=has_room
        )
    if day or time or weekly:
        return await _open_at_typed_time(ctx, options, day, time)
    return await _open(ctx, options)


@tournament.autocomplete("day")
@suggesting
async def suggest_day(server: ServerContext, typed: str) -> dict[str, str]:
    zone = (await server.read(servers.setup, server.server_id)).calendar.zone
    return {label: label for label in when.suggest_days(typed, zone, server.clock.now())}


@tournament.autocomplete("time")
@suggesting
async def suggest_time(server: ServerContext, typed: str) -> dict[str, str]:
    zone = (await server.read(servers.setup, server.server_id)).calendar.zone
    return {label: label for label in when.suggest_times(typed, zone, server.clock.now())}


@controls.OPEN.handler
async def open_here(ctx: Context, packed: str) -> Response:
    LEAGUE.require(ctx.actor)
    return await _open(ctx, NightOptions.unpacked(packed))


@controls.OPEN_ANOTHER_LEAGUE.handler
async def open_another_league(ctx: Context, packed: str) -> Show:
    LEAGUE.require(ctx.actor)
    return await _open_unasked(ctx, NightOptions.unpacked(packed))


def _who_may_manage() -> str:
    return say("Opening or changing one needs the Manage Server or Manage Events permission.")


def _the_one_to_change(in_channel: list[Competition], prefers_league: bool) -> Competition:
    """Returns the soonest of a channel's competitions, or its league if that is preferred."""
    if prefers_league:
        for competition in in_channel:
            if competition.league:
                return competition
    return in_channel[0]


async def _open_at_typed_time(
    ctx: Context, options: NightOptions, typed_day: str, typed_time: str
) -> Response:
    zone = (await ctx.read(servers.setup, ctx.server_id)).calendar.zone
    reading = when.read_start(typed_day, typed_time, zone, ctx.time, default_repeat=options.repeat)
    options = options._replace(repeat=reading.repeat, zone=reading.zone)
    if len(reading.starts) > 1:
        return views.with_distance(views.ask_which_start(options, reading.starts, zone), reading)
    if reading.is_far_off:
        return views.with_distance(views.ask_about_far_start(options, reading.starts[0]), reading)
    return await _open(ctx, options._replace(starts_at=reading.starts[0]))


async def _open(ctx: Context, options: NightOptions) -> Response:
    """Opens a night or a league, but asks first if the manager has a league already."""
    if options.repeat and options.starts_at:
        in_server = await ctx.read(competitions.in_server, ctx.server_id)
        if leagues := [each for each in await showing.in_sight(ctx, in_server) if each.league]:
            return choosing.ask_about_another_league(options, leagues)
    return await _open_unasked(ctx, options)


async def _open_unasked(ctx: Context, options: NightOptions) -> Show:
    if options.starts_at and options.starts_at <= ctx.time:
        raise Refusal(say("That time has passed. Type `/tournament` with another."))
    # When a scheduled night comes, there is no press to answer, so the bot must be able to post.
    cannot_post = any(permission in NEEDED_TO_POST for permission in ctx.bot_lacks)
    if options.starts_at and cannot_post:
        raise Refusal(
            say(
                "I cannot post in this channel by myself, so nothing was set up. Give me "
                "{permissions} here, and try again.",
                permissions=named(ctx.bot_lacks),
            )
        )
    match = await ctx.write(
        opening.open_competition, ctx.server_id, ctx.channel_id, options, ctx.time
    )
    return Show(match, Place.BOTTOM)
