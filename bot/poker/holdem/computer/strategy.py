"""Chooses a computer's move. `decide` takes what the computer's seat can see, and returns the move.

Where no solution is known, the computer follows three rules of thumb:

- Before the flop, if nobody has raised, it raises with a share of the best starting hands. The
  fewer players have yet to act, the larger that share is.
- Facing a bet, it raises if it is well ahead, and calls if its chance is worth the price.
- With nothing to call, it bets if it is ahead.

It also bluffs now and then, against players who often fold. In this module, `CALL` is a check
whenever there is nothing to call.
"""

from math import prod
from typing import NamedTuple

from bot.poker.dealer import Below
from bot.poker.holdem import amounts
from bot.poker.holdem.amounts import smallest_chip
from bot.poker.holdem.analysis.shoving import spot_of, starting_hand_of
from bot.poker.holdem.analysis.starting_hands import top_share
from bot.poker.holdem.betting import CALL, FOLD, Betting, Move, Street
from bot.poker.holdem.computer.guesses import chance_to_win
from bot.poker.holdem.computer.habits import Situation


class Style(NamedTuple):
    # This scales how many hands the computer plays. An average player has 1.
    loose: float
    # This scales how often it bluffs, and how weak a hand it will bet. An average player has 1.
    bold: float


STYLES = {
    "middle": Style(loose=1, bold=1),
    "tight": Style(loose=0.85, bold=0.7),
    "loose": Style(loose=1.15, bold=1.3),
}

# These numbers are for entering a pot that nobody has raised.

# With this many big blinds or fewer, the computer goes all in whenever it raises.
_SHORT_STACK_BIG_BLINDS = 11
# An ante of one big blind increases both that limit and the hands played by this share.
_ANTE_WIDENING = 0.25
# These are the shares of hands to raise or shove with, by how many players have yet to act.
_OPENING_SHARES = (0.25, 0.72, 0.42, 0.28, 0.22, 0.18, 0.16, 0.14, 0.13)
_SHOVING_SHARES = (0.3, 0.55, 0.34, 0.25, 0.2, 0.17, 0.15, 0.13, 0.12)
# The share is multiplied by this for each limper, who is a player that has only called the blind.
_NARROWING_FOR_A_LIMPER = 0.85
# If everyone is likelier than this to fold, the computer widens its share to steal the blinds.
_STEALING_FOLD_CHANCE = 0.65
_STEALING_WIDENING = 1.4
# If a player yet to act raises more often than this, the computer only calls, with fewer hands.
_AGGRESSIVE_RAISE_SHARE = 0.65
_NARROWING_FOR_AGGRESSION = 0.6
# The small blind calls the rest of the big blind with this further share of hands.
_COMPLETING_SHARE = 0.2
_OPENING_BIG_BLINDS = 2.5

# These numbers are for betting, raising and calling with a hand's real chances.

# To bet or raise, the computer needs more than this chance against each opponent.
_CHANCE_TO_BET = 0.66
_CHANCE_TO_RAISE_BEFORE_FLOP = 0.62
_CHANCE_TO_RAISE_AFTER_FLOP = 0.76
# Each unit of boldness lowers those three by this much.
_BOLDNESS_DISCOUNT = 0.04
# When a call takes its whole stack, the computer needs this much more chance to raise or to call.
_RISK_MARGIN_TO_RAISE = 0.1
_RISK_MARGIN_TO_CALL = 0.08
# With betting still to come, a middling hand is often forced to fold. So the computer expects to
# keep only this share of its chance, and a little more for each unit of looseness.
_CHANCE_KEPT = 0.8
_CHANCE_KEPT_BY_LOOSENESS = 0.08
# Bets are sized as shares of the pot. Opponents who seldom fold are charged the large size.
_LARGE_BET = 1
_USUAL_BET = 0.7
_SELDOM_FOLDS = 0.2
# A raise that would take this share of the largest legal raise becomes the largest.
_COMMITTING_SHARE = 0.6
# Before the flop, a player who folds less often than this is expected to stay in.
_STUBBORN_FOLD_SHARE = 0.3

# These numbers are for bluffing.

