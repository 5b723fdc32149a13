"""Decides what to write to Discord next. It waits for nothing, and changes nothing."""

from bot.chat.live.plan_seats import SPARE, plan_seat
from bot.chat.live.scene import Ping, View
from bot.chat.live.sent import PINGS, PUBLIC, STORE, Leftover, Message, Sent, Wanted
from bot.chat.live.writes import (
    EditPublic,
    Find,
    Plan,
    PostPings,
    PostPublic,
    Remove,
    Save,
    Urgency,
    lag_left,
)
from bot.chat.routes.budget import Budget, Budgets, Token

FRESH_FOR = 55 * 60  # seconds. Discord caps the edits of a message that is over an hour old
_MOST_MENTIONS = 80  # that fit in a message


def plan(wanted: Wanted, sent: Sent, budgets: Budgets, now: float) -> Plan:
    """The writes that would make Discord show what is wanted, and when to look again."""
    found, pings = Plan(), []
    for user_id, reader in sent.readers.items():
        if view := wanted.private.get(user_id):
            pings += [
                (user_id, ping) for ping in plan_seat(found, reader, view, sent, budgets, now)
            ]
    for posting in sent.unconfirmed:
        find = Find(slot=posting.slot, urgency=Urgency.RECORD, posting=posting)
        found.add(find, budgets.limits.all_blocked_until - now, sent, now)
    in_doubt = {posting.slot for posting in sent.unconfirmed}
    if PINGS not in in_doubt:
        _plan_pings(found, pings, sent, budgets, now)
    if wanted.public and PUBLIC not in in_doubt:
        _plan_public(found, wanted.public, wanted.page, sent, budgets, now)
    keys = {ping.key for _, ping in pings}
    outdated = [
        Leftover(ping) for ping, its_keys in sent.pings.items() if keys.isdisjoint(its_keys)
    ]
    for leftover in (*outdated, *sent.leftovers):
        _plan_removal(found, leftover, sent, budgets, now)
    if not sent.is_stored:
        found.add(Save(slot=STORE, urgency=Urgency.RECORD), 0, sent, now)
    found.writes.sort(key=lambda write: write.urgency)
    return found


def _plan_pings(
    plan: Plan, pings: list[tuple[int, Ping]], sent: Sent, budgets: Budgets, now: float
) -> None:
    """An edit notifies nobody, so each is a new public message. Those that read alike share one."""
    known = {key for keys in sent.pings.values() for key in keys}
    if unsent := [(user_id, ping) for user_id, ping in pings if ping.key not in known]:
        _, first = unsent[0]
        alike = [(user_id, ping) for user_id, ping in unsent if ping.text == first.text]
        token, wait = _way_to_post(sent, budgets, now, has_embed=False)
        post = PostPings(
            slot=PINGS, urgency=Urgency.TURN, token=token, pings=dict(alike[:_MOST_MENTIONS])
        )
        plan.add(post, wait, sent, now)


def _plan_public(
    plan: Plan, view: View, page: int, sent: Sent, budgets: Budgets, now: float
) -> None:
    message = sent.public
    is_old = message is not None and now >= message.posted_at + FRESH_FOR
    if message is None:
        needs_post = view.unasked
    else:
        is_stuck = message.is_archived and view.unasked
        needs_post = page > sent.page or is_stuck or (is_old and view.shows_play)
        if view.shows_play and not is_old:
            plan.look_at(message.posted_at + FRESH_FOR)
    token, wait = _way_to_post(sent, budgets, now, has_embed=True)
    is_barred = not token and now < budgets.post.refused_until
    if needs_post and (token or sent.given_up is not view):
        plan.add(PostPublic(slot=PUBLIC, token=token, view=view), wait, sent, now)
    # Where it cannot be posted afresh, the message that there is must do.
    if message and message.view is not view and (is_barred or not needs_post):
        token, wait = _way_to_edit(message, budgets.edit, budgets, now, is_old)
        edit = EditPublic(
            slot=PUBLIC, token=token, spare=SPARE, message=message, view=view, is_old=is_old
        )
        plan.add(edit, max(wait, lag_left(message, view, now)), sent, now)


def _plan_removal(plan: Plan, leftover: Leftover, sent: Sent, budgets: Budgets, now: float) -> None:
    message = leftover.message
    if sent.screen.has_modal(message.id) and not leftover.line and message.live_token(now):
        return
    spare = 1 if _may_show_a_turn(message.token, sent) else 0  # no more: a second seat confuses
    if message.is_private:
        token = message.token
        wait = token.budget.wait(now, spare) if token else 0
    else:
        budget = budgets.edit if leftover.line else budgets.delete
        token, wait = _way_to_edit(message, budget, budgets, now, is_old=False)
    plan.add(Remove(slot=message.id, token=token, spare=spare, leftover=leftover), wait, sent, now)


def _may_show_a_turn(token: Token | None, sent: Sent) -> bool:
    reader = token and sent.readers.get(token.user_id)
    return bool(reader and token in (reader.token, reader.seat and reader.seat.token))


def _way_to_post(
    sent: Sent, budgets: Budgets, now: float, *, has_embed: bool
) -> tuple[Token | None, float]:
    """The channel, whose message stands by itself. A token's may show as a reply to a seat."""
    refused_for = budgets.post.refused_until - now
    if refused_for > 0 or (has_embed and not sent.may_embed):
        tokens = filter(None, (reader.live_token(now) for reader in sent.readers.values()))
        best = max(
            tokens, key=lambda each: (not each.pressed_privately, each.ends_at), default=None
        )
        if best:
            return best, max(best.budget.wait(now), budgets.follow_ups.wait(now))
    return None, max(refused_for, budgets.room_in(budgets.post, now))


def _way_to_edit(
    message: Message, budget: Budget, budgets: Budgets, now: float, is_old: bool
) -> tuple[Token | None, float]:
    """Its token, which needs no permission, unless the channel has room sooner."""
    by_channel = max(
        budgets.room_in(budget, now),
        budget.refused_until - now,
        budgets.old_edit.wait(now) if is_old else 0,
    )
    if (token := message.live_token(now)) and token.budget.wait(now, SPARE) <= by_channel:
        return token, token.budget.wait(now, SPARE)
    return None, by_channel
