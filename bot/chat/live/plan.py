"""Decides what to write to Discord next. Planning waits for nothing and changes nothing.

This module plans the public message, the pings and the removal of leftovers. `plan_seats` plans
the private messages.
"""

from typing import NamedTuple

from bot.chat.live.plan_seats import plan_seat
from bot.chat.live.planner import SPARE_REQUESTS, Planner
from bot.chat.live.scene import Ping, View
from bot.chat.live.sent import PINGS, PUBLIC, STORE, Leftover, Message, Sent
from bot.chat.live.wanted import Wanted
from bot.chat.live.writes import (
    EditPublic,
    Find,
    Plan,
    PostPings,
    PostPublic,
    Remove,
    Save,
    Urgency,
)
from bot.chat.routes.budget import Budget, Budgets, Token

# Discord allows few edits of a message that is over an hour old, so it counts as old a bit sooner.
FRESH_SECONDS = 55 * 60
_MOST_MENTIONS_PER_MESSAGE = 80


class _RouteChoice(NamedTuple):
    """The token to write through, or None for the channel, and the seconds until it has room."""

    token: Token | None
    wait: float


def plan(wanted: Wanted, sent: Sent, budgets: Budgets, now: float) -> Plan:
    """Returns the writes that would make Discord show what is wanted, and when to plan again."""
    planner = Planner(sent, budgets, now)
    wanted_pings: list[tuple[int, Ping]] = []
    for user_id, reader in sent.readers.items():
        if view := wanted.private.get(user_id):
            for ping in plan_seat(planner, reader, view):
                wanted_pings.append((user_id, ping))

    # A post that may have arrived is looked for first, and nothing is posted in its slot till then.
    for posting in sent.unconfirmed:
        find = Find(slot=posting.slot, urgency=Urgency.RECORD, posting=posting)
        planner.add(find, wait=budgets.limits.all_blocked_until - now)
    slots_in_doubt = {posting.slot for posting in sent.unconfirmed}
    if PINGS not in slots_in_doubt:
        _plan_pings(planner, wanted_pings)
    if wanted.public and PUBLIC not in slots_in_doubt:
        _plan_public(planner, wanted.public, wanted.page)

    wanted_keys = {ping.key for _, ping in wanted_pings}
    for message, keys in sent.pings.items():
        if wanted_keys.isdisjoint(keys):
            _plan_removal(planner, Leftover(message))
    for leftover in sent.leftovers:
        _plan_removal(planner, leftover)

    if not sent.is_stored:
        planner.add(Save(slot=STORE, urgency=Urgency.RECORD), wait=0)
    planner.plan.writes.sort(key=lambda write: write.urgency)
    return planner.plan


def _plan_pings(planner: Planner, wanted_pings: list[tuple[int, Ping]]) -> None:
    """Plans one message, for the first unsent ping and the others that have the same text.

    A ping is always a new public message, because an edit notifies nobody.
    """
    posted_keys = planner.sent.posted_ping_keys()
    unsent = [(user_id, ping) for user_id, ping in wanted_pings if ping.key not in posted_keys]
    if not unsent:
        return
    _, first = unsent[0]
    alike = [(user_id, ping) for user_id, ping in unsent if ping.text == first.text]
    pings_by_user = dict(alike[:_MOST_MENTIONS_PER_MESSAGE])
    token, wait = _route_for_post(planner, has_embed=False)
    post = PostPings(slot=PINGS, urgency=Urgency.TURN, token=token, pings_by_user=pings_by_user)
    planner.add(post, wait)


