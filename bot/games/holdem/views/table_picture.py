"""One table as a picture, from a player's chair. It reaches cards only through a `SeatView`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction

from bot.games.holdem.views.names import drawn_names
from bot.pictures.oval import OvalTable, Plate, PlateStyle
from bot.poker.cards import Cards, symbols
from bot.poker.holdem.entrant import Entrant
from bot.poker.holdem.seat_view import SeatView
from bot.poker.holdem.table import Table
from bot.text import story


def picture(table: Table, entry: int | None, equity: Mapping[int, Fraction]) -> OvalTable:
    called = drawn_names(table.seats) | ({entry: story.YOU} if entry else {})
    return _from_chair(entry, table.seats, called, table.view(entry), equity)


def of_finished_hand(hand: SeatView, entrants: Mapping[int, Entrant]) -> OvalTable:
    """For everyone to see, with its player's cards even if they were folded."""
    assert hand.player is not None
    seats = [replace(entrants[entry], away=False) for entry in hand.entries]
    table = _from_chair(hand.entries[hand.player], seats, drawn_names(seats), hand, {})
    return replace(table, seats=(table.seats[0]._replace(cards=hand.hole), *table.seats[1:]))


def _from_chair(
    entry: int | None,
    seats: Sequence[Entrant],
    called: Mapping[int, str],
    hand: SeatView | None,
    equity: Mapping[int, Fraction],
) -> OvalTable:
    chair = next((place for place, seat in enumerate(seats) if seat.entry == entry), 0)
    clockwise = *seats[chair:], *seats[:chair]
    plates = tuple(_plate(seat, called[seat.entry], hand, equity) for seat in clockwise)
    stacks = ", ".join(f"{plate.name} {plate.chips}" for plate in plates)
    if hand is None:
        return OvalTable(plates, (), "", f"The table, between hands. {stacks}.")
    pot = f"Pot {hand.betting.pot:,}"
    board = f"Board: {symbols(hand.board)}." if hand.board else "No board yet."
    alt_text = f"The table. {board} {pot}. {stacks}."
    return OvalTable(plates, hand.board, pot, alt_text, _unused_cards(hand))


def _plate(
    seat: Entrant, name: str, hand: SeatView | None, equity: Mapping[int, Fraction]
) -> Plate:
    player = hand.player_of(seat.entry) if hand else None
    if hand is None or player is None:
        tag = "Sits out" if seat.sits_out else "Away" if seat.away else ""
        return Plate(name, f"{seat.chips:,}", PlateStyle.FOLDED, tag)
    is_own = player == hand.player and not hand.betting.folded[player]
    return Plate(
        name=name,
        chips=f"{float(equity[player]):.1%}" if player in equity else _chips(hand, player),
        style=_style(hand, player),
        tag=_tag(seat, hand, player),
        is_tag_red=not hand.stacks[player],
        cards=hand.hole if is_own else hand.shown.get(player, ()),
        has_button=player == len(hand.entries) - 1,
    )


def _chips(hand: SeatView, player: int) -> str:
    if stack := hand.stacks[player]:
        return f"{stack:,}"
    return "0" if hand.awards else "All in"


def _style(hand: SeatView, player: int) -> PlateStyle:
    if hand.won(player):
        return PlateStyle.WINNER
    if player == hand.betting.turn:
        return PlateStyle.TO_ACT
    is_beaten = hand.awards and not hand.stacks[player]
    return PlateStyle.FOLDED if hand.betting.folded[player] or is_beaten else PlateStyle.IN


def _tag(seat: Entrant, hand: SeatView, player: int) -> str:
    if won := hand.won(player):
        return f"+{won:,}"
    if bet := hand.betting.bets[player]:
        return f"{bet:,}"
    if seat.away:
        return "Away"
    return "Fold" if hand.betting.folded[player] else ""


def _unused_cards(hand: SeatView) -> Cards:
    """At a showdown, those that are not among a winner's best five."""
    if not (hand.awards and len(hand.shown) > 1):
        return ()
    used = {
        card
        for award in hand.awards
        for winner in award.shares
        for card in hand.variant.best_five(hand.shown[winner], hand.board)
    }
    return tuple(card for card in sum(hand.shown.values(), hand.board) if card not in used)
