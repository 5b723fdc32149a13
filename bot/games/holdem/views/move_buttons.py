"""A seat's moves. Each place keeps its meaning, and is greyed while it does not apply.

Fold      Check or Call   All in
a size    a size
a size    Raise…
More…     Last hand       Ranks

Three sizes would not fit a phone's row, and a row that wraps moves those above it.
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


def seat_buttons(number: int, table: Table, seat: Entrant, extra: list[Button]) -> list[Button]:
    """`extra` go at the end of the third row, which is greyed whenever there are any."""
    betting = table.hand.betting if table.hand else None
    last_hand = controls.LAST_HAND.button("Last hand", number, disabled=not seat.last_hand)
    menus = [
        controls.MORE.button("More…", number),
        last_hand,
        controls.RANKING.button("Ranks", number),
    ]
    if extra and _is_out_of_play(table, seat):  # then the way back in comes first
        return [*extra, *(replace(button, row=1) for button in menus)]
    if betting and table.turn and table.to_act == seat:
        moves, sizes = _on_turn(number, table.turn, betting)
    else:
        moves = [*_in_advance(number, table, seat), _greyed("All in")]
        other_size = "Bet…" if betting and not betting.price else "Raise…"
        sizes = [*map(_greyed, [*amounts.size_names(betting), other_size])]
    rows = moves, sizes[:2], [*sizes[2:], *extra], menus
    return [replace(button, row=row) for row, buttons in enumerate(rows) for button in buttons]


def call_label(betting: Betting, player: int) -> str:
    owed = betting.to_call(player)
    if owed == betting.stacks[player]:
        return f"Call {owed:,} (all in)"
    return f"Call {owed:,}" if owed else "Check"


def _is_out_of_play(table: Table, seat: Entrant) -> bool:
    hand = table.view(seat.entry)
    if hand and hand.player is not None:
        return bool(hand.awards) and not hand.stacks[hand.player]
    return not seat.can_play


def _on_turn(number: int, turn: Turn, betting: Betting) -> tuple[list[Button], list[Button]]:
    assert betting.turn is not None

    def move(label: str, made: Move) -> Button:
        return controls.MOVE.button(label, number, *turn, spell(made))

    call = replace(move(call_label(betting, betting.turn), CALL), style=ButtonStyle.primary)
    all_in = controls.MOVE.button(
        "All in", number, *turn, controls.ALL_IN, disabled=not amounts.all_in(betting)
    )
    verb, limits = "Raise to" if betting.price else "Bet", [amounts.POT] * betting.is_pot_limit
    sizes = [
        move(f"{name if name in limits else verb} {size:,}", Move(raise_to=size))
        if size
        else _greyed(name)
        for name, size in amounts.suggestions(betting).items()
    ]
    other = "Raise…" if betting.price else "Bet…"
    other_size = controls.RAISE.button(other, number, *turn, disabled=not betting.raises())
    return [move("Fold", FOLD), call, all_in], [*sizes, other_size]


def _in_advance(number: int, table: Table, seat: Entrant) -> list[Button]:
    hand, wait = table.view(seat.entry), table.wait_of(seat.entry)
    if hand is None or hand.player is None or wait is None:
        return [_greyed("Check/Fold"), _greyed("Check")]

    def choice(label: str, price: int) -> Button:
        style = ButtonStyle.success if seat.advance == price else ButtonStyle.secondary
        return controls.IN_ADVANCE.button(label, number, *wait, price, False, style=style)

    call = choice(call_label(hand.betting, hand.player), hand.betting.price)
    return [choice("Check/Fold", CHECK_OR_FOLD), call]


def _greyed(label: str) -> Button:
    return Button(f"greyed:{label}", label, disabled=True)
