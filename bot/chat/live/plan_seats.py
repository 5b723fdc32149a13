"""The plan for one user's private message, and the pings that make up for what it cannot show."""

from bot.chat.live.scene import Ping, View
from bot.chat.live.sent import Message, Reader, Sent
from bot.chat.live.writes import EditSeat, Plan, SendSeat, Urgency, lag_left
from bot.chat.routes.budget import Budgets, Token

SPARE = 2  # requests of a token that a lesser write leaves for a turn

# All in seconds.
_SLEEPS_BEFORE_END = 60  # of its token, while it can still say so
_COMES_DOWN_AFTER = 3  # when chat buries a turn; and twice as long each further time
_PINGED_AFTER = 3  # if their seat has not shown the turn by then

_FOLLOW_UPS_SPARED = 1 / 3  # for missing seats, and for those whose time is running out


def plan_seat(
    plan: Plan, reader: Reader, view: View, sent: Sent, budgets: Budgets, now: float
) -> list[Ping]:
    """Adds its write, if it needs one, and returns the pings that the reader should have."""
    seat = reader.seat
    if seat and _is_awake(seat, view, now):
        if view.turn:
            _plan_turn(plan, reader, seat, view, sent, budgets, now)
        elif seat.view is not view:
            _edit(plan, reader, seat, view, sent, now, lag_left(seat, view, now))
        if view.asleep and seat.token:
            plan.look_at(seat.token.ends_at - _SLEEPS_BEFORE_END)
        is_coming = True
    else:
        is_coming = _plan_missing(plan, reader, view, sent, budgets, now)
    if view.turn:
        is_due = view.is_time_short or _has_missed(plan, reader, view.turn, is_coming, now)
        return [*view.pings, view.turn] if is_due else [*view.pings]
    if view.resume_ping and reader.has_waited and not is_coming:
        return [*view.pings, view.resume_ping]
    return [*view.pings]


def _is_awake(seat: Message, view: View, now: float) -> bool:
    return bool(seat.live_token(now + (_SLEEPS_BEFORE_END if view.asleep else 0)))


def _plan_turn(
    plan: Plan, reader: Reader, seat: Message, view: View, sent: Sent, budgets: Budgets, now: float
) -> None:
    """A buried turn comes down if that can be done at once. Otherwise it is shown where it is."""
    is_shown = bool(seat.shown and seat.view and seat.view.turn == view.turn)
    if token := _token_to_come_down(reader, seat, view, sent, now):
        follow_ups = budgets.follow_ups
        # If Discord has no room for it after all, the edit must still be possible.
        spare = int(follow_ups.may_be_refused(now) and not is_shown)
        wait = max(
            follow_ups.wait(now, 0 if view.is_time_short else _FOLLOW_UPS_SPARED),
            token.budget.wait(now, spare),
            seat.written_at + _COMES_DOWN_AFTER * 2**reader.moves_down - now if is_shown else 0,
        )
        if wait <= 0:
            down = SendSeat(
                slot=reader.user_id, urgency=Urgency.TURN, token=token, reader=reader, view=view
            )
            plan.add(down, 0, sent, now, view.turn)
            return
        plan.look_at(now + wait)
    if seat.view is not view:
        _edit(plan, reader, seat, view, sent, now, lag_left(seat, view, now) if is_shown else 0)


def _token_to_come_down(
    reader: Reader, seat: Message, view: View, sent: Sent, now: float
) -> Token | None:
    """Not from under a modal, whose submit would die with it, nor for a mere ping below it."""
    if not view.unasked or reader.send_has_failed or sent.screen.has_modal(seat.id):
        return None
    is_buried = sent.screen.is_buried(seat.id, reader.user_id, {ping.id for ping in sent.pings})
    return reader.live_token(now + _SLEEPS_BEFORE_END) if is_buried else None


def _edit(
    plan: Plan, reader: Reader, seat: Message, view: View, sent: Sent, now: float, lag: float
) -> None:
    assert seat.token
    urgency, spare = (Urgency.TURN, 0) if view.turn else (Urgency.LESSER, SPARE)
    edit = EditSeat(
        slot=reader.user_id,
        urgency=urgency,
        token=seat.token,
        spare=spare,
        reader=reader,
        view=view,
    )
    plan.add(edit, max(lag, seat.token.budget.wait(now, spare)), sent, now, view.turn)


def _plan_missing(
    plan: Plan, reader: Reader, view: View, sent: Sent, budgets: Budgets, now: float
) -> bool:
    """New messages are scarce, so one is sent only when it matters. True if one is on its way."""
    seat, token = reader.seat, reader.live_token(now + _SLEEPS_BEFORE_END)
    is_needed = view.turn or (view.resume_ping and reader.has_waited) or not reader.has_had_seat
    if token and view.unasked and is_needed and not reader.send_has_failed:
        wait = max(budgets.follow_ups.wait(now), token.budget.wait(now))
        urgency = Urgency.TURN if view.turn else Urgency.LESSER
        send = SendSeat(slot=reader.user_id, urgency=urgency, token=token, reader=reader, view=view)
        plan.add(send, wait, sent, now, view.turn)
        return wait < _PINGED_AFTER
    if seat and (last := seat.live_token(now)) and view.asleep and not seat.is_asleep:
        sleep = EditSeat(slot=reader.user_id, token=last, reader=reader, view=view, to_sleep=True)
        plan.add(sleep, last.budget.wait(now), sent, now)
    return reader.user_id in sent.under_way and not seat


def _has_missed(plan: Plan, reader: Reader, turn: Ping, is_coming: bool, now: float) -> bool:
    seat = reader.seat
    if is_coming and seat and seat.view and seat.view.turn == turn and not seat.is_asleep:
        return False
    if is_coming and now < reader.turn_since + _PINGED_AFTER:
        plan.look_at(reader.turn_since + _PINGED_AFTER)
        return False
    return True
