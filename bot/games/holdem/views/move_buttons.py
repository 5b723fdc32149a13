"""Lays out the buttons of a seat.

A message can change just as a thumb lands on it. So each place always means the same thing, and a
button that does not apply is greyed rather than removed.

    Fold      Check or Call   All in
    a size    a size
    a size    Raise…
    More…     Last hand       Ranks

Three sizes would not fit one row of a phone, and a row that wraps moves the rows above it. For the
same reason, each label tells its translators how long it may be.
"""

from dataclasses import replace

from discord import ButtonStyle

from bot.chat.reply import Button
from bot.games.holdem.store.hands import spell
from bot.games.holdem.views import controls
from bot.poker.holdem import amounts
from bot.poker.holdem.betting import CALL, FOLD, Betting, Move
from bot.poker.holdem.entrant import CHECK_OR_FOLD, Entrant
from bot.poker.holdem.table import Table, Turn
from bot.poker.language import Sentence, say

LAST_HAND = Sentence("Last hand", context="button for the previous hand: at most 12 characters")
_CHECK = Sentence("Check", context="poker move: at most 10 characters")
_CHECK_OR_FOLD = Sentence("Check/Fold", context="poker move: at most 12 characters")
_ALL_IN = amounts.ALL_IN_LABEL
_OTHER_BET = Sentence("Bet…", context="poker move: at most 10 characters")
_OTHER_RAISE = Sentence("Raise…", context="poker move: at most 10 characters")


def seat_buttons(number: int, table: Table, seat: Entrant, extra: list[Button]) -> list[Button]:
    """Returns all of a seat's buttons. Any `extra` buttons go at the end of the third row."""
    betting = table.hand.betting if table.hand else None
    menus = [
        controls.MORE.button(say("More…", context="button: at most 7 characters"), number),
        controls.LAST_HAND.button(LAST_HAND(), number, disabled=not seat.last_hand),
        controls.RANKING.button(
            say("Ranks", context="button for the chart of hands: at most 8 characters"), number
        ),
    ]
    if extra and _is_out_of_play(table, seat):
        # The player has no move to make, so the button that brings them back comes first.
        return [*extra, *(replace(button, row=1) for button in menus)]
    if betting and table.turn and table.to_act == seat:
        moves = _move_buttons(number, table.turn, betting)
        sizes = _size_buttons(number, table.turn, betting)
    else:
        moves = [*_advance_buttons(number, table, seat), _greyed(_ALL_IN)]
        sizes = [_greyed_size(name) for name in amounts.size_names(betting)]
        sizes.append(_greyed(_other_size_label(betting)))
    rows = moves, sizes[:2], [*sizes[2:], *extra], menus
    return [replace(button, row=row) for row, buttons in enumerate(rows) for button in buttons]


def _call_label(betting: Betting, player: int) -> str:
    owed = betting.to_call(player)
    if owed == betting.stacks[player]:
        return say(
            "Call {chips:,} (all in)",
            chips=owed,
            context="poker move: at most 14 characters besides the number",
        )
    if owed:
        return say(
            "Call {chips:,}",
            chips=owed,
            context="poker move: at most 7 characters besides the number",
        )
    return _CHECK()


def _is_out_of_play(table: Table, seat: Entrant) -> bool:
    """Returns whether the player has just lost every chip, or cannot be dealt in."""
    hand = table.view(seat.entry)
    if hand and hand.player is not None:
        return bool(hand.awards) and not hand.stacks[hand.player]
    return not seat.can_play


def _move_buttons(number: int, turn: Turn, betting: Betting) -> list[Button]:
    assert betting.turn is not None
    label = _call_label(betting, betting.turn)
    can_go_all_in = bool(amounts.all_in(betting))
    return [
        controls.MOVE.button(
            say("Fold", context="poker move: at most 8 characters"), number, *turn, spell(FOLD)
        ),
        controls.MOVE.button(label, number, *turn, spell(CALL), style=ButtonStyle.primary),
        controls.MOVE.button(_ALL_IN(), number, *turn, controls.ALL_IN, disabled=not can_go_all_in),
    ]


def _size_buttons(number: int, turn: Turn, betting: Betting) -> list[Button]:
    """Returns a button for each suggested size, and then the button that asks for an amount."""
    buttons = []
    for name, size in amounts.suggestions(betting).items():
        if size:
            label = _size_label(betting, name, size)
            buttons.append(controls.MOVE.button(label, number, *turn, spell(Move(raise_to=size))))
        else:
            buttons.append(_greyed_size(name))
    label = _other_size_label(betting)()
    buttons.append(controls.RAISE.button(label, number, *turn, disabled=not betting.raises()))
    return buttons


def _size_label(betting: Betting, name: str, size: int) -> str:
    if betting.is_pot_limit and name == amounts.POT:
        return say(
            "Pot {chips:,}",
            chips=size,
            context="poker move: at most 9 characters besides the number",
        )
    if betting.price:
        return say(
            "Raise to {chips:,}",
            chips=size,
            context="poker move: at most 9 characters besides the number",
        )
    return say(
        "Bet {chips:,}", chips=size, context="poker move: at most 9 characters besides the number"
    )


def _other_size_label(betting: Betting | None) -> Sentence:
    return _OTHER_BET if betting and not betting.price else _OTHER_RAISE


def _advance_buttons(number: int, table: Table, seat: Entrant) -> list[Button]:
    """Returns the buttons that choose a move before the player's turn. The chosen one is green."""
    hand = table.view(seat.entry)
    wait = table.wait_of(seat.entry)
    if hand is None or hand.player is None or wait is None:
        return [_greyed(_CHECK_OR_FOLD), _greyed(_CHECK)]

    def choice(label: str, price: int) -> Button:
        style = ButtonStyle.success if seat.advance == price else ButtonStyle.secondary
        return controls.IN_ADVANCE.button(label, number, *wait, price, False, style=style)

    call = choice(_call_label(hand.betting, hand.player), hand.betting.price)
    return [choice(_CHECK_OR_FOLD(), CHECK_OR_FOLD), call]


def _greyed(label: Sentence) -> Button:
    # The id is in English, because two labels may be translated alike and Discord needs unique ids.
    return Button(f"greyed:{label.english}", label(), disabled=True)


def _greyed_size(name: str) -> Button:
    return Button(f"greyed:{name}", amounts.size_label(name), disabled=True)
