"""What every button of an event shares: who pressed it, and answering inside their seat."""

import functools
from collections.abc import Awaitable, Callable
from typing import Concatenate, ParamSpec

from bot.chat import markup
from bot.chat.context import Context
from bot.chat.reply import Overlay, Place, Reply, Response, Show
from bot.games.holdem.store import events, snapshots
from bot.games.holdem.store.events import SeatedElsewhere, Step
from bot.games.holdem.views import controls
from bot.games.holdem.views.forms.catalog import view_of
from bot.games.holdem.views.forms.form_view import FormView
from bot.poker.holdem.event.event import Event
from bot.poker.refusal import Refusal
from bot.store.matches import Match

P = ParamSpec("P")
Press = Callable[Concatenate[Context, int, P], Awaitable[Response]]


OUT_OF_SIGHT = (
    "That is in a channel that you cannot see, or whose members are hidden from me. "
    "If you can see it, try again there."
)


class OutOfSight(Exception):
    """No `Refusal`, which would be shown under the event itself."""


def in_seat(press: Press[P]) -> Press[P]:
    """A refusal goes inside their private message, so that they never have a trail of them."""

    @functools.wraps(press)
    async def answer(ctx: Context, number: int, /, *args: P.args, **named: P.kwargs) -> Response:
        try:
            return await press(ctx, number, *args, **named)
        except Refusal as refusal:
            return show_seat(ctx, number, Overlay(refusal.worded(markup.as_typed)))
        except OutOfSight:
            return Reply(text=OUT_OF_SIGHT, private=True)
        except SeatedElsewhere as elsewhere:
            return seated_elsewhere(elsewhere)

    return answer


async def require_in_sight(ctx: Context, number: int) -> None:
    """A button can be pressed from another channel, on a message that the member was once sent."""
    channel_id = await ctx.read(events.channel_required_for, number, ctx.player)
    if channel_id and not await ctx.sees(channel_id):
        raise OutOfSight


def show_seat(ctx: Context, number: int, overlay: Overlay | None = None) -> Show:
    return Show(match(ctx, number), Place.PRIVATE, overlay=overlay)


def seated_elsewhere(seat: SeatedElsewhere) -> Reply:
    """With a way out, in case that channel has been deleted or hidden."""
    text = f"You have a seat at a table in <#{seat.channel_id}>. Leave it to sit at another."
    return Reply(text=text, controls=[controls.LEAVE.button("Leave it", seat.number)], private=True)


def match(ctx: Context, number: int) -> Match:
    return events.match_of(ctx.server_id, number)


async def change(ctx: Context, number: int, step: Step) -> Event:
    """Any press also shows that its player is there."""
    await require_in_sight(ctx, number)
    return await ctx.write(
        events.change, match(ctx, number), lambda event: step(event.back(ctx.player, ctx.time))
    )


async def mark_present(ctx: Context, number: int) -> Event:
    return await change(ctx, number, lambda event: event)


async def form_view(ctx: Context, number: int) -> FormView:
    await mark_present(ctx, number)
    found = await ctx.read(snapshots.read, number)
    if found is None:
        raise Refusal(events.GONE)
    return view_of(found)
