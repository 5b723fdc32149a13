"""Opens events and changes them, each with its next deadline."""

from collections.abc import Callable
from typing import NamedTuple

from bot.games.holdem.store import results, rows
from bot.games.holdem.store.hooks import TournamentHooks
from bot.games.holdem.store.results import KEY
from bot.poker.hand import Player
from bot.poker.holdem.event.event import Event
from bot.poker.holdem.event.stages import Ending, EventStage
from bot.poker.holdem.event.state import Form
from bot.poker.holdem.event.terms import Terms
from bot.poker.holdem.lessons import EVERY_LESSON
from bot.poker.holdem.table import Table
from bot.poker.outage import Outage
from bot.poker.refusal import Refusal
from bot.store import matches, memory, players, state
from bot.store.deletion import DeletionTarget
from bot.store.matches import Match, SetAside, Unreadable
from bot.store.sql import Sql

GONE = "That game is no longer here. Type `/holdem` to open a table."

_OUTLASTS_ANY_EVENT = 7 * 24 * 3600  # seconds

Step = Callable[[Event], Event]


class SeatedElsewhere(Exception):
    def __init__(self, number: int, channel_id: int) -> None:
        self.number, self.channel_id = number, channel_id


class Opening(NamedTuple):
    form: Form
    terms: Terms
    set_up: Step  # given it with nobody in it


class TableChange(NamedTuple):
    before: Table
    after: Table


def match_of(server_id: int, number: int) -> Match:
    return Match(KEY, server_id, number)


async def table_in(sql: Sql, channel_id: int) -> int | None:
    """A channel has room for one, beside its tournaments."""
    number: int | None = await sql.value(
        """SELECT number FROM holdem_events
            WHERE channel_id = :channel_id AND stage != 'over' AND tournament_of IS NULL""",
        channel_id=channel_id,
    )
    return number


async def channel_required_for(sql: Sql, number: int, player: Player) -> int | None:
    """The channel that they must be able to see. None if they are in it, and so may leave."""
    channel_id: int | None = await sql.value(
        f"""SELECT channel_id FROM holdem_events WHERE number = :number AND NOT EXISTS (
            SELECT 1 FROM holdem_players WHERE {players.IS_PLAYER} AND event = :number AND seated
        )""",
        number=number,
        **players.key(player),
    )
    return channel_id


async def create(sql: Sql, server_id: int, channel_id: int, opening: Opening, now: float) -> Event:
    number = await state.next_number(sql)
    form, terms, set_up = opening
    empty = Event(number=number, seed=players.new_seed(), form=form, terms=terms, since=now)
    await rows.insert(sql, empty, server_id, channel_id)
    event = set_up(empty)
    await _save(sql, match_of(server_id, number), empty, event)
    return event


async def change(sql: Sql, match: Match, step: Step) -> Event:
    """Reads the whole event, makes the step, and saves it."""
    before = await rows.load(sql, match.number)
    if before is None:
        raise Refusal(GONE)
    event = step(before)
    if event != before:
        await _save(sql, match, before, event)
    return event


async def change_table(
    sql: Sql, match: Match, hand: int, step: Callable[[Table], Table]
) -> TableChange | None:
    """Reads and writes only the table where this hand is being played. None if none is."""
    before = await rows.table_playing(sql, match.number, hand)
    if before is None:
        return None
    table = step(before)
    if table != before:
        await rows.update_table(sql, match.number, before, table)
        await sql.run(
            """UPDATE matches SET deadline = min(
                (SELECT deadline FROM holdem_events WHERE number = :event),
                (SELECT min(deadline) FROM holdem_tables WHERE event = :event)
            ) WHERE number = :event""",
            event=match.number,
        )
        matches.note_change(sql, match)
    return TableChange(before, table)


async def join(sql: Sql, match: Match, player: Player, interaction_id: int, now: float) -> Event:
    if await memory.is_remembered(sql, _has_been_in(match, player), now):
        raise Refusal("You have been in this one already, so you cannot join it again.")
    return await change(sql, match, lambda event: event.join(player, interaction_id, now))


async def may_move_down(sql: Sql, match: Match, now: float) -> bool:
    """For an onlooker, the public message comes to the bottom at most once a minute."""
    return await memory.start_cooldown(sql, f"game {match.number} has moved down", now, 60)


async def advance(sql: Sql, match: Match, step: Step) -> Event | None:
    before = await rows.load(sql, match.number)
    if before is None:  # it goes when the last of its players is deleted
        return None
    event = step(before)
    await _save(sql, match, before, event)  # even if unchanged: the deadline may have been early
    return event


async def resume(sql: Sql, match: Match, outage: Outage) -> None:
    await advance(sql, match, lambda event: event.resumed(outage))


