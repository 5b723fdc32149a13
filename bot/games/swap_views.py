"""The words, picture rows and buttons of every game where cards are swapped."""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from discord import ButtonStyle

from bot.chat import markup
from bot.chat.interactions.controls import Control
from bot.chat.reply import Button
from bot.pictures.card_rows import CardRow
from bot.pictures.faces import Ribbon
from bot.poker.cards import Cards
from bot.poker.coach import Review
from bot.poker.ranking import Outcome, strength
from bot.poker.swapping import Marks, places
from bot.text.english import count

MarkControl = Control[int, int, bool]  # the hand, a card's place, and whether it is to go
SwapControl = Control[int, int]  # the hand, and the marks that the message shows

MARKS_CHANGED = "Your marks have changed since that message. Check them, and press again."


def buttons(
    mark: MarkControl, draw: SwapControl, number: int, hand: Cards, marks: Marks
) -> list[Button]:
    """A button for each card, and one that says what drawing will do."""
    cards = card_buttons(hand, marks, lambda label, *rest: mark.button(label, number, *rest))
    label = f"Draw {count(marks.bit_count(), 'card')}" if marks else "Draw none, keep all five"
    style = ButtonStyle.primary if marks else ButtonStyle.secondary
    return [*cards, draw.button(label, number, marks, style=style, row=1)]


def card_buttons(
    hand: Cards, marks: Marks, mark: Callable[[str, int, bool], Button]
) -> list[Button]:
    """Each is made from its label, its place and whether a press marks it. No id holds a card."""
    going = places(marks)
    return [
        replace(
            mark(markup.card(card), place, place not in going),
            style=ButtonStyle.danger if place in going else ButtonStyle.secondary,
        )
        for place, card in enumerate(hand)
    ]


def plan(hand: Cards, marks: Marks) -> str:
    if not marks:
        return "Tap the cards that you want to swap."
    return f"**Swapping** {markup.cards(hand[place] for place in places(marks))}"


def choosing_row(hand: Cards, marks: Marks) -> CardRow:
    return CardRow("You", hand, strength(hand), ribbon=Ribbon.SWAP, marked=places(marks))


def drawn_row(who: str, dealt: Cards, cards: Cards, outcome: Outcome | None = None) -> CardRow:
    new = [place for place, card in enumerate(cards) if card not in dealt]
    return CardRow(who, cards, strength(cards), outcome, Ribbon.NEW, new)


def advice(dealt: Cards, review: Review) -> str:
    chosen, best = review
    opening = f"Dealt: {markup.cards(dealt)}\n"
    if not best.wins:
        return f"{opening}No choice could have won this hand."
    mine, theirs = _told_apart(chosen.chance, best.chance)
    yours = f"{opening}You kept {_keep(chosen.kept, 'nothing')}: {mine} to win."
    if chosen.chance == best.chance:
        return f"{yours} That was the best choice."
    advised = f"keep {markup.cards(best.kept)}" if best.kept else "swap all five"
    return f"{yours}\nBest was to {advised}: {theirs}."


def _told_apart(one: Fraction, other: Fraction) -> tuple[str, str]:
    """With as many decimals as it takes to show that they differ."""
    shown = markup.chance(one), markup.chance(other)
    for decimals in range(2, 12):
        if one != other and shown[0] == shown[1]:
            shown = f"{float(one):.{decimals}%}", f"{float(other):.{decimals}%}"
    return shown


def _keep(cards: Cards, none: str) -> str:
    return markup.cards(cards) if cards else none
