"""The buttons on a manager's panel for a league or a night.

Each handler's `league_id` and `night_number` are the two parts of a `CompetitionKey`.
"""

from dataclasses import replace
from datetime import date, datetime

from bot.chat.context import Context
from bot.chat.reply import Reply, Response
from bot.chat.routes.guild import Reach
from bot.games.holdem.commands.pressing import OUT_OF_SIGHT
from bot.games.holdem.views import controls as holdem_controls
from bot.leagues import when
from bot.leagues.options import NightOptions
from bot.leagues.schedule import Schedule
from bot.leagues.store import changing, competitions, stopping
from bot.leagues.store.competitions import Competition, CompetitionKey
from bot.leagues.store.nights import Night
from bot.leagues.store.season_changes import ManagerAction
from bot.leagues.views import league_controls as controls
from bot.leagues.views import league_views as views
from bot.poker.language import say
from bot.poker.permissions import LEAGUE
from bot.poker.refusal import Refusal
from bot.store.sql import Sql


def manager_action(ctx: Context) -> ManagerAction:
    """Returns who is making a change. Raises `Refusal` if they are not a manager."""
    LEAGUE.require(ctx.actor)
    return ManagerAction(ctx.player, ctx.now, ctx.id)


async def may_manage(ctx: Context, competition: Competition) -> bool:
    """Says whether the caller is a manager who can see the competition's channel.

    If the bot cannot post in that channel, any manager may, so that someone can move it.
    """
    if not LEAGUE.allows(ctx.actor):
        return False
    if await ctx.sees(competition.channel_id):
        return True
    return await ctx.guild.reach(competition.channel_id) is not Reach.OPEN


async def find_to_manage(ctx: Context, league_id: int, night_number: int) -> Competition:
    """Returns the competition that a button names, or refuses a caller who may not manage it."""
    LEAGUE.require(ctx.actor)
    key = CompetitionKey(league_id, night_number)
    competition = await ctx.read(competitions.find, ctx.server_id, key)
    if not await may_manage(ctx, competition):
        raise Refusal(OUT_OF_SIGHT())
    return competition


async def panel(ctx: Context, competition: Competition, note: str | None = None) -> Reply:
    return views.panel(competition, await ctx.guild.reach(competition.channel_id), note)


async def ask_to_change(
    ctx: Context,
    competition: Competition,
    options: NightOptions,
    typed_day: str,
    typed_time: str = "",
    *,
    offers_one_off: bool = False,
) -> Reply:
    """Reads the new start, if one was typed, and asks the manager to confirm the change."""
    if not (typed_day or typed_time):
        changing.require_fit_if_final(competition, options)
        return _ask_with_no_new_start(competition, options, ctx.time, offers_one_off)
    default_day = _default_day(competition, options, ctx.time)
    reading = when.read_start(
        typed_day, typed_time, competition.zone, ctx.time, default_day, options.repeat
    )
    options = options._replace(repeat=reading.repeat, zone=reading.zone)
    changing.require_fit_if_final(competition, options)
    if competition.schedule and not options.zone:
        options = options._replace(zone=competition.schedule.own_zone_name)
    question = views.ask_to_change(competition, options, reading.starts, offers_one_off)
    return views.with_distance(question, reading)


@controls.PANEL.handler
async def show_panel(ctx: Context, league_id: int, night_number: int, in_place: bool) -> Reply:
    competition = await find_to_manage(ctx, league_id, night_number)
    return replace(await panel(ctx, competition), in_place=in_place)


@holdem_controls.MANAGE_TOURNAMENT.handler
async def show_panel_of_tournament(ctx: Context, night_number: int) -> Reply:
    return await panel(ctx, await find_to_manage(ctx, league_id=0, night_number=night_number))


@controls.ASK_START.handler
async def ask_start(
    ctx: Context, league_id: int, night_number: int, is_for_league: bool
) -> Response:
    LEAGUE.require(ctx.actor)
    return views.start_modal(CompetitionKey(league_id, night_number), is_for_league)


@controls.START.handler
async def read_start(ctx: Context, league_id: int, night_number: int, is_for_league: bool) -> Reply:
    competition = await find_to_manage(ctx, league_id, night_number)
    options = NightOptions(repeat=competition.repeat if is_for_league else None)
    return replace(await ask_to_change(ctx, competition, options, ctx.entered), in_place=True)


@controls.APPLY_OPTIONS.handler
async def apply_options(ctx: Context, league_id: int, night_number: int, packed: str) -> Reply:
    key = (await find_to_manage(ctx, league_id, night_number)).key
    options = NightOptions.unpacked(packed)
    changed = await ctx.write(changing.apply_options, manager_action(ctx), key, options)
    note = say("Changed.", context="a setting has been changed")
    return replace(await panel(ctx, changed, note), in_place=True)


@controls.SKIP.handler
async def skip(ctx: Context, league_id: int, night_number: int, is_confirmed: bool) -> Reply:
    competition = await find_to_manage(ctx, league_id, night_number)
    if not is_confirmed:
        return replace(views.ask_to_skip(competition, ctx.time), in_place=True)
    await ctx.write(stopping.call_off_night, ctx.server_id, competition.key, ctx.time)
    return replace(views.skipped(competition, ctx.time), in_place=True)


@controls.STOP.handler
async def stop(ctx: Context, league_id: int, night_number: int, is_confirmed: bool) -> Reply:
    competition = await find_to_manage(ctx, league_id, night_number)
    if not is_confirmed:
        return replace(views.ask_to_stop(competition), in_place=True)

    async def find_again_and_stop(sql: Sql) -> None:
        # A night may have opened or begun since the competition was read.
        latest = await competitions.find(
            sql, ctx.server_id, CompetitionKey(league_id, night_number)
        )
        await stopping.stop(sql, latest, ctx.time)

    await ctx.write(find_again_and_stop)
    return Reply(text=say("The league has stopped."), in_place=True)


def _ask_with_no_new_start(
    competition: Competition, options: NightOptions, now: float, offers_one_off: bool
) -> Reply:
    """If the `weekly` option changes how a league repeats, it does so from the next usual start."""
    schedule = competition.schedule
    if schedule is None or options.repeat in (None, schedule.repeat):
        return views.ask_to_change(competition, options, [], offers_one_off)
    start = _next_usual_start(schedule, competition.coming_night, now)
    options = options._replace(zone=schedule.own_zone_name)
    return views.ask_to_change(competition, options, [int(start.timestamp())], offers_one_off)


def _default_day(competition: Competition, options: NightOptions, now: float) -> date | None:
    """Returns the day that is meant if a manager types only a time.

    A night keeps its day, and a league keeps its days even if the coming night was moved.
    """
    night = competition.coming_night
    if competition.schedule and (options.repeat or not night):
        return _next_usual_start(competition.schedule, night, now).date()
    if night and night.starts_at:
        return datetime.fromtimestamp(night.starts_at, competition.zone).date()
    return None


def _next_usual_start(schedule: Schedule, coming_night: Night | None, now: float) -> datetime:
    if coming_night and coming_night.league_day:
        # The schedule would skip this day, because the night has used it.
        schedule = schedule._replace(first_day=coming_night.league_day, used_days=frozenset())
    return schedule.next_start(now)