async def leave(sql: Sql, whose: DeletionTarget, now: float) -> None:
    """They leave their events, and any that still shows their name is shown again."""
    found = await sql.run(
        f"""SELECT user_id, server_id, event FROM holdem_players
            WHERE {whose.where()} AND event IN (SELECT number FROM matches)
            UNION SELECT user_id, server_id, event FROM holdem_notices WHERE {whose.where()}""",
        **whose._asdict(),
    )
    for row in found:
        match = match_of(row["server_id"], row["event"])
        try:
            await _take_out(sql, match, Player(row["user_id"], row["server_id"]), now)
        except SetAside:
            continue
        except Unreadable:  # their rows go all the same, and the referee will set it aside
            await matches.schedule(sql, match, now)
    if whose.user_id is None and whose.server_id:
        await sql.hooks(TournamentHooks).on_server_reset(sql, whose.server_id)
        await sql.run(
            "DELETE FROM holdem_events WHERE server_id = :server_id AND instr(ending, :mark)",
            server_id=whose.server_id,
            mark=matches.SET_ASIDE,
        )


async def drop_seeds(sql: Sql, now: float) -> int:
    """One that has not begun gets a new seed. Any other ends, as its hands need their own."""
    found = await sql.run(
        "SELECT server_id, number, stage FROM holdem_events WHERE stage != 'over'"
    )
    for server_id, number, stage in found:
        if stage == EventStage.PLAYING:
            match = match_of(server_id, number)
            try:
                await change(sql, match, lambda event: event.end_early(now, Ending.RESTORED))
            except Unreadable:
                await set_aside(sql, match)
        else:
            await sql.update("holdem_events", {"number": number}, seed=players.new_seed())
    return sum(row["stage"] == EventStage.PLAYING for row in found)


async def clear(sql: Sql, match: Match) -> None:
    """An event that never started leaves no record, nor does someone who was never dealt in."""
    event = await rows.load(sql, match.number)
    if event is None:
        return
    if event.hands:
        await sql.run(
            "DELETE FROM holdem_seats WHERE event = :event AND NOT bought_in", event=event.number
        )
    else:
        await sql.run("DELETE FROM holdem_events WHERE number = :event", event=event.number)
    for entrant in event.entrants.values():
        if entrant.player and not entrant.bought_in:
            await players.release(sql, entrant.player)


async def set_aside(sql: Sql, match: Match) -> None:
    """It counts as over, with no result. One that was over already keeps its ending."""
    await sql.run(
        """UPDATE holdem_events SET stage = 'over', ending = :mark || stage
            WHERE number = :event AND stage != 'over'""",
        event=match.number,
        mark=matches.SET_ASIDE,
    )
    await sql.update("holdem_events", {"number": match.number}, is_counted=True)
    await sql.update("holdem_players", {"event": match.number}, seated=False)
    await sql.hooks(TournamentHooks).on_set_aside(sql, match)


async def _take_out(sql: Sql, match: Match, player: Player, now: float) -> None:
    event = await change(sql, match, lambda event: event.leave(player, now))
    entrant = event.entrant_of(player)
    if entrant and event.form.entry.must_remember(entrant):
        await memory.remember(sql, _has_been_in(match, player), now, _OUTLASTS_ANY_EVENT)
    await matches.schedule(sql, match, now)


def _has_been_in(match: Match, player: Player) -> str:
    return f"user {player.user_id} has been in game {match.number}"


async def _save(sql: Sql, match: Match, before: Event, event: Event) -> None:
    for player in _held(event) - _held(before):
        await _require_no_seat(sql, player)
    for newcomer in _people(event) - _people(before):
        await players.enrol(sql, newcomer)
    await rows.update(sql, before, event)
    for newcomer in _people(event) - _people(before):
        await _teach_if_new(sql, event, newcomer)
    await matches.schedule(sql, match, event.deadline)
    for gone in _people(before) - _people(event):
        await players.release(sql, gone)
    if event.stage is EventStage.OVER and before.stage is not EventStage.OVER:
        await results.record(sql, match.server_id, event)
        if event.form.is_league_night:
            await sql.hooks(TournamentHooks).on_finished(sql, match, before, event)


async def _teach_if_new(sql: Sql, event: Event, player: Player) -> None:
    """In their first game here."""
    if (entrant := event.entrant_of(player)) and not await results.totals_of(sql, player):
        seat = {"event": event.number, "entry": entrant.entry}
        await sql.update("holdem_seats", seat, to_learn=EVERY_LESSON)


def _people(event: Event) -> set[Player]:
    people = {entrant.player for entrant in event.entrants.values() if entrant.player}
    return people | {event.notice.by} if event.notice else people


def _held(event: Event) -> set[Player]:
    return {each.player for each in event.entrants.values() if each.player and event.holds(each)}


async def _require_no_seat(sql: Sql, player: Player) -> None:
    row = await sql.one(
        """SELECT number, channel_id FROM holdem_players AS seat
            JOIN holdem_events ON number = event
            WHERE user_id = :user_id AND seat.server_id = :server_id AND seated""",
        **players.key(player),
    )
    if row:
        raise SeatedElsewhere(**row)
