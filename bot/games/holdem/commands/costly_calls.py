"""Handles `Costliest calls`, and finds the equities for the calls in a hand's story.

Equities are worked out only here, when a player asks. A long event is judged in many short jobs, so
that other people's work gets its turn in the worker process between them.
"""

from collections.abc import Mapping
from dataclasses import replace

from bot.chat.context import Context
from bot.chat.reply import Reply
from bot.games.holdem.commands.review import read_as_player
from bot.games.holdem.store import consent, hands
from bot.games.holdem.store.hands import PastHands
from bot.games.holdem.views import controls, costly_calls
from bot.games.holdem.views.costly_calls import CallsReviewed
from bot.poker.cards import Cards
from bot.poker.holdem.analysis import calls
from bot.poker.holdem.analysis.calls import Call, Verdict
from bot.poker.holdem.event import closed_cards
from bot.poker.holdem.event.closed_cards import Consent
from bot.poker.holdem.event.state import State
from bot.poker.holdem.seat_view import SeatView, seat_view

_MOST_LISTED = 6
_HANDS_IN_A_JOB = 25
# An exact count before the flop takes about a fifth of a second, so their number is limited.
_MOST_EXACT_COUNTS = 20


@controls.COSTLY_CALLS.handler
async def costliest_calls(ctx: Context, number: int) -> Reply:
    form, entrant = await ctx.read(read_as_player, ctx.player, number)
    event = form.event
    agreed = await ctx.read(consent.read, number)
    past = await ctx.read(hands.paid, event, entrant.entry)
    made = 0
    judged: list[Verdict] = []
    for batch in past.in_batches(_HANDS_IN_A_JOB):
        in_batch, verdicts = await ctx.run_apart(_judge, event, agreed, batch, entrant.entry)
        made += in_batch
        judged += verdicts
    reviewed = CallsReviewed(await _costliest(ctx, judged), made, len(judged))
    return replace(
        costly_calls.page(number, reviewed), private=True, in_place=ctx.pressed_privately
    )


async def verdicts_for_story(
    ctx: Context, hand: SeatView, holes: Mapping[int, Cards]
) -> list[Verdict]:
    """Judges the reader's calls in one hand. It waits for the worker only if there is work."""
    to_judge = [call for call in calls.calls_in(hand, holes) if call.holes]
    return await ctx.run_apart(calls.verdicts, to_judge) if to_judge else []


async def _costliest(ctx: Context, quick: list[Verdict]) -> list[Verdict]:
    """Returns the costliest calls, after counting exactly the estimates that may be among them."""
    judged = list(quick)
    for _ in range(_MOST_EXACT_COUNTS):
        estimate = calls.next_to_count(judged, _MOST_LISTED)
        if estimate is None:
            break
        judged.remove(estimate)
        judged += await ctx.run_apart(calls.verdicts, [estimate.call])
    return calls.costliest(judged, _MOST_LISTED)


def _judge(event: State, agreed: Consent, past: PastHands, entry: int) -> tuple[int, list[Verdict]]:
    """Returns how many calls the entry made, and a verdict on those that they may judge."""
    made: list[Call] = []
    for hand, _, _ in past:
        holes = closed_cards.holes_seen(event, agreed, hand, entry)
        made += calls.calls_in(seat_view(hand, entry), holes)
    return len(made), calls.quick_verdicts(made)