def _plan_public(planner: Planner, view: View, page: int) -> None:
    """Plans a new public message if one is needed, and otherwise an edit of the present one."""
    sent = planner.sent
    message = sent.public
    if message is None:
        needs_post = view.unasked
    else:
        is_stuck = message.is_archived and view.unasked
        is_too_old = view.shows_play and _is_old(message, planner.now)
        needs_post = page > sent.page or is_stuck or is_too_old
        if view.shows_play and not is_too_old:
            planner.look_again_at(message.posted_at + FRESH_SECONDS)

    token, wait = _route_for_post(planner, has_embed=True)
    if needs_post and (token or sent.refused_view is not view):
        planner.add(PostPublic(slot=PUBLIC, token=token, view=view), wait)

    # Where no route may post, the present message is edited even though a new one is needed.
    may_post = token is not None or planner.now >= planner.budgets.post.refused_until
    if message and message.view is not view and not (needs_post and may_post):
        _plan_public_edit(planner, message, view)


def _plan_public_edit(planner: Planner, message: Message, view: View) -> None:
    is_old = _is_old(message, planner.now)
    token, wait = _route_for_change(planner, message, planner.budgets.edit, is_old=is_old)
    edit = EditPublic(
        slot=PUBLIC, token=token, spare=SPARE_REQUESTS, message=message, view=view, is_old=is_old
    )
    planner.add(edit, max(wait, planner.lag_left(message, view)))


def _is_old(message: Message, now: float) -> bool:
    return now >= message.posted_at + FRESH_SECONDS


def _plan_removal(planner: Planner, leftover: Leftover) -> None:
    message, line = leftover
    # Deleting the message that a modal was opened from could lose what the user is typing.
    if not line and planner.sent.screen.has_modal(message.id) and message.live_token(planner.now):
        return
    # Two seats on one screen confuse a player, so a removal leaves only one request for a turn.
    spare = 1 if _may_be_needed_for_turn(message.token, planner.sent) else 0
    if message.is_private:
        token = message.token
        wait = token.budget.wait(planner.now, spare) if token else 0
    else:
        budget = planner.budgets.edit if line else planner.budgets.delete
        token, wait = _route_for_change(planner, message, budget, is_old=False)
    planner.add(Remove(slot=message.id, token=token, spare=spare, leftover=leftover), wait)


def _may_be_needed_for_turn(token: Token | None, sent: Sent) -> bool:
    """Returns whether this token is the one that would send or edit its user's seat."""
    if token is None or token.user_id not in sent.readers:
        return False
    reader = sent.readers[token.user_id]
    is_token_of_seat = reader.seat is not None and token is reader.seat.token
    return is_token_of_seat or token is reader.token


def _route_for_post(planner: Planner, *, has_embed: bool) -> _RouteChoice:
    """Chooses the channel for a post, unless the bot lacks a permission there and has a token.

    The channel is better, because a post through a token may be shown as a reply to a seat.
    """
    budgets = planner.budgets
    now = planner.now
    refused_for = budgets.post.refused_until - now
    would_lose_embed = has_embed and not planner.sent.may_embed
    if refused_for > 0 or would_lose_embed:
        token = _best_token_for_post(planner.sent, now)
        if token:
            return _RouteChoice(token, max(token.budget.wait(now), budgets.follow_ups.wait(now)))
    return _RouteChoice(None, max(refused_for, budgets.wait_for(budgets.post, now)))


def _best_token_for_post(sent: Sent, now: float) -> Token | None:
    """Returns the newest live token, preferring one that did not come from a press on a seat."""
    tokens = [token for reader in sent.readers.values() if (token := reader.live_token(now))]
    return max(tokens, key=lambda token: (not token.pressed_privately, token.ends_at), default=None)


def _route_for_change(
    planner: Planner, message: Message, channel_budget: Budget, *, is_old: bool
) -> _RouteChoice:
    """Chooses the route by which to edit or delete a public message.

    The message's token needs no permission, so it is chosen unless the channel has room sooner.
    """
    budgets = planner.budgets
    now = planner.now
    channel_wait = max(budgets.wait_for(channel_budget, now), channel_budget.refused_until - now)
    if is_old:
        channel_wait = max(channel_wait, budgets.old_edit.wait(now))
    if token := message.live_token(now):
        token_wait = token.budget.wait(now, SPARE_REQUESTS)
        if token_wait <= channel_wait:
            return _RouteChoice(token, token_wait)
    return _RouteChoice(None, channel_wait)
