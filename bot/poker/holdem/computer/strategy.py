"""A computer opponent: one function from what its seat can see to a legal move."""

from math import prod
from typing import NamedTuple

from bot.poker.dealer import Below
from bot.poker.holdem import amounts
from bot.poker.holdem.analysis.shoving import kind_of, spot_of
from bot.poker.holdem.analysis.starting_hands import top_share
from bot.poker.holdem.betting import CALL, FOLD, Betting, Move, Street
from bot.poker.holdem.computer.guesses import chance_to_win
from bot.poker.holdem.computer.habits import Situation


class Style(NamedTuple):
    loose: float  # how many hands it plays, with 1 in the middle
    bold: float  # how often it bluffs, and how thinly it bets


STYLES = {
    "middle": Style(loose=1, bold=1),
    "tight": Style(loose=0.85, bold=0.7),
    "loose": Style(loose=1.15, bold=1.3),
}

_SHORT = 11  # big blinds, from which it shoves or folds
_ANTE_COUNTS = 0.25  # the share by which one of a big blind widens that, and the hands it opens
# The share of hands to raise with when nobody has, by how many players have yet to act.
_OPENS = (0.25, 0.72, 0.42, 0.28, 0.22, 0.18, 0.16, 0.14, 0.13)
_SHOVES = (0.3, 0.55, 0.34, 0.25, 0.2, 0.17, 0.15, 0.13, 0.12)


def style_of(computer: int) -> Style:
    """Computers count from 1."""
    return list(STYLES.values())[(computer - 1) % len(STYLES)]


def decide(view: Situation, style: Style, below: Below) -> Move:
    spot = spot_of(view.betting) if view.variant.has_solved_shoves else None
    if spot is None:
        return by_judgement(view, style, below)
    if below(100) >= 100 * spot.how_often(kind_of(view.hole)):
        return FOLD
    return amounts.all_in(view.betting) or CALL


def by_judgement(view: Situation, style: Style, below: Below) -> Move:
    """Where no solution is known."""
    betting = view.betting
    if betting.street is Street.PREFLOP and betting.price == betting.blinds.big:
        return _enter(view, style)
    opponents = _likely_opponents(view)
    chance = chance_to_win(view, opponents, below)
    against_each = chance ** (1 / len(opponents))
    luck = below(100) / 100
    if betting.to_call(_me(betting)):
        return _answer_bet(view, style, chance, against_each, luck)
    return _bet_or_check(view, style, against_each, luck)


def _enter(view: Situation, style: Style) -> Move:
    """Before the flop, when nobody has raised."""
    betting, hand = view.betting, top_share(view.hole)
    me, big_blind = _me(betting), betting.blinds.big
    waiting = [p for p in _others(betting) if betting.acted_at[p] is None and betting.stacks[p]]
    limpers = len(_others(betting)) - len(waiting)
    habits = [view.habits[player].before_flop for player in waiting]
    # An ante makes a round dearer, and the pot better worth taking.
    with_ante = 1 + _ANTE_COUNTS * betting.stakes.ante / big_blind
    short = _at_stake(betting) <= _SHORT * with_ante * big_blind
    share = (_SHOVES if short else _OPENS)[len(waiting)] * style.loose * with_ante * 0.85**limpers
    if (
        not limpers and prod(habit.folds for habit in habits) > 0.65
    ):  # the blinds are for the taking
        share *= 1.4
    if any(habit.raises > 0.65 for habit in habits):  # it will have to stand a raise
        return CALL if hand <= share * 0.6 else _give_up(betting)
    if hand <= share:
        return _raise_to(
            betting, betting.starting_stacks[me] if short else (2.5 + limpers) * big_blind
        )
    completes = 0 < betting.bets[me] < big_blind and hand <= share + 0.2 and not short
    return CALL if completes else _give_up(betting)


def _answer_bet(
    view: Situation, style: Style, chance: float, against_each: float, luck: float
) -> Move:
    betting = view.betting
    me, owed = _me(betting), betting.to_call(_me(betting))
    most = betting.paid[me] + owed
    odds = owed / (owed + sum(min(paid, most) for paid in betting.paid))
    preflop = betting.street is Street.PREFLOP
    if against_each > (0.62 if preflop else 0.76) - 0.04 * style.bold + 0.1 * _risk(betting):
        return _raise_to(betting, amounts.share_of_pot(betting, 1))
    settled = betting.street is Street.RIVER or owed + betting.bets[me] >= _at_stake(betting)
    # With betting still to come, a middling hand is often pushed off its share of the pot.
    worth = chance * (1 if settled else 0.8 + 0.08 * style.loose)
    if worth < odds + 0.08 * _risk(betting):
        return FOLD
    if not settled and not preflop and luck < 0.1 * style.bold and _all_fold(view) > 0.4:
        return _raise_to(betting, amounts.share_of_pot(betting, 0.7))
    return CALL


def _bet_or_check(view: Situation, style: Style, against_each: float, luck: float) -> Move:
    betting, all_fold = view.betting, _all_fold(view)
    if against_each > 0.66 - 0.04 * style.bold:
        # Those who never fold are charged more.
        return _raise_to(betting, amounts.share_of_pot(betting, 1 if all_fold < 0.2 else 0.7))
    # A bluff of 0.6 pots pays when it works 3 times in 8.
    if luck < (all_fold - 0.28) * 2.5 * style.bold:
        return _raise_to(betting, amounts.share_of_pot(betting, 0.6))
    return CALL


def _raise_to(betting: Betting, wish: float) -> Move:
    """The nearest legal raise, which is all in if little would be left; a call if there is none."""
    legal = betting.raises()
    if not legal:
        return CALL
    total = max(legal[0], round(wish / 5) * 5)
    return Move(raise_to=total if total < 0.6 * legal[-1] else legal[-1])


def _give_up(betting: Betting) -> Move:
    return FOLD if betting.to_call(_me(betting)) else CALL


def _likely_opponents(view: Situation) -> list[int]:
    """Before the flop, leaving out those yet to act who mostly fold."""
    betting, others = view.betting, _others(view.betting)
    if betting.street is not Street.PREFLOP:
        return others
    return [
        player
        for player in others
        if betting.bets[player] == betting.price
        or not betting.stacks[player]
        or view.habits[player].before_flop.folds < 0.3
    ]


def _all_fold(view: Situation) -> float:
    """The chance of it, from their habits. Nobody who is all in does."""
    stacks = view.betting.stacks
    return prod(view.habits[p].after_flop.folds * bool(stacks[p]) for p in _others(view.betting))


def _risk(betting: Betting) -> float:
    """The share of its stack that a call takes. With others to outlast, a thin edge can wait."""
    if len(betting.stacks) == 2:
        return 0
    return betting.to_call(_me(betting)) / betting.stacks[_me(betting)]


def _at_stake(betting: Betting) -> int:
    """The most that it can lose on this street."""
    totals = [bet + stack for bet, stack in zip(betting.bets, betting.stacks, strict=True)]
    return min(totals[_me(betting)], max(totals[player] for player in _others(betting)))


def _others(betting: Betting) -> list[int]:
    return [player for player in betting.still_in if player != betting.turn]


def _me(betting: Betting) -> int:
    assert betting.turn is not None
    return betting.turn
