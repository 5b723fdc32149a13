"""The words, picture rows and buttons of every game where cards are swapped.

A player *marks* the cards to swap, one press at a time, and then draws.
"""

from collections.abc import Callable
from dataclasses import replace
from fractions import Fraction

from discord import ButtonStyle

from bot.chat import markup
from bot.chat.interactions.controls import Control
from bot.chat.reply import Button
from bot.games.hand_views import YOU
from bot.pictures.card_rows import CardRow
from bot.pictures.faces import Ribbon
from bot.poker.cards import Cards
from bot.poker.coach import Review
from bot.poker.language import Sentence, say, say_count
from bot.poker.ranking import Outcome, strength
from bot.poker.swapping import Marks, places
from bot.text import figures

# The arguments are the hand's number, a card's place, and whether the press marks that card.
MarkControl = Control[int, int, bool]
# The arguments are the hand's number, and the marks that the message shows.
SwapControl = Control[int, int]

MARKS_CHANGED = Sentence("Your marks have changed since that message. Check them, and press again.")


def buttons(
    mark: MarkControl, draw: SwapControl, number: int, hand: Cards, marks: Marks
) -> list[Button]:
    """Returns a button for each card, and a Draw button that says how many will be swapped."""
    cards = card_buttons(hand, marks, lambda label, *rest: mark.button(label, number, *rest))
    if marks:
        label = say_count("Draw {count} card", "Draw {count} cards", marks.bit_count())
    else:
        label = say("Draw none, keep all five")
    style = ButtonStyle.primary if marks else ButtonStyle.secondary
    return [*cards, draw.button(label, number, marks, style=style, row=1)]


def card_buttons(
    hand: Cards, marks: Marks, mark: Callable[[str, int, bool], Button]
) -> list[Button]:
    """Returns a button for each card, which is red if the card is marked.

    `mark` makes a button from its label, the card's place, and whether a press will mark the card.
    A button's id holds only the place, so it cannot reveal the card.
    """
    marked = places(marks)
    return [
        replace(
            mark(markup.card(card), place, place not in marked),
            style=ButtonStyle.danger if place in marked else ButtonStyle.secondary,
        )
        for place, card in enumerate(hand)
    ]


def plan(hand: Cards, marks: Marks) -> str:
    """Returns the line that says which cards will be swapped."""
    if not marks:
        return say("Tap the cards that you want to swap.")
    going = markup.cards(hand[place] for place in places(marks))
    return say("**Swapping** {cards}", cards=going)


def choosing_row(hand: Cards, marks: Marks) -> CardRow:
    return CardRow(YOU(), hand, strength(hand), ribbon=Ribbon.SWAP, marked=places(marks))


def drawn_row(who: str, dealt: Cards, cards: Cards, outcome: Outcome | None = None) -> CardRow:
    new = [place for place, card in enumerate(cards) if card not in dealt]
    return CardRow(who, cards, strength(cards), outcome, Ribbon.NEW, new)


def advice(dealt: Cards, review: Review) -> str:
    """Returns the coach's lines, which compare the player's choice with the best one."""
    return "\n".join([say("Dealt: {cards}", cards=markup.cards(dealt)), *_verdict(review)])


def _verdict(review: Review) -> list[str]:
    chosen, best = review
    if not best.wins:
        return [say("No choice could have won this hand.")]
    chosen_chance, best_chance = _distinct_percentages(chosen.chance, best.chance)
    if chosen.kept:
        kept = markup.cards(chosen.kept)
        choice = say("You kept {cards}: {chance} to win.", cards=kept, chance=chosen_chance)
    else:
        choice = say("You kept nothing: {chance} to win.", chance=chosen_chance)
    if chosen.chance == best.chance:
        return [choice + " " + say("That was the best choice.")]
    if best.kept:
        kept = markup.cards(best.kept)
        return [choice, say("Best was to keep {cards}: {chance}.", cards=kept, chance=best_chance)]
    return [choice, say("Best was to swap all five: {chance}.", chance=best_chance)]


def _distinct_percentages(first: Fraction, second: Fraction) -> tuple[str, str]:
    """Returns two chances as percentages, with enough decimals to show any difference."""
    shown = markup.chance(first), markup.chance(second)
    for decimals in range(2, 12):
        if first == second or shown[0] != shown[1]:
            break
        spec = f".{decimals}%"
        shown = figures.number(float(first), spec), figures.number(float(second), spec)
    return shown
