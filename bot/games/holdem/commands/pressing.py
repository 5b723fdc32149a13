"""Has the steps that an event's buttons share: checking access, changing it, and answering."""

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
from bot.poker.language import Sentence, say
from bot.poker.refusal import Refusal
from bot.store.matches import Match

P = ParamSpec("P")
Press = Callable[Concatenate[Context, int, P], Awaitable[Response]]


OUT_OF_SIGHT = Sentence(
    "That is in a channel that you cannot see, or whose members are hidden from me. "
    "If you can see it, try again there."
)


class OutOfSight(Exception):
    """The user cannot see the event's channel.

    This is not a `Refusal`, because a refusal is shown together with the event.
    """


def in_seat(press: Press[P]) -> Press[P]:
    """Makes a handler show its refusals inside the user's seat, so that they do not pile up."""

    @functools.wraps(press)
    async def answer(ctx: Context, number: int, /, *args: P.args, **named: P.kwargs) -> Response:
        try:
            return await press(ctx, number, *args, **named)
        except Refusal as refusal:
            return show_seat(ctx, number, Overlay(refusal.worded(markup.as_typed)))
        except OutOfSight:
            return Reply(text=OUT_OF_SIGHT(), private=True)
        except SeatedElsewhere as elsewhere:
            return seated_elsewhere(elsewhere)

    return answer


async def require_in_sight(ctx: Context, number: int) -> None:
    """Raises `OutOfSight` if the user needs to see the event's channel, and cannot.

    A button on an old message can be pressed from another channel, so a press proves nothing.
    """
    channel_id = await ctx.read(events.channel_required_for, number, ctx.player)
    if channel_id and not await ctx.sees(channel_id):
        raise OutOfSight


def show_seat(ctx: Context, number: int, overlay: Overlay | None = None) -> Show:
    return Show(match(ctx, number), Place.PRIVATE, overlay=overlay)


def seated_elsewhere(seat: SeatedElsewhere) -> Reply:
    """Returns a refusal with a `Leave it` button, since the other channel may be gone or hidden."""
    channel = f"<#{seat.channel_id}>"
    text = say(
        "You have a seat at a table in {channel}. Leave it to sit at another.", channel=channel
    )
    label = say(
        "Leave it", context="button that gives up a seat at another table: at most 30 characters"
    )
    return Reply(text=text, controls=[controls.LEAVE.button(label, seat.number)], private=True)


def match(ctx: Context, number: int) -> Match:
    return events.match_of(ctx.server_id, number)


async def change(ctx: Context, number: int, step: Step) -> Event:
    """Applies `step` to the event and saves it. A player who was away is marked as back first."""
    await require_in_sight(ctx, number)
    return await ctx.write(
        events.change, match(ctx, number), lambda event: step(event.back(ctx.player, ctx.time))
    )


async def mark_present(ctx: Context, number: int) -> Event:
    """Marks the user as back if they were away, and returns the event."""
    return await change(ctx, number, lambda event: event)


async def form_view(ctx: Context, number: int) -> FormView:
    """Marks the user as present, and returns the view of the whole event."""
    await mark_present(ctx, number)
    snapshot = await ctx.read(snapshots.read, number)
    if snapshot is None:
        raise Refusal(events.GONE())
    return view_of(snapshot)
