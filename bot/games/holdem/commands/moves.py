"""What the buttons of a hand do."""

from collections.abc import Callable
from dataclasses import replace

from bot.chat.context import Context
from bot.chat.reply import Place, Response, Show
from bot.games.holdem.store import events, rows
from bot.games.holdem.views import controls, scenes
from bot.poker.holdem import amounts
from bot.poker.holdem.betting import Betting, Move
from bot.poker.holdem.table import Stage, Table, Turn
from bot.poker.refusal import Refusal


@controls.MOVE.handler
async def move(ctx: Context, number: int, hand: int, moves: int, spelling: str) -> Response:
    if spelling == controls.ALL_IN:
        return await _move(ctx, number, Turn(hand, moves), _all_in)
    return await _move(ctx, number, Turn(hand, moves), lambda _: rows.unspell(spelling))


@controls.RAISE.handler
async def ask_amount(ctx: Context, number: int, hand: int, moves: int) -> Response:
    # A form cannot be deferred, so it must not wait for a write.
    table = await ctx.read(rows.load, number)
    if not (table and table.hand and table.awaits(ctx.player, Turn(hand, moves))):
        return _not_their_turn(ctx, await pressed(ctx, number))
    betting = table.hand.betting
    if not (legal := betting.raises()):
        raise Refusal(betting.legal_raises())
    title, verb = ("Raise", "Raise to") if betting.price else ("Bet", "Bet")
    label = f"{verb}: {legal[0]:,} to {legal[-1]:,}"
    hint = "Such as 1200, 1.2k, 3bb or all"
    return controls.AMOUNT.modal(title, number, hand, moves, label=label, hint=hint)


@controls.AMOUNT.handler
async def raise_to(ctx: Context, number: int, hand: int, moves: int) -> Response:
    turn = Turn(hand, moves)
    return await _move(ctx, number, turn, lambda betting: amounts.read_raise(ctx.entered, betting))


@controls.MY_CARDS.handler
async def my_cards(ctx: Context, number: int) -> Response:
    table, match = await pressed(ctx, number), events.match_of(ctx.server_id, number)
    if table.stage is Stage.OVER:
        return Show(match)
    if table.active_seat(ctx.player):
        return Show(match, Place.PRIVATE)
    return replace(scenes.panel(table, ctx.player, ctx.is_manager), changed=[match])


@controls.BACK.handler
async def back(ctx: Context, number: int) -> Response:
    table = await pressed(ctx, number)
    if table.active_seat(ctx.player):
        return Show(events.match_of(ctx.server_id, number))
    return scenes.panel(table, ctx.player, ctx.is_manager)


async def pressed(ctx: Context, number: int) -> Table:
    """The table, after a press that only shows that its player is there."""
    match = events.match_of(ctx.server_id, number)
    return (await ctx.write(events.change, match, lambda t: t.back(ctx.player, ctx.time))).after


async def _move(
    ctx: Context, number: int, turn: Turn, choose: Callable[[Betting], Move]
) -> Response:
    """Moves only in the turn that the player saw."""

    def step(table: Table) -> Table:
        if table.hand and table.awaits(ctx.player, turn):
            return table.move(choose(table.hand.betting), ctx.time)
        return table.back(ctx.player, ctx.time)

    match = events.match_of(ctx.server_id, number)
    before, after = await ctx.write(events.change, match, step)
    return Show(match) if before.awaits(ctx.player, turn) else _not_their_turn(ctx, after)


def _not_their_turn(ctx: Context, table: Table) -> Response:
    match = events.match_of(ctx.server_id, table.number)
    return replace(scenes.not_your_turn(table, ctx.player), changed=[match])


def _all_in(betting: Betting) -> Move:
    if shove := amounts.all_in(betting):
        return shove
    raise Refusal(betting.legal_raises())
