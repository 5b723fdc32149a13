"""Compares what a player's calls cost with what their hand was worth, in hindsight.

A call is valued as if it had ended the betting. Its *rivals* are the opponents who had put in as
much, or were all in. Anyone else is taken to fold and leave their chips, since the price would be
lower if they called. The *price* is the call's share of the pots that the caller could then win,
and the *equity* is the share of those pots that the caller would win on average.

This code is given only the cards that the caller may see, so nothing here can depend on the others.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from bot.poker.cards import Cards
from bot.poker.dealer import fair_source
from bot.poker.holdem import pots
from bot.poker.holdem.analysis.equity import Holes, pot_shares
from bot.poker.holdem.analysis.sampling import sampled_shares
from bot.poker.holdem.betting import Action, Betting, Kind, Street
from bot.poker.holdem.pots import Pot
from bot.poker.holdem.seat_view import SeatView
from bot.poker.holdem.variant import Variant

# An estimate from this many boards has a standard error of at most 3.5 points, and the margin is
# over three times that.
_BOARDS_SAMPLED = 200
_MARGIN = Fraction(12, 100)

_Shares = Callable[[Holes, Cards, Cards, Variant], Sequence[Fraction]]


class Call(NamedTuple):
    hand: int
    # This is the call's position among the actions of its hand.
    position: int
    action: Action
    # This is the call's amount, less any part that nobody had matched.
    at_risk: int
    # These are the pots that the caller could win, with the call in them.
    pots: list[Pot]
    variant: Variant
    board: Cards
    # These are the cards of the caller and all the rivals, or None if any of them is hidden.
    holes: dict[int, Cards] | None

    @property
    def pot(self) -> int:
        return sum(pot.chips for pot in self.pots)

    @property
    def price(self) -> Fraction:
        return Fraction(self.at_risk, self.pot)

    @property
    def rivals(self) -> list[int]:
        return [player for player in self.pots[0].contenders if player != self.action.player]


class Verdict(NamedTuple):
    call: Call
    equity: Fraction
    is_exact: bool = True

    @property
    def shortfall(self) -> Fraction:
        """Returns how far the equity was below the price. It is negative for a good call."""
        return self.call.price - self.equity


def calls_in(hand: SeatView, holes: Mapping[int, Cards]) -> list[Call]:
    """Returns the viewer's calls. `holes` has the cards that the viewer may see, by player."""
    calls = []
    for position, action, before in _own_calls(hand):
        at_risk, winnable = _if_betting_ended(before, action)
        contenders = winnable[0].contenders
        is_seen = all(player in holes for player in contenders)
        calls.append(
            Call(
                hand=hand.number,
                position=position,
                action=action,
                at_risk=at_risk,
                pots=winnable,
                variant=hand.variant,
                board=hand.board[: action.street.cards],
                holes={player: holes[player] for player in contenders} if is_seen else None,
            )
        )
    return calls


def verdicts(calls: Iterable[Call]) -> list[Verdict]:
    """Counts the exact equity of each call whose rivals' cards are known."""
    return [Verdict(call, _equity(call, pot_shares)) for call in calls if call.holes]


def quick_verdicts(calls: Iterable[Call]) -> list[Verdict]:
    """Does as `verdicts` does, but only estimates before the flop, where counting is slow."""
    quick = []
    for call in calls:
        if call.holes and call.action.street is Street.PREFLOP:
            quick.append(Verdict(call, _equity(call, _sampled_shares), is_exact=False))
        else:
            quick += verdicts([call])
    return quick


def costliest(judged: Iterable[Verdict], most: int) -> list[Verdict]:
    """Returns the calls that are known to have fallen short of their price, the furthest first."""
    short = [verdict for verdict in judged if verdict.is_exact and verdict.shortfall > 0]
    short.sort(key=lambda verdict: (verdict.shortfall, verdict.call.at_risk), reverse=True)
    return short[:most]


def next_to_count(judged: Sequence[Verdict], most: int) -> Verdict | None:
    """Returns the estimate that is likeliest to belong among the `most` costliest, if any may."""
    listed = costliest(judged, most)
    to_beat = listed[-1].shortfall if len(listed) == most else 0
    hopeful = [each for each in judged if not each.is_exact and each.shortfall + _MARGIN > to_beat]
    return max(hopeful, key=lambda verdict: verdict.shortfall, default=None)


def _own_calls(hand: SeatView) -> Iterator[tuple[int, Action, Betting]]:
    """Yields each of the viewer's calls, with its position and the betting just before it."""
    ended = hand.betting
    betting = Betting.open(ended.starting_stacks, ended.blinds, ended.forced, ended.is_pot_limit)
    for position, action in enumerate(ended.actions):
        if action.player == hand.player and action.kind is Kind.CALL:
            yield position, action, betting
        betting = betting.after(action.move)


def _if_betting_ended(before: Betting, call: Action) -> tuple[int, list[Pot]]:
    """Returns the chips that a call risks, and the pots that it can win if nobody adds more."""
    caller = call.player
    players = range(len(before.bets))
    # A call can be the largest bet when the big blind could not afford a whole blind.
    total = min(before.bets[caller] + call.amount, max(before.bets))
    at_risk = total - before.bets[caller]
    stacks = list(before.stacks)
    stacks[caller] -= at_risk
    folded = list(before.folded)
    for player in players:
        if player != caller and before.bets[player] < total and before.stacks[player]:
            folded[player] = True
    ended = before._replace(stacks=tuple(stacks), bets=(0,) * len(players), folded=tuple(folded))
    return at_risk, [pot for pot in pots.pots(ended) if caller in pot.contenders]


def _equity(call: Call, shares_of: _Shares) -> Fraction:
    """Values each pot among the players who could win it, and weights the pots by their chips."""
    assert call.holes
    worth = Fraction()
    for chips, contenders in call.pots:
        holes = tuple(call.holes[player] for player in contenders)
        dead = sum((hole for player, hole in call.holes.items() if player not in contenders), ())
        shares = shares_of(holes, call.board, dead, call.variant)
        worth += chips * shares[contenders.index(call.action.player)]
    return worth / call.pot


def _sampled_shares(holes: Holes, board: Cards, dead: Cards, variant: Variant) -> list[Fraction]:
    """Estimates each hand's share of a pot. The seed is fixed, so the answer never changes."""
    below = fair_source(seed=b"", interaction_id=0)
    return sampled_shares(holes, board, dead, variant, deals=_BOARDS_SAMPLED, below=below)
