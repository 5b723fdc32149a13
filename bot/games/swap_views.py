"""The words, picture rows and buttons of every game where cards are swapped."""

import discord

from bot.chat import words
from bot.chat.controls import Control
from bot.chat.reply import Button
from bot.pictures.faces import Ribbon
from bot.pictures.table import Row
from bot.poker.cards import Cards
from bot.poker.coach import Review
from bot.poker.ranking import Outcome, strength
from bot.poker.swapping import Marks, places

MarkControl = Control[int, int, bool]  # the hand, a card's place, and whether it is to go
SwapControl = Control[int, int]  # the hand, and the marks that the message shows

MARKS_CHANGED = "Your marks have changed since that message. Check them, and press **Draw** again."


def buttons(
    mark: MarkControl, draw: SwapControl, number: int, hand: Cards, marks: Marks
) -> list[Button]:
    """A button for each card, and Draw. Their ids hold places, never cards."""
    cards = []
    for place, card in enumerate(hand):
        going = place in places(marks)
        style = discord.ButtonStyle.danger if going else discord.ButtonStyle.secondary
        cards.append(mark.button(words.card(card), number, place, not going, style=style))
    return [*cards, draw.button("Draw", number, marks, style=discord.ButtonStyle.primary, row=1)]


def plan(hand: Cards, marks: Marks) -> str:
    if not marks:
        return "Keeping all five. Tap the cards to swap, then **Draw**."
    return f"**Swapping** {words.cards(hand[place] for place in places(marks))}"


def choosing_row(hand: Cards, marks: Marks) -> Row:
    return Row("You", hand, strength(hand), ribbon=Ribbon.SWAP, marked=places(marks))


def drawn_row(who: str, dealt: Cards, cards: Cards, outcome: Outcome | None = None) -> Row:
    new = [place for place, card in enumerate(cards) if card not in dealt]
    return Row(who, cards, strength(cards), outcome, Ribbon.NEW, new)


def advice(review: Review) -> str:
    chosen, best = review
    if not best.wins:
        return "No choice could have won this hand."
    yours = f"You kept {_keep(chosen.kept, 'nothing')}: {words.chance(chosen.chance)} to win."
    if chosen.chance == best.chance:
        return f"{yours} That was the best choice."
    return f"{yours}\nBest was {_keep(best.kept, 'to swap all five')}: {words.chance(best.chance)}."


def _keep(cards: Cards, none: str) -> str:
    return words.cards(cards) if cards else none
