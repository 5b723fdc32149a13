"""The words, picture rows and buttons that /draw and /duel share."""

import discord

from bot.chat import words
from bot.chat.reply import Button, ButtonKind
from bot.pictures.faces import Ribbon
from bot.pictures.table import Row
from bot.poker.cards import Cards
from bot.poker.ranking import Outcome, strength
from bot.poker.swapping import Marks, places

MARKS_CHANGED = "Your marks have changed since that message. Check them, and press **Draw** again."


def controls(
    mark: ButtonKind, draw: ButtonKind, number: int, hand: Cards, marks: Marks
) -> list[Button]:
    """A button for each card, and Draw. Their ids hold places, never cards."""
    buttons = []
    for place, card in enumerate(hand):
        going = place in places(marks)
        style = discord.ButtonStyle.danger if going else discord.ButtonStyle.secondary
        buttons.append(mark.button(words.card(card), number, place, int(not going), style=style))
    return [*buttons, draw.button("Draw", number, marks, style=discord.ButtonStyle.primary, row=1)]


def plan(hand: Cards, marks: Marks) -> str:
    if not marks:
        return "Keeping all five. Tap the cards to swap, then **Draw**."
    return f"**Swapping** {words.cards(hand[place] for place in places(marks))}"


def choosing_row(hand: Cards, marks: Marks) -> Row:
    return Row("You", hand, strength(hand), ribbon=Ribbon.SWAP, marked=places(marks))


def drawn_row(who: str, dealt: Cards, cards: Cards, outcome: Outcome | None = None) -> Row:
    new = [place for place, card in enumerate(cards) if card not in dealt]
    return Row(who, cards, strength(cards), outcome, Ribbon.NEW, new)