# A bluff of this share of the pot pays if it works 3 times in 8. The computer starts bluffing a
# little below that chance, and bluffs more often as the chance rises.
_BLUFF_BET = 0.6
_LEAST_FOLD_CHANCE_TO_BLUFF = 0.28
_BLUFFS_FOR_EACH_FOLD = 2.5
# It turns this share of its calls into raises, if its opponents are likely enough to fold.
_BLUFF_RAISE_SHARE = 0.1
_LEAST_FOLD_CHANCE_TO_BLUFF_RAISE = 0.4


def style_of(computer: int) -> Style:
    """Returns the style of the computer with this number. Numbers start at 1."""
    return list(STYLES.values())[(computer - 1) % len(STYLES)]


def decide(view: Situation, style: Style, below: Below) -> Move:
    """Returns a legal move for the computer to act."""
    spot = spot_of(view.betting) if view.variant.has_solved_shoves else None
    if spot is None:
        return by_judgement(view, style, below)
    if below(100) >= 100 * spot.how_often(starting_hand_of(view.hole)):
        return FOLD
    return amounts.all_in(view.betting) or CALL


def by_judgement(view: Situation, style: Style, below: Below) -> Move:
    """Returns a move chosen by the rules of thumb, without looking for a solution."""
    betting = view.betting
    if betting.street is Street.PREFLOP and betting.price == betting.blinds.big:
        return _enter_unraised_pot(view, style)
    opponents = _likely_opponents(view)
    chance = chance_to_win(view, opponents, below)
    chance_against_each = chance ** (1 / len(opponents))
    # The computer bluffs when this random number, from 0 to 1, is low enough.
    roll = below(100) / 100
    if betting.to_call(_me(betting)):
        return _answer_bet(view, style, chance, chance_against_each, roll)
    return _bet_or_check(view, style, chance_against_each, roll)


def _enter_unraised_pot(view: Situation, style: Style) -> Move:
    """Chooses a move before the flop, when nobody has raised."""
    betting = view.betting
    me = _me(betting)
    big_blind = betting.blinds.big
    others = _others(betting)
    yet_to_act = [
        player for player in others if betting.acted_at[player] is None and betting.stacks[player]
    ]
    limpers = len(others) - len(yet_to_act)
    habits = [view.habits[player].before_flop for player in yet_to_act]

    # An ante makes waiting dearer, and the pot more worth taking.
    ante_factor = 1 + _ANTE_WIDENING * betting.stakes.ante / big_blind
    is_short = _at_stake(betting) <= _SHORT_STACK_BIG_BLINDS * ante_factor * big_blind
    shares = _SHOVING_SHARES if is_short else _OPENING_SHARES
    share = shares[len(yet_to_act)] * style.loose * ante_factor * _NARROWING_FOR_A_LIMPER**limpers
    if not limpers and prod(habit.folds for habit in habits) > _STEALING_FOLD_CHANCE:
        share *= _STEALING_WIDENING

    hand_rank = top_share(view.hole)
    if any(habit.raises > _AGGRESSIVE_RAISE_SHARE for habit in habits):
        can_stand_a_raise = hand_rank <= share * _NARROWING_FOR_AGGRESSION
        return CALL if can_stand_a_raise else _check_or_fold(betting)
    if hand_rank <= share:
        if is_short:
            return _raise_to(betting, betting.starting_stacks[me])
        return _raise_to(betting, (_OPENING_BIG_BLINDS + limpers) * big_blind)
    is_small_blind = 0 < betting.bets[me] < big_blind
    if is_small_blind and not is_short and hand_rank <= share + _COMPLETING_SHARE:
        return CALL
    return _check_or_fold(betting)


