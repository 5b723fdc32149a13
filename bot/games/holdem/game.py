"""Hold'em's parts, and its share of the referee's work."""

from fractions import Fraction
from functools import partial

from bot.chat.context import ServerContext
from bot.chat.interactions.controls import handlers_in
from bot.chat.live.scene import DeadlineChecks, MatchRules, Scene
from bot.games.holdem import computers, counter, records
from bot.games.holdem.commands import (
    equity,
    hosting,
    looking_back,
    moves,
    opening,
    proof,
    review,
    seating,
    style,
)
from bot.games.holdem.store import counts, events, hands, results, snapshots
from bot.games.holdem.views import scenes
from bot.games.holdem.views.seat import turn_key
from bot.games.parts import MatchGameParts
from bot.poker.holdem.analysis.equity import pot_shares
from bot.poker.holdem.event.event import Event
from bot.poker.holdem.event.scoring import COUNTED_A_DAY
from bot.poker.holdem.seat_view import SeatView
from bot.poker.holdem.table import Phase
from bot.store.jobs import Job
from bot.store.matches import Match

_HANDS_A_STEP = 20


async def _scene(server: ServerContext, match: Match, part: int | None) -> Scene:
    found = await server.read(snapshots.read, match.number, part)
    for table in found.event.tables if found else ():
        if found and table.phase is Phase.RUNOUT and (hand := table.view(None)):
            found.equity[table.number] = await server.run_for_play(_shares, hand)
    return scenes.scene(found, match.server_id)


def _shares(hand: SeatView) -> dict[int, Fraction]:
    return dict(
        zip(
            hand.shown,
            pot_shares(tuple(hand.shown.values()), hand.board, (), hand.variant),
            strict=True,
        )
    )


async def _advance(server: ServerContext, match: Match, now: float, checks: DeadlineChecks) -> bool:
    """Its end is shown first. Its hands are counted at the next call, which follows at once."""
    was_over = False

    def step(event: Event, has_listened: bool) -> Event:
        nonlocal was_over
        was_over = not event.is_on
        if not checks.saw_no_outage() or (event.costs_a_player(now) and not has_listened):
            return event
        return event.at(now, lambda turn: checks.reached_at(turn_key(turn)))

    event = await server.write(events.advance, match, partial(step, has_listened=False))
    if event and event.costs_a_player(now):
        await checks.wait_for_presses()
        event = await server.write(events.advance, match, partial(step, has_listened=True))
    if event and was_over:
        await counter.count(server, event.number)
    elif event:
        await computers.take_turns(server, match, event, now)
    return event is None or was_over


async def _record_stacks(server: ServerContext, job: Job) -> None:
    """An upgrade sets this job. It goes in short steps, so that play goes on meanwhile."""
    last: tuple[int, int] | None = 0, 0
    while last:
        last = await server.write(hands.record_stacks, last, _HANDS_A_STEP)


HOLDEM = MatchGameParts(
    key=results.KEY,
    title="Hold'em",
    summary="**Hold'em:** `/holdem`, with friends or computers",
    help=(
        "`/holdem` opens a game, where everyone has 1,500 chips and the last with any wins. "
        "Set `computers` to play alone, "
        "`form:drop-in` for a table where people come and go, or `variant:omaha` for four cards, "
        "of which exactly two play. You play from your **seat**, a "
        "message that only you see. `My seat` brings it back.\n\n"
        "You get two private cards, and five more come to the board for all: three, then one, "
        "then one, with betting before and after each. Your best five of the seven count. "
        "**Check** passes, **Call** matches the bet, **Raise** makes it more, and **Fold** gives "
        "up the hand. The blinds are forced bets.\n\n"
        "If your time runs out you check or fold until your next press. `More…` lets you join "
        f"late or leave. In your first {COUNTED_A_DAY} games of a day, each person that you "
        "outlast is a league point. `/equity` gives the odds of hands or ranges.\n\n"
        "`/tournament` shows the next league night, for up to 90: press `Enter`, and `Check in` "
        "when you are pinged. A manager sets a league up with `/tournament day:every friday 8pm`, "
        "and changes it from `/tournament`. `/season` has the standings, how each total came "
        "about, and for a manager `Manage`."
    ),
    commands=[opening.holdem, equity.equity],
    handlers=handlers_in(
        hosting,
        looking_back,
        moves,
        opening,
        proof,
        review,
        seating,
        style,
    ),
    leaderboards=[records.LEAGUE],
    history=records.history,
    stats=records.stats,
    proof=proof.proof,
    leave=events.leave,
    drop_seeds=events.drop_seeds,
    match=MatchRules(_scene, _advance, events.resume, events.clear, events.set_aside),
    jobs={
        "record-stacks": _record_stacks,
        counts.JOB: counter.count_earlier_events,
    },
)
