"""Opens and changes events. Saving an event also gives the referee its next deadline."""

from collections.abc import Callable
from typing import NamedTuple

from bot.games.holdem.store import results, rows
from bot.games.holdem.store.hooks import TournamentHooks
from bot.games.holdem.store.results import KEY
from bot.poker.hand import Player
from bot.poker.holdem import lessons
from bot.poker.holdem.event.event import Event
from bot.poker.holdem.event.scoring import COUNTED_A_DAY
from bot.poker.holdem.event.stages import Ending, EventStage
from bot.poker.holdem.event.state import Form
from bot.poker.holdem.event.terms import Terms
from bot.poker.holdem.table import Table
from bot.poker.language import Sentence, say
from bot.poker.outage import Outage
from bot.poker.refusal import Refusal
from bot.store import daily_limits, matches, memory, players, state
from bot.store.deletion import DeletionTarget
from bot.store.matches import Match, SetAside, Unreadable
from bot.store.sql import Sql

GONE = Sentence("That game is no longer here. Type `/holdem` to open a table.")

# A deleted player is kept from joining their event again for this long, which outlasts any event.
_REMEMBER_DELETED_SECONDS = 7 * 24 * 3600
_MOVE_DOWN_COOLDOWN_SECONDS = 60

Step = Callable[[Event], Event]


class SeatedElsewhere(Exception):
    """The player is already playing in this other event, and may play in only one at a time."""

    def __init__(self, number: int, channel_id: int) -> None:
        self.number = number
        self.channel_id = channel_id


class Opening(NamedTuple):
    """Describes a new event. `set_up` is given the empty event, and puts its first entrants in."""

    form: Form
    terms: Terms
    set_up: Step


class EventChange(NamedTuple):
    before: Event
    after: Event


class TableChange(NamedTuple):
    before: Table
    after: Table


def match_of(server_id: int, number: int) -> Match:
    return Match(KEY, server_id, number)


async def table_in(sql: Sql, channel_id: int) -> int | None:
    """Returns the number of the channel's open game or drop-in table. It can have only one."""
    number: int | None = await sql.value(
        """SELECT number FROM holdem_events
            WHERE channel_id = :channel_id AND stage != 'over' AND tournament_of IS NULL""",
        channel_id=channel_id,
    )
    return number


async def channel_required_for(sql: Sql, number: int, player: Player) -> int | None:
    """Returns the id of the channel that a player must be able to see to use an event's buttons.

    Returns None for someone who is playing in the event, so that they can always leave it.
    """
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
    seed = players.new_seed()
    empty = Event(number=number, seed=seed, form=opening.form, terms=opening.terms, since=now)
    await rows.insert(sql, empty, server_id, channel_id)
    event = opening.set_up(empty)
    await _save(sql, match_of(server_id, number), empty, event)
    return event


async def change(sql: Sql, match: Match, step: Step) -> Event:
    """Loads the whole event, applies the step, and saves the event if it has changed."""
    before = await rows.load(sql, match.number)
    if before is None:
        raise Refusal(GONE())
    event = step(before)
    if event != before:
        await _save(sql, match, before, event)
    return event


async def change_table(
    sql: Sql, match: Match, hand: int, step: Callable[[Table], Table]
) -> TableChange | None:
    """Applies a step to the table that is playing this hand. Returns None if no table is."""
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
        raise Refusal(say("You have been in this one already, so you cannot join it again."))
    await sql.hooks(TournamentHooks).require_may_enter(sql, match.number, player)
    return await change(sql, match, lambda event: event.join(player, interaction_id, now))


async def may_move_down(sql: Sql, match: Match, now: float) -> bool:
    """Says whether an onlooker may bring the public message to the bottom of the channel now."""
    fact = f"game {match.number} has moved down"
    return await memory.start_cooldown(sql, fact, now, _MOVE_DOWN_COOLDOWN_SECONDS)


async def advance(sql: Sql, match: Match, step: Step) -> EventChange | None:
    """Applies a step for the referee. Returns None if the event was deleted with its players."""
    before = await rows.load(sql, match.number)
    if before is None:
        return None
    event = step(before)
    # Even an unchanged event is saved, since the deadline that woke the referee may be too early.
    await _save(sql, match, before, event)
    return EventChange(before, event)