def _answer_bet(
    view: Situation, style: Style, chance: float, chance_against_each: float, roll: float
) -> Move:
    """Chooses whether to raise, call or fold when there is a bet to call."""
    betting = view.betting
    me = _me(betting)
    is_preflop = betting.street is Street.PREFLOP
    risk = _risk(betting)

    usual_bar = _CHANCE_TO_RAISE_BEFORE_FLOP if is_preflop else _CHANCE_TO_RAISE_AFTER_FLOP
    bar_to_raise = usual_bar - _BOLDNESS_DISCOUNT * style.bold + _RISK_MARGIN_TO_RAISE * risk
    if chance_against_each > bar_to_raise:
        return _raise_by_pot_share(betting, _LARGE_BET)

    is_all_in = betting.to_call(me) + betting.bets[me] >= _at_stake(betting)
    has_betting_to_come = betting.street is not Street.RIVER and not is_all_in
    if has_betting_to_come:
        chance *= _CHANCE_KEPT + _CHANCE_KEPT_BY_LOOSENESS * style.loose
    if chance < _pot_odds(betting) + _RISK_MARGIN_TO_CALL * risk:
        return FOLD

    wants_to_bluff = (
        has_betting_to_come and not is_preflop and roll < _BLUFF_RAISE_SHARE * style.bold
    )
    if wants_to_bluff and _chance_all_fold(view) > _LEAST_FOLD_CHANCE_TO_BLUFF_RAISE:
        return _raise_by_pot_share(betting, _USUAL_BET)
    return CALL


def _bet_or_check(view: Situation, style: Style, chance_against_each: float, roll: float) -> Move:
    """Chooses whether to bet when there is nothing to call."""
    fold_chance = _chance_all_fold(view)
    if chance_against_each > _CHANCE_TO_BET - _BOLDNESS_DISCOUNT * style.bold:
        size = _LARGE_BET if fold_chance < _SELDOM_FOLDS else _USUAL_BET
        return _raise_by_pot_share(view.betting, size)
    bluff_share = (fold_chance - _LEAST_FOLD_CHANCE_TO_BLUFF) * _BLUFFS_FOR_EACH_FOLD * style.bold
    if roll < bluff_share:
        return _raise_by_pot_share(view.betting, _BLUFF_BET)
    return CALL


def _raise_by_pot_share(betting: Betting, share: float) -> Move:
    return _raise_to(betting, amounts.share_of_pot(betting, share))


def _raise_to(betting: Betting, wanted: float) -> Move:
    """Returns a legal raise near the wanted total, or a call if no raise is allowed."""
    legal = betting.raises()
    if not legal:
        return CALL
    chip = smallest_chip(betting.blinds.small)
    total = max(legal[0], round(wanted / chip) * chip)
    if total >= _COMMITTING_SHARE * legal[-1]:
        total = legal[-1]
    return Move(raise_to=total)


def _check_or_fold(betting: Betting) -> Move:
    return FOLD if betting.to_call(_me(betting)) else CALL


def _likely_opponents(view: Situation) -> list[int]:
    """Returns the other players, except those who will probably fold before the flop."""
    betting = view.betting
    others = _others(betting)
    if betting.street is not Street.PREFLOP:
        return others
    return [
        player
        for player in others
        if betting.bets[player] == betting.price
        or not betting.stacks[player]
        or view.habits[player].before_flop.folds < _STUBBORN_FOLD_SHARE
    ]


def _chance_all_fold(view: Situation) -> float:
    """Returns the chance that every opponent folds to a bet, judging by their habits."""
    others = _others(view.betting)
    is_anyone_all_in = any(view.betting.stacks[player] == 0 for player in others)
    if is_anyone_all_in:
        return 0
    return prod(view.habits[player].after_flop.folds for player in others)


def _pot_odds(betting: Betting) -> float:
    """Returns the chance of winning at which a call breaks even."""
    me = _me(betting)
    owed = betting.to_call(me)
    # The computer can win from each player only as much as it will have paid itself.
    most_from_each = betting.paid[me] + owed
    winnable = sum(min(paid, most_from_each) for paid in betting.paid)
    return owed / (owed + winnable)


def _risk(betting: Betting) -> float:
    """Returns the share of the computer's stack that a call would take.

    A small edge is not worth a large risk while there are other players to outlast. With only two
    players at the table there are none, so the risk counts as 0.
    """
    if len(betting.stacks) == 2:
        return 0
    return betting.to_call(_me(betting)) / betting.stacks[_me(betting)]


def _at_stake(betting: Betting) -> int:
    """Returns the most that the computer can lose on this street."""
    totals = [bet + stack for bet, stack in zip(betting.bets, betting.stacks, strict=True)]
    return min(totals[_me(betting)], max(totals[player] for player in _others(betting)))


def _others(betting: Betting) -> list[int]:
    return [player for player in betting.still_in if player != betting.turn]


def _me(betting: Betting) -> int:
    assert betting.turn is not None
    return betting.turn
