"""Handles the buttons with which a host or a manager runs an event."""

from bot.chat.context import Context
from bot.chat.reply import Overlay, Response, Show
from bot.games.holdem.commands import pressing
from bot.games.holdem.commands.pressing import in_seat
from bot.games.holdem.store import hooks
from bot.games.holdem.views import controls, overlays
from bot.poker.holdem.event.event import Event
from bot.poker.holdem.event.stages import Ending
from bot.poker.language import say
from bot.poker.permissions import Power


@controls.ADD_COMPUTER.handler
@in_seat
async def add_computer(ctx: Context, number: int) -> Response:
    await pressing.change(
        ctx, number, lambda event: event.add_computer(ctx.actor, ctx.id, ctx.time)
    )
    return Show(pressing.match(ctx, number))


@controls.START.handler
@in_seat
async def start(ctx: Context, number: int) -> Response:
    await pressing.change(ctx, number, lambda event: event.start(ctx.actor, ctx.id, ctx.time))
    return Show(pressing.match(ctx, number))


@controls.PAUSE.handler
@in_seat
async def pause(ctx: Context, number: int, paused: bool) -> Response:
    await pressing.change(ctx, number, lambda event: event.set_paused(ctx.actor, paused, ctx.time))
    return pressing.show_seat(ctx, number)


@controls.WHOM_TO_REMOVE.handler
@in_seat
async def whom_to_remove(ctx: Context, number: int) -> Response:
    event = await pressing.mark_present(ctx, number)
    event.require(ctx.actor, Power.MANAGE)
    return pressing.show_seat(ctx, number, overlays.whom_to_remove(event))


@controls.ASK_TO_REMOVE.handler
@in_seat
async def ask_to_remove(ctx: Context, number: int, menu: int) -> Response:
    """Asks to confirm a removal. `menu` exists only to give each menu of players a different id."""
    form = await pressing.form_view(ctx, number)
    form.event.require(ctx.actor, Power.MANAGE)
    entry = int(ctx.entered)
    if entry in form.names:
        text = form.WORDS.remove_question(name=form.names[entry])
    else:
        text = form.WORDS.remove_unnamed_question()
    yes = controls.REMOVE.button(
        say("Yes, remove", context="button that removes a player"), number, entry
    )
    return pressing.show_seat(ctx, number, overlays.question(text, number, yes))


@controls.REMOVE.handler
@in_seat
async def remove(ctx: Context, number: int, entry: int) -> Response:
    names = (await pressing.form_view(ctx, number)).names
    event = await pressing.change(
        ctx, number, lambda event: event.remove(ctx.actor, entry, ctx.time)
    )
    manager = event.entrant_of(ctx.player)
    if manager and event.holds(manager) and len(event.tables) == 1 and event.table_of(manager):
        # Their seat already reports the removal, as every seat at the table does.
        return pressing.show_seat(ctx, number)
    note = say("You removed **{name}**.", name=names[entry])
    return pressing.show_seat(ctx, number, Overlay(note))


@controls.END.handler
@in_seat
async def end(ctx: Context, number: int, confirmed: bool) -> Response:
    """Asks a manager to confirm ending the event, and ends it once they have."""

    def step(event: Event) -> Event:
        event.require(ctx.actor, Power.MANAGE)
        return event.end_early(ctx.time) if confirmed else event

    event = await pressing.change(ctx, number, step)
    if confirmed:
        return pressing.show_seat(ctx, number)
    form = await pressing.form_view(ctx, number)
    if event.is_before_start:
        yes = controls.END.button(say("Yes, end it"), number, True)
        return pressing.show_seat(ctx, number, overlays.question(say("Call it off?"), number, yes))
    warnings = form.end_warnings(ctx.time, await ctx.read(hooks.tournament_details, number))
    question = overlays.question(form.END_QUESTION(), number, *form.end_buttons(), details=warnings)
    return pressing.show_seat(ctx, number, question)


@controls.SCORE_BY_CHIPS.handler
@in_seat
async def score_by_chips(ctx: Context, number: int) -> Response:
    """Ends a tournament early, and gives places and points by the players' chips."""

    def step(event: Event) -> Event:
        event.require(ctx.actor, Power.MANAGE)
        return event.end_early(ctx.time, Ending.BY_CHIPS)

    await pressing.change(ctx, number, step)
    return pressing.show_seat(ctx, number)
