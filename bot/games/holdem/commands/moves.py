"""Handles the buttons of a hand. A move reads and writes only the table at which it is made.

Each button carries the turn in which it was drawn, and does nothing in any other turn. A move that
needs confirming leaves the table as it is, and the answer to the press is a question.
"""

from collections.abc import Callable

from bot.chat.context import Context
from bot.chat.reply import Overlay, Place, Response, Show
from bot.games.holdem.commands import pressing
from bot.games.holdem.commands.pressing import in_seat
from bot.games.holdem.store import events, hands, rows
from bot.games.holdem.views import controls, overlays
from bot.poker.holdem import amounts
from bot.poker.holdem.betting import Betting, Move
from bot.poker.holdem.table import Table, Turn, Wait
from bot.poker.language import say
from bot.poker.refusal import Refusal
from bot.store.sql import Sql


@controls.MOVE.handler
@in_seat
async def move(ctx: Context, number: int, hand: int, moves: int, spelling: str) -> Response:
    turn = Turn(hand, moves)
    if spelling == controls.ALL_IN:
        return await _move(ctx, number, turn, _all_in)
    chosen = hands.unspell(spelling)
    return await _move(ctx, number, turn, lambda _: chosen)


@controls.SURE_MOVE.handler
@in_seat
async def sure_move(ctx: Context, number: int, hand: int, moves: int, spelling: str) -> Response:
    chosen = hands.unspell(spelling)
    return await _move(ctx, number, Turn(hand, moves), lambda _: chosen, is_sure=True)


@controls.RAISE.handler
@in_seat
async def ask_amount(ctx: Context, number: int, hand: int, moves: int) -> Response:
    # A modal cannot be deferred, so it must not wait for a write.
    table = await ctx.read(rows.table_playing, number, hand)
    if not (table and table.hand and table.awaits(ctx.player, Turn(hand, moves))):
        return await _too_late(ctx, number)
    betting = table.hand.betting
    if not (legal := betting.raises()):
        raise Refusal(betting.legal_raises())
    least, most = legal[0], legal[-1]
    if betting.price:
        title = say("Raise", context="poker move, as a title: at most 45 characters")
        label = say(
            "Raise to: {least:,} to {most:,}",
            least=least,
            most=most,
            context="at most 45 characters",
        )
    else:
        title = say("Bet", context="poker move, as a title: at most 45 characters")
        label = say(
            "Bet: {least:,} to {most:,}", least=least, most=most, context="at most 45 characters"
        )
    hint = say("Such as 1200, 1.2k, 3bb or {word}", word=amounts.word_for_most(betting))
    return controls.AMOUNT.modal(title, number, hand, moves, label=label, hint=hint)


@controls.AMOUNT.handler
@in_seat
async def raise_to(ctx: Context, number: int, hand: int, moves: int) -> Response:
    turn = Turn(hand, moves)
    return await _move(ctx, number, turn, lambda betting: amounts.read_raise(ctx.entered, betting))


@controls.IN_ADVANCE.handler
@in_seat
async def in_advance(
    ctx: Context, number: int, hand: int, street: int, own_moves: int, price: int, is_sure: bool
) -> Response:
    """Chooses a move before the player's turn, or takes that choice back."""
    wait = Wait(hand, street, own_moves)

    def question(table: Table) -> Overlay | None:
        seat = table.seat_of(ctx.player)
        if is_sure or seat is None or table.wait_of(seat.entry) != wait:
            return None
        return overlays.confirm_advance_call(number, table, seat, price)

    def choose(table: Table) -> Table:
        seat = table.seat_of(ctx.player)
        if seat is None or question(table):
            return table
        # A second press takes a choice back, but a second `Yes` must not.
        if is_sure and seat.advance == price:
            return table
        return table.in_advance(seat.entry, wait, price, ctx.time)

    changed = await _change_table(ctx, number, hand, choose)
    if changed is None:
        return await _too_late(ctx, number)
    overlay = question(changed.before)
    if changed.after == changed.before and overlay is None:
        return await _too_late(ctx, number)
    return _show_change(ctx, number, changed, overlay)


@controls.SHOW.handler
@in_seat
async def show(ctx: Context, number: int, hand: int) -> Response:
    """Turns the player's cards face up after the hand."""

    def turn_over(table: Table) -> Table:
        seat = table.seat_of(ctx.player)
        return table.shown_by(seat.entry, ctx.time) if seat else table

    changed = await _change_table(ctx, number, hand, turn_over)
    if changed is None or changed.after == changed.before:
        return await _too_late(ctx, number)
    return _show_change(ctx, number, changed)


async def _move(
    ctx: Context, number: int, turn: Turn, choose: Callable[[Betting], Move], is_sure: bool = False
) -> Response:
    """Makes the move that `choose` returns, if it is still the turn that the player saw."""

    def question(betting: Betting) -> Overlay | None:
        if is_sure:
            return None
        return overlays.confirm_move(number, turn, betting, choose(betting))

    def step(table: Table) -> Table:
        if table.hand and table.awaits(ctx.player, turn) and not question(table.hand.betting):
            return table.move(choose(table.hand.betting), ctx.time)
        return table

    changed = await _change_table(ctx, number, turn.hand, step)
    if not (changed and changed.before.hand and changed.before.awaits(ctx.player, turn)):
        return await _too_late(ctx, number)
    return _show_change(ctx, number, changed, question(changed.before.hand.betting))


async def _change_table(
    ctx: Context, number: int, hand: int, step: Callable[[Table], Table]
) -> events.TableChange | None:
    """Applies `step` to the table that is playing this hand. Returns None if no table is."""

    async def change(sql: Sql) -> events.TableChange | None:
        match = pressing.match(ctx, number)
        changed = await events.change_table(sql, match, hand, step)
        if changed and _wakes_event(ctx, changed.before):
            await events.change(sql, match, lambda event: event.back(ctx.player, ctx.time))
        return changed

    return await ctx.write(change)


def _wakes_event(ctx: Context, table: Table) -> bool:
    """Returns whether the press ends a stall or an absence, which concerns the whole event."""
    if table.stalled_since:
        return True
    seat = table.seat_of(ctx.player)
    return seat is not None and seat != seat.present()


def _show_change(
    ctx: Context, number: int, changed: events.TableChange, overlay: Overlay | None = None
) -> Show:
    """Answers with the player's seat. If only their table changed, only that table is redrawn."""
    if _wakes_event(ctx, changed.before):
        return pressing.show_seat(ctx, number, overlay)
    table = changed.after
    match = pressing.match(ctx, number)
    return Show(match, Place.PRIVATE, overlay=overlay, part=table.number, due=table.deadline)


async def _too_late(ctx: Context, number: int) -> Response:
    await pressing.mark_present(ctx, number)
    note = Overlay(say("Play had moved on from that button, so nothing was done."))
    return pressing.show_seat(ctx, number, note)


def _all_in(betting: Betting) -> Move:
    if shove := amounts.all_in(betting):
        return shove
    raise Refusal(betting.legal_raises())
