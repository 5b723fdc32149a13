"""Handles the buttons that join or leave an event, and those that open a menu in a seat."""

from bot.chat.context import Context
from bot.chat.reply import Overlay, Place, Response, Show
from bot.games.holdem.commands import pressing
from bot.games.holdem.commands.costly_calls import verdicts_for_story
from bot.games.holdem.commands.pressing import in_seat
from bot.games.holdem.store import consent, events, hands
from bot.games.holdem.views import controls, overlays
from bot.poker.holdem.event import closed_cards, drop_in
from bot.poker.holdem.event.event import Event
from bot.poker.holdem.event.stages import EventStage
from bot.poker.holdem.seat_view import seat_view
from bot.poker.language import say
from bot.poker.refusal import Refusal


@in_seat
async def take_seat(ctx: Context, number: int, note: str | None) -> Response:
    await pressing.require_in_sight(ctx, number)
    await ctx.write(events.join, pressing.match(ctx, number), ctx.player, ctx.id, ctx.time)
    return pressing.show_seat(ctx, number, Overlay(note))


@controls.JOIN.handler
async def join(ctx: Context, number: int) -> Response:
    return await take_seat(ctx, number, None)


@controls.LEAVE.handler
@in_seat
async def leave(ctx: Context, number: int) -> Response:
    """Takes a waiting player out at once. A player who is at a table is asked to confirm."""

    def leave_unless_playing(event: Event) -> Event:
        entrant = event.entrant_of(ctx.player)
        if not (entrant and entrant.is_in):
            raise Refusal(say("You have no seat here to leave."))
        return event if event.table_of(entrant) else event.leave(ctx.player, ctx.time)

    event = await pressing.change(ctx, number, leave_unless_playing)
    entrant = event.entrant_of(ctx.player)
    if not (entrant and event.holds(entrant)):
        return Show(pressing.match(ctx, number))
    form = await pressing.form_view(ctx, number)
    yes = controls.QUIT.button(say("Yes, leave", context="button: at most 18 characters"), number)
    return pressing.show_seat(ctx, number, overlays.question(form.LEAVE_QUESTION(), number, yes))


@controls.QUIT.handler
@in_seat
async def quit_table(ctx: Context, number: int) -> Response:
    match = pressing.match(ctx, number)
    await ctx.write(events.change, match, lambda event: event.leave(ctx.player, ctx.time))
    return pressing.show_seat(ctx, number)


@controls.MY_SEAT.handler
@in_seat
async def my_seat(ctx: Context, number: int) -> Response:
    event = await pressing.mark_present(ctx, number)
    # Once the event is over, any message with this button is out of date, so the press updates it.
    place = Place.PRESSED if event.stage is EventStage.OVER else Place.PRIVATE
    return Show(pressing.match(ctx, number), place)


@controls.MORE.handler
@in_seat
async def more(ctx: Context, number: int) -> Response:
    form = await pressing.form_view(ctx, number)
    return pressing.show_seat(ctx, number, overlays.more(form, ctx.actor))


@controls.PLAYERS.handler
@in_seat
async def players(ctx: Context, number: int, page: int) -> Response:
    form = await pressing.form_view(ctx, number)
    return pressing.show_seat(ctx, number, overlays.players(form, page))


@controls.LEVELS.handler
@in_seat
async def levels(ctx: Context, number: int) -> Response:
    form = await pressing.form_view(ctx, number)
    return pressing.show_seat(ctx, number, overlays.levels(form))


@controls.RANKING.handler
@in_seat
async def ranking(ctx: Context, number: int) -> Response:
    form = await pressing.form_view(ctx, number)
    return pressing.show_seat(ctx, number, overlays.ranking(form))


@controls.LAST_HAND.handler
@in_seat
async def last_hand(ctx: Context, number: int) -> Response:
    form = await pressing.form_view(ctx, number)
    entrant = form.event.entrant_of(ctx.player)
    hand = None
    if entrant and entrant.last_hand:
        hand = await ctx.read(hands.one, form.event, entrant.last_hand)
    if not (entrant and hand):
        raise Refusal(say("You have not finished a hand here yet."))
    agreed = await ctx.read(consent.read, number)
    holes = closed_cards.holes_seen(form.event, agreed, hand, entrant.entry)
    seen = seat_view(hand, entrant.entry)
    overlay = overlays.last_hand(form, seen, holes, await verdicts_for_story(ctx, seen, holes))
    return pressing.show_seat(ctx, number, overlay)


@controls.WATCH.handler
@in_seat
async def watch(ctx: Context, number: int) -> Response:
    """Follows a table for an onlooker. A seated player gets only a still view of it."""
    form = await pressing.form_view(ctx, number)
    # The menu gives a table's number, and the button gives none.
    table_number = int(ctx.entered or 1)
    entrant = form.event.entrant_of(ctx.player)
    if entrant and form.event.holds(entrant) and form.event.table_of(entrant):
        return pressing.show_seat(ctx, number, overlays.watching_from_seat(form, table_number))
    return Show(pressing.match(ctx, number), Place.PRIVATE, watching=table_number)


@controls.TOP_UP.handler
@in_seat
async def top_up(ctx: Context, number: int) -> Response:
    await pressing.change(ctx, number, lambda event: drop_in.top_up(event, ctx.player, ctx.time))
    return pressing.show_seat(ctx, number)


@controls.SIT_OUT.handler
@in_seat
async def sit_out(ctx: Context, number: int, sits_out: bool) -> Response:
    await pressing.change(
        ctx, number, lambda event: drop_in.sit_out(event, ctx.player, sits_out, ctx.time)
    )
    return pressing.show_seat(ctx, number)
