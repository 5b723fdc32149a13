"""Opens nights and starts leagues."""

from bot.games.holdem.store import events
from bot.games.holdem.store.events import Opening
from bot.leagues.options import DEFAULT_PLAN, NightOptions
from bot.leagues.store import competitions, leagues, nights
from bot.leagues.store.competitions import CompetitionKey
from bot.leagues.store.nights import NightPlan
from bot.leagues.store.upkeep_job import schedule_upkeep
from bot.poker.holdem.event import lobbies
from bot.poker.holdem.event.event import Event
from bot.poker.holdem.event.forms import TOURNAMENT
from bot.poker.language import say
from bot.poker.refusal import Refusal
from bot.store import matches
from bot.store.matches import Match, Post
from bot.store.sql import Sql


async def open_competition(
    sql: Sql, server_id: int, channel_id: int, options: NightOptions, now: float
) -> Match:
    """Opens a one-off, or a new league with its first night, and returns the night's match."""
    await competitions.require_room(sql, server_id, channel_id, is_league=bool(options.repeat))
    plan = options.applied_to(DEFAULT_PLAN)
    match = await open_night(sql, server_id, channel_id, plan, now, options.starts_at)
    if options.repeat and options.starts_at:
        await start_league(sql, server_id, match.number, options)
    return match


async def open_night(
    sql: Sql,
    server_id: int,
    channel_id: int,
    plan: NightPlan,
    now: float,
    starts_at: int | None,
    league_id: int | None = None,
) -> Match:
    def set_up(empty: Event) -> Event:
        return lobbies.scheduled(empty.with_computers(plan.computers), starts_at, now)

    opening = Opening(TOURNAMENT, plan.terms, set_up)
    event = await events.create(sql, server_id, channel_id, opening, now)
    await nights.save(sql, event.number, plan, league_id)
    if starts_at:
        await schedule_upkeep(sql, server_id)
    return events.match_of(server_id, event.number)


async def start_league(sql: Sql, server_id: int, night_number: int, options: NightOptions) -> None:
    """Turns a one-off into the first night of a new league, with the options' schedule."""
    one_off = await competitions.find(sql, server_id, CompetitionKey(night_number=night_number))
    schedule = options.schedule(one_off.server_zone)
    if schedule is None:
        raise Refusal(
            say(
                "A league needs a day and a time, such as friday 8pm.",
                context="keep the example in a form that the bot can read",
            )
        )
    league = await leagues.create(sql, server_id, one_off.channel_id, schedule, one_off.plan)
    await nights.save(sql, night_number, one_off.plan, league.id)
    await leagues.use_day(sql, league, night_number, schedule.first_day)


async def request_post(
    sql: Sql,
    match: Match,
    channel_id: int,
    now: float,
    corrections: tuple[tuple[int, str], ...] = (),
) -> None:
    """Asks the referee to post a night for which there is no command to answer.

    Each correction is the id of an earlier message, and the line that replaces its text.
    """
    await matches.set_post(sql, match, Post(channel_id, leftovers=corrections))
    await matches.schedule(sql, match, now)
