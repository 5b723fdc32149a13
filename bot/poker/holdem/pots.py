"""Divides a hand's chips into the main pot and the side pots, and awards each pot.

A player can win from each opponent only as much as they paid themselves. So each different amount
that the remaining players paid closes one pot, for those who paid at least that much.
"""

from collections.abc import Mapping
from typing import NamedTuple

from bot.poker.holdem.betting import Betting
from bot.poker.ranking import Strength


class Pot(NamedTuple):
    chips: int
    contenders: list[int]


class Award(NamedTuple):
    """An award says how one pot was shared out."""

    # This gives the chips that each winner took, by player.
    shares: dict[int, int]
    # This is the winning hand, or None if the pot was won without showing cards.
    hand: Strength | None


def pots(betting: Betting) -> list[Pot]:
    """Returns the pots, with the main pot first. Bets on the current street are in no pot yet."""
    # Dead antes all go to the main pot, and do not count towards what a player can win.
    dead_antes = [0] * len(betting.antes) if betting.forced.antes_trimmed else betting.antes
    paid = [
        total - bet - ante
        for total, bet, ante in zip(betting.paid, betting.bets, dead_antes, strict=True)
    ]
    levels = sorted({paid[player] for player in betting.still_in})
    all_pots = []
    in_earlier_pots = 0
    for level in levels:
        # The last pot takes all that is left, because a folded player's ante can be the largest.
        most_from_each = max(paid) if level == levels[-1] else level
        up_to_level = sum(dead_antes) + sum(min(total, most_from_each) for total in paid)
        if up_to_level > in_earlier_pots:
            contenders = [player for player in betting.still_in if paid[player] >= level]
            all_pots.append(Pot(up_to_level - in_earlier_pots, contenders))
        in_earlier_pots = up_to_level
    # With no small blind, all may fold to a big blind that goes back. That hand has a winner too.
    return all_pots or [Pot(0, betting.still_in)]


def awards(betting: Betting, shown: Mapping[int, Strength]) -> list[Award]:
    """Gives each pot to the best hand shown for it.

    When a split leaves odd chips, the winners get one each, starting at the button's left.
    """
    awarded = []
    for chips, contenders in pots(betting):
        best = max((shown[player] for player in contenders if player in shown), default=None)
        winners = [player for player in contenders if shown.get(player) == best]
        share, odd_chips = divmod(chips, len(winners))
        shares = dict.fromkeys(winners, share)
        for player in winners[:odd_chips]:
            shares[player] += 1
        awarded.append(Award(shares, best))
    return awarded


def won(awarded: list[Award], player: int) -> int:
    """Returns the chips that a player took from all the pots."""
    return sum(award.shares.get(player, 0) for award in awarded)


def finishing_stacks(betting: Betting, awarded: list[Award]) -> tuple[int, ...]:
    return tuple(stack + won(awarded, player) for player, stack in enumerate(betting.stacks))
