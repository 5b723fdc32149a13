"""What the buttons of a hand do."""

from collections.abc import Callable
from dataclasses import replace

from bot.chat.call import Call
from bot.chat.reply import Answer, Place, Show
from bot.games.holdem import controls, rows, store, views
from bot.poker.holdem import amounts
from bot.poker.holdem.betting import Betting, Move
from bot.poker.holdem.table import Stage, Table, Turn
from bot.poker.refusal import Refusal


@controls.MOVE.handler
async def move(call: Call, number: int, hand: int, moves: int, spelling: str) -> Answer:
    if spelling == controls.ALL_IN:
        return await _move(call, number, Turn(hand, moves), _all_in)
    return await _move(call, number, Turn(hand, moves), lambda _: rows.unspell(spelling))


@controls.RAISE.handler
async def ask_amount(call: Call, number: int, hand: int, moves: int) -> Answer:
    # A form cannot be deferred, so it must not wait for a write.
    table = await call.read(rows.load, number)
    if not (table and table.hand and table.awaits(call.player, Turn(hand, moves))):
        return _not_their_turn(call, await pressed(call, number))
    betting = table.hand.betting
    if not (legal := betting.raises()):
        raise Refusal(betting.legal_raises())
    title, verb = ("Raise", "Raise to") if betting.price else ("Bet", "Bet")
    label = f"{verb}: {legal[0]:,} to {legal[-1]:,}"
    hint = "Such as 1200, 1.2k, 3bb or all"
    return controls.AMOUNT.form(title, number, hand, moves, label=label, hint=hint)


@controls.AMOUNT.handler
async def raise_to(call: Call, number: int, hand: int, moves: int) -> Answer:
    turn = Turn(hand, moves)
    return await _move(
        call, number, turn, lambda betting: amounts.read_raise(call.entered, betting)
    )


@controls.MY_CARDS.handler
async def my_cards(call: Call, number: int) -> Answer:
    table, match = await pressed(call, number), store.match_of(call.server_id, number)
    if table.stage is Stage.OVER:
        return Show(match)
    if table.active_seat(call.player):
        return Show(match, Place.PRIVATE)
    return replace(views.panel(table, call.player, call.is_manager), changed=[match])


@controls.BACK.handler
async def back(call: Call, number: int) -> Answer:
    table = await pressed(call, number)
    if table.active_seat(call.player):
        return Show(store.match_of(call.server_id, number))
    return views.panel(table, call.player, call.is_manager)


async def pressed(call: Call, number: int) -> Table:
    """The table, after a press that only shows that its player is there."""
    match = store.match_of(call.server_id, number)
    return (await call.write(store.change, match, lambda t: t.back(call.player, call.time))).after


async def _move(call: Call, number: int, turn: Turn, choose: Callable[[Betting], Move]) -> Answer:
    """Moves only in the turn that the player saw."""

    def step(table: Table) -> Table:
        if table.hand and table.awaits(call.player, turn):
            return table.move(choose(table.hand.betting), call.time)
        return table.back(call.player, call.time)

    match = store.match_of(call.server_id, number)
    before, after = await call.write(store.change, match, step)
    return Show(match) if before.awaits(call.player, turn) else _not_their_turn(call, after)


def _not_their_turn(call: Call, table: Table) -> Answer:
    match = store.match_of(call.server_id, table.number)
    return replace(views.not_your_turn(table, call.player), changed=[match])


def _all_in(betting: Betting) -> Move:
    if shove := amounts.all_in(betting):
        return shove
    raise Refusal(betting.legal_raises())
