"""Works out, for each street of a finished hand, the equity of the cards that a reader may see.

It is given only those cards, so no figure can depend on a hidden one. A hand that the reader may
not see counts as any cards, and the figures for that street are then sampled.
"""

from collections.abc import Collection, Mapping
from typing import NamedTuple

from bot.poker.cards import Cards
from bot.poker.dealer import fair_source
from bot.poker.holdem.analysis.equity import equities
from bot.poker.holdem.analysis.sampling import sampled_shares
from bot.poker.holdem.betting import Betting, Kind, Street
from bot.poker.holdem.seat_view import SeatView
from bot.poker.holdem.variant import Variant

# With this many deals, a sampled share is within 2 points of the true one 19 times in 20.
_DEALS_SAMPLED = 2500


class StreetEquity(NamedTuple):
    street: Street
    # This has the share of each player whose cards the reader may see.
    shares: dict[int, float]
    # This many more players were in, with cards that the reader may not see.
    unseen: int


def by_street(
    hand: SeatView, holes: Mapping[int, Cards], followed: Collection[int]
) -> list[StreetEquity]:
    """Returns the equities on each street on which one of `holes` was in the running.

    The `followed` players also count on the street on which they folded. The other folded cards
    in `holes` are known to be out of the deck.
    """
    found = []
    for street in Street:
        if street.cards > len(hand.board):
            break
        players = _contenders(hand.betting, street, followed)
        seen = {player: holes[player] for player in players if player in holes}
        if not seen:
            continue
        unseen = len(players) - len(seen)
        board = hand.board[: street.cards]
        dead = sum((hole for player, hole in holes.items() if player not in seen), ())
        shares = _shares(list(seen.values()), unseen, board, dead, hand.variant)
        found.append(StreetEquity(street, dict(zip(seen, shares, strict=True)), unseen))
    return found


def _contenders(betting: Betting, street: Street, followed: Collection[int]) -> list[int]:
    """Returns those who stayed through a street's betting, and the followed who folded on it.

    If everyone folded to one player, the last to fold counts too, so that there is an opponent.
    """
    folds = [action for action in betting.actions if action.kind is Kind.FOLD]
    folded_later = [fold.player for fold in folds if fold.street.cards > street.cards]
    folded_now = [fold.player for fold in folds if fold.street is street]
    players = {*betting.still_in, *folded_later}
    players.update(player for player in folded_now if player in followed)
    if len(players) == 1:
        players.add(folded_now[-1])
    return sorted(players)


def _shares(
    holes: list[Cards], unseen: int, board: Cards, dead: Cards, variant: Variant
) -> list[float]:
    if not unseen:
        return [float(each.share) for each in equities(holes, board, dead, variant)]
    # The seed is fixed, so that asking again gives the same answer.
    below = fair_source(b"equity", 0)
    shares = sampled_shares(
        holes, board, dead, variant, deals=_DEALS_SAMPLED, below=below, unseen=unseen
    )
    return [float(share) for share in shares]
