"""The main pot and the side pots, and who gets them."""

from collections.abc import Mapping
from typing import NamedTuple

from bot.poker.holdem.betting import Betting
from bot.poker.ranking import Strength


class Pot(NamedTuple):
    chips: int
    contenders: list[int]


class Award(NamedTuple):
    """One pot, as it was shared out."""

    shares: dict[int, int]  # each winner's chips
    hand: Strength | None  # None if no cards were needed to win it


def pots(betting: Betting) -> list[Pot]:
    """The main pot first. Bets of the street in progress are in none yet."""
    dead = [0] * len(betting.antes) if betting.forced.antes_trimmed else betting.antes
    paid = [
        total - bet - ante
        for total, bet, ante in zip(betting.paid, betting.bets, dead, strict=True)
    ]
    levels = sorted({paid[player] for player in betting.still_in})
    found, taken = [], 0
    for level in levels:
        top = max(paid) if level == levels[-1] else level  # a folded ante can be the largest
        up_to_here = sum(dead) + sum(min(total, top) for total in paid)
        if up_to_here > taken:
            contenders = [player for player in betting.still_in if paid[player] >= level]
            found.append(Pot(up_to_here - taken, contenders))
        taken = up_to_here
    # With no small blind, all may fold to a big blind that goes back. That hand has a winner too.
    return found or [Pot(0, betting.still_in)]


def awards(betting: Betting, shown: Mapping[int, Strength]) -> list[Award]:
    """Each pot goes to the best hand shown for it. Odd chips go one each from the button's left."""
    awarded = []
    for chips, contenders in pots(betting):
        best = max((shown[player] for player in contenders if player in shown), default=None)
        winners = [player for player in contenders if shown.get(player) == best]
        share, odd = divmod(chips, len(winners))
        awarded.append(Award({p: share + (place < odd) for place, p in enumerate(winners)}, best))
    return awarded


def won(awarded: list[Award], player: int) -> int:
    """Their chips from all the pots."""
    return sum(award.shares.get(player, 0) for award in awarded)


def finishing_stacks(betting: Betting, awarded: list[Award]) -> tuple[int, ...]:
    return tuple(stack + won(awarded, player) for player, stack in enumerate(betting.stacks))
