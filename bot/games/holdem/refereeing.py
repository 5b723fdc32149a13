"""What the referee asks of hold'em: to do what is due in an event, and to draw its messages."""

from fractions import Fraction
from functools import partial

from bot.chat.context import ServerContext
from bot.chat.live.scene import DeadlineChecks, Scene
from bot.games.holdem import computers, counter
from bot.games.holdem.store import events, snapshots
from bot.games.holdem.views import scenes
from bot.games.holdem.views.seat import turn_key
from bot.poker.holdem.analysis.equity import pot_shares
from bot.poker.holdem.event.event import Event
from bot.poker.holdem.seat_view import SeatView
from bot.poker.holdem.table import Phase
from bot.store.matches import Match


async def read_scene(server: ServerContext, match: Match, table_number: int | None) -> Scene:
    """Returns what the messages of one table should say, or of the whole event for None."""
    snapshot = await server.read(snapshots.read, match.number, table_number)
    if snapshot:
        for table in snapshot.event.tables:
            if table.phase is Phase.RUNOUT and (hand := table.view(None)):
                snapshot.equity[table.number] = await server.run_for_play(_equity_by_player, hand)
    return scenes.scene(snapshot, match.server_id)


async def advance(server: ServerContext, match: Match, now: float, checks: DeadlineChecks) -> bool:
    """Does whatever is due in an event, and says whether its match can be cleared away.

    The call that ends an event returns False, so that the result is shown without delay. The
    referee calls again at once, and that call does the slow work of counting the event's hands.
    """
    do_what_is_due = partial(_do_what_is_due, now=now, checks=checks)
    change = await server.write(events.advance, match, partial(do_what_is_due, has_waited=False))
    if change and change.after.costs_a_player(now):
        await checks.wait_for_presses()
        change = await server.write(events.advance, match, partial(do_what_is_due, has_waited=True))
    if change is None:
        return True
    if not change.before.is_on:
        await counter.count(server, change.after)
        return True
    await computers.take_turns(server, match, change.after, now)
    return False


def _do_what_is_due(event: Event, now: float, checks: DeadlineChecks, has_waited: bool) -> Event:
    """Applies the event's deadlines, unless that could be unfair to a player.

    A deadline that costs a player something is applied only once the referee has waited for the
    presses that are already on their way.
    """
    if not checks.saw_no_outage():
        return event
    if event.costs_a_player(now) and not has_waited:
        return event
    return event.at(now, lambda turn: checks.reached_at(turn_key(turn)))


def _equity_by_player(hand: SeatView) -> dict[int, Fraction]:
    shares = pot_shares(tuple(hand.shown.values()), hand.board, (), hand.variant)
    return dict(zip(hand.shown, shares, strict=True))
