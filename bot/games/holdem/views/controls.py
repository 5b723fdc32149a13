"""Hold'em's buttons. The first argument of each is the game's number, unless it says otherwise."""

from dataclasses import replace

from discord import ButtonStyle

from bot.chat.interactions.controls import Control
from bot.chat.reply import Button
from bot.games.holdem.store import rows
from bot.poker.holdem import amounts
from bot.poker.holdem.betting import CALL, FOLD, Betting, Move
from bot.poker.holdem.table import Stage, Table
from bot.poker.holdem.tournament import Pace

JOIN = Control[int]("holdem-join")
LEAVE = Control[int]("holdem-leave")  # asks first, once the game has begun
QUIT = Control[int]("holdem-quit", free=True)
ADD_COMPUTER = Control[int]("holdem-computer")
START = Control[int]("holdem-start")
MOVE = Control[int, int, int, str]("holdem-move", free=True)  # the hand, its turn, and the move
RAISE = Control[int, int, int]("holdem-raise", free=True)  # the hand and its turn
AMOUNT = Control[int, int, int]("holdem-amount", free=True)
MY_CARDS = Control[int]("holdem-cards", free=True)
BACK = Control[int]("holdem-back", free=True)
MORE = Control[int]("holdem-more", free=True)
END = Control[int, bool]("holdem-end")  # whether it has been confirmed
PLAY_AGAIN = Control[Pace, int, int]("holdem-again")  # the pace, the clock and the computers
REVIEW = Control[int]("holdem-review")
OPEN_POT = Control[int]("holdem-pot")

ALL_IN = "all"


def at_table(table: Table) -> list[Button]:
    """The safe move is first, and the two that cannot be taken back are in the last row."""
    number = table.number
    cards, more = MY_CARDS.button("My cards", number), MORE.button("More…", number)
    back = [BACK.button("I'm back", number, style=ButtonStyle.success)]
    if not any(seat.away and not seat.leaving for seat in table.game.playing):
        back = []
    if table.stage is not Stage.BETTING or table.hand is None:
        return [cards, *back, more]
    betting = table.hand.betting

    def move(label: str, made: Move) -> Button:
        return MOVE.button(label, number, *table.turn, rows.spell(made))

    verb = "Raise" if betting.price else "Bet"
    sizes = [
        move(f"{'Raise to' if betting.price else 'Bet'} {size:,}", Move(raise_to=size))
        for size in amounts.suggestions(betting)
    ]
    other = RAISE.button(f"{verb}…", number, *table.turn, disabled=not betting.raises())
    all_in = MOVE.button(
        "All in", number, *table.turn, ALL_IN, disabled=not amounts.all_in(betting)
    )
    layout = (
        [replace(move(_call_label(betting), CALL), style=ButtonStyle.primary), cards],
        [*sizes, other],
        [move("Fold", FOLD), replace(all_in, style=ButtonStyle.danger), *back, more],
    )
    if table.waits_for_computer:  # greyed and not removed, so that nothing jumps about
        for buttons in layout:
            buttons[:] = [
                b if b in (cards, *back, more) else replace(b, disabled=True) for b in buttons
            ]
    return [replace(button, row=row) for row, buttons in enumerate(layout) for button in buttons]


def _call_label(betting: Betting) -> str:
    assert betting.turn is not None
    owed = betting.to_call(betting.turn)
    if owed == betting.stacks[betting.turn]:
        return f"Call {owed:,} (all in)"
    return f"Call {owed:,}" if owed else "Check"
