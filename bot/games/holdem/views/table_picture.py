"""Describes one table as a picture, with the reader at the bottom. Cards come from a `SeatView`."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import chain

from bot.games.holdem.views.names import drawn_names
from bot.pictures.oval import OvalTable, Plate, PlateStyle
from bot.poker.cards import Cards, symbols
from bot.poker.holdem.entrant import Entrant
from bot.poker.holdem.seat_view import SeatView
from bot.poker.holdem.table import Table
from bot.poker.language import Sentence, say
from bot.text import story
from bot.text.figures import number, signed

_AWAY = Sentence("Away", context="in a picture, so keep it short")


def picture(table: Table, entry: int | None, equity: Mapping[int, Fraction]) -> OvalTable:
    """Returns the table as the entry's player sees it, or as an onlooker does if that is None."""
    names = drawn_names(table.seats)
    if entry:
        names[entry] = story.YOU()
    return _seen_from_seat(entry, table.seats, names, table.view(entry), equity)


def of_finished_hand(hand: SeatView, entrants: Mapping[int, Entrant]) -> OvalTable:
    """Returns the picture of a hand that a player shares. It shows their cards, even if folded."""
    assert hand.player is not None
    seats = [replace(entrants[entry], away=False) for entry in hand.entries]
    table = _seen_from_seat(hand.entries[hand.player], seats, drawn_names(seats), hand, {})
    own_plate, *other_plates = table.seats
    return replace(table, seats=(own_plate._replace(cards=hand.hole), *other_plates))


def _seen_from_seat(
    entry: int | None,
    seats: Sequence[Entrant],
    names: Mapping[int, str],
    hand: SeatView | None,
    equity: Mapping[int, Fraction],
) -> OvalTable:
    bottom = next((place for place, seat in enumerate(seats) if seat.entry == entry), 0)
    clockwise = *seats[bottom:], *seats[:bottom]
    plates = tuple(_plate(seat, names[seat.entry], hand, equity) for seat in clockwise)
    stacks = ", ".join(f"{plate.name} {plate.chips}" for plate in plates)
    if hand is None:
        return OvalTable(plates, (), "", say("The table, between hands. {stacks}.", stacks=stacks))
    chips = hand.betting.pot
    pot = say("Pot {chips:,}", chips=chips, context="in a picture, so keep it short")
    if hand.board:
        alt_text = say(
            "The table. Board: {cards}. Pot {chips:,}. {stacks}.",
            cards=symbols(hand.board),
            chips=chips,
            stacks=stacks,
        )
    else:
        alt_text = say(
            "The table. No board yet. Pot {chips:,}. {stacks}.", chips=chips, stacks=stacks
        )
    return OvalTable(plates, hand.board, pot, alt_text, _unused_cards(hand))


def _plate(
    seat: Entrant, name: str, hand: SeatView | None, equity: Mapping[int, Fraction]
) -> Plate:
    player = hand.player_of(seat.entry) if hand else None
    if hand is None or player is None:
        return Plate(name, number(seat.chips), PlateStyle.FOLDED, _tag_outside_hand(seat))
    shows_own_cards = player == hand.player and not hand.betting.folded[player]
    return Plate(
        name=name,
        chips=number(float(equity[player]), ".1%") if player in equity else _chips(hand, player),
        style=_style(hand, player),
        tag=_tag(seat, hand, player),
        is_tag_red=not hand.stacks[player],
        cards=hand.hole if shows_own_cards else hand.shown.get(player, ()),
        has_button=player == len(hand.entries) - 1,
    )


def _chips(hand: SeatView, player: int) -> str:
    if stack := hand.stacks[player]:
        return number(stack)
    return "0" if hand.awards else say("All in", context="in a picture, so keep it short")


def _style(hand: SeatView, player: int) -> PlateStyle:
    if hand.won(player):
        return PlateStyle.WINNER
    if player == hand.betting.turn:
        return PlateStyle.TO_ACT
    has_lost_every_chip = bool(hand.awards) and not hand.stacks[player]
    if hand.betting.folded[player] or has_lost_every_chip:
        return PlateStyle.FOLDED
    return PlateStyle.IN


def _tag_outside_hand(seat: Entrant) -> str:
    if seat.sits_out:
        return say("Sits out", context="in a picture, so keep it short")
    return _AWAY() if seat.away else ""


def _tag(seat: Entrant, hand: SeatView, player: int) -> str:
    if won := hand.won(player):
        return signed(won)
    if bet := hand.betting.bets[player]:
        return number(bet)
    if seat.away:
        return _AWAY()
    if hand.betting.folded[player]:
        return say("Fold", context="a player who has folded, in a picture, so keep it short")
    return ""


def _unused_cards(hand: SeatView) -> Cards:
    """Returns the cards of a showdown that are not among any winner's best five."""
    if not (hand.awards and len(hand.shown) > 1):
        return ()
    used = {
        card
        for award in hand.awards
        for winner in award.shares
        for card in hand.variant.best_five(hand.shown[winner], hand.board)
    }
    face_up = chain(hand.board, *hand.shown.values())
    return tuple(card for card in face_up if card not in used)