async def resume(sql: Sql, match: Match, outage: Outage) -> None:
    await advance(sql, match, lambda event: event.resumed(outage))


async def leave(sql: Sql, whose: DeletionTarget, now: float) -> None:
    """Takes players who are being deleted out of their events, and has those events redrawn."""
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
        except Unreadable:
            # The player's rows are deleted all the same, and the referee will set the event aside.
            await matches.schedule(sql, match, now)
    await daily_limits.remember_use(sql, whose, now, KEY, COUNTED_A_DAY)
    if whose.user_id is None and whose.server_id:
        # The whole server is being deleted.
        await sql.hooks(TournamentHooks).on_server_reset(sql, whose.server_id, now)
        await sql.run(
            f"DELETE FROM holdem_events WHERE server_id = :server_id AND {rows.IS_SET_ASIDE}",
            server_id=whose.server_id,
        )


async def drop_seeds(sql: Sql, now: float) -> int:
    """Makes sure that no future card follows from a seed in a restored backup.

    An event that has not begun gets a new seed. An event in play is ended, since the hands that it
    has dealt need the old seed. Returns the number of events that were ended.
    """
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
    """Deletes a finished event if it never started, or else its entrants who never had chips."""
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
    """Ends an unreadable event with no result. An event that was already over keeps its ending."""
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
        await memory.remember(sql, _has_been_in(match, player), now, _REMEMBER_DELETED_SECONDS)
    await matches.schedule(sql, match, now)


def _has_been_in(match: Match, player: Player) -> str:
    """Returns the fact that is remembered about a deleted player who may not join again."""
    return f"user {player.user_id} has been in game {match.number}"


async def _save(sql: Sql, match: Match, before: Event, event: Event) -> None:
    for player in _held(event) - _held(before):
        await _require_no_seat(sql, player)
    newcomers = _people(event) - _people(before)
    for newcomer in newcomers:
        await players.enrol(sql, newcomer)
    await rows.update(sql, before, event)
    for newcomer in newcomers:
        await _set_lessons(sql, event, newcomer)
    if before.stage is EventStage.OVER:
        # Scheduling a match that has been cleared away would post its results a second time.
        matches.note_change(sql, match)
    else:
        await matches.schedule(sql, match, event.deadline)
    for gone in _people(before) - _people(event):
        await players.release(sql, gone)
    if event.stage is EventStage.OVER and before.stage is not EventStage.OVER:
        await results.record(sql, match.server_id, event)
        if event.form.is_league_night:
            await sql.hooks(TournamentHooks).on_finished(sql, match, before, event)


async def _set_lessons(sql: Sql, event: Event, player: Player) -> None:
    """Turns a player's lessons on. A newcomer has never finished an event in this server."""
    entrant = event.entrant_of(player)
    if entrant is None:
        return
    is_newcomer = not await results.totals_of(sql, player)
    if to_learn := lessons.for_entrant(event.variant, is_newcomer):
        seat = {"event": event.number, "entry": entrant.entry}
        await sql.update("holdem_seats", seat, to_learn=to_learn)


def _people(event: Event) -> set[Player]:
    """Returns everyone whom the event's rows name, which includes the host in its notice."""
    people = {entrant.player for entrant in event.entrants.values() if entrant.player}
    if event.notice:
        people.add(event.notice.by)
    return people


def _held(event: Event) -> set[Player]:
    """Returns the people whom the event keeps from playing in another."""
    return {each.player for each in event.entrants.values() if each.player and event.holds(each)}


async def _require_no_seat(sql: Sql, player: Player) -> None:
    row = await sql.one(
        """SELECT number, channel_id FROM holdem_players AS seat
            JOIN holdem_events ON number = event
            WHERE user_id = :user_id AND seat.server_id = :server_id AND seated""",
        **players.key(player),
    )
    if row:
        raise SeatedElsewhere(row["number"], row["channel_id"])
