"""Plans one user's seat, and the pings that make up for what the seat cannot show.

A seat is *awake* while its token can go on editing it. An awake seat is edited in place, unless it
shows a turn and chat has buried it, in which case it is sent again at the bottom of the channel.
A user with no awake seat is sent a new one only when it matters, because new messages are scarce.
"""

from bot.chat.live.planner import SPARE_REQUESTS, Planner
from bot.chat.live.scene import Ping, View
from bot.chat.live.sent import Message, Reader
from bot.chat.live.writes import EditSeat, SendSeat, Urgency
from bot.chat.routes.budget import Token

# A seat is put to sleep this long before its token expires, while the token can still edit it.
_SLEEP_MARGIN_SECONDS = 60
# A buried turn is sent again this long after the last write. The delay doubles with each resend.
_RESEND_DELAY_SECONDS = 3
# A player is pinged if their seat has not shown their turn after this long.
_PING_DELAY_SECONDS = 3
# Sending a buried seat again leaves this share of the channel's follow-ups for missing seats, and
# for players whose time is short.
_SHARE_OF_FOLLOW_UPS_SPARED = 1 / 3


def plan_seat(planner: Planner, reader: Reader, view: View) -> list[Ping]:
    """Plans the write that the reader's seat needs, and returns the pings that they should have."""
    seat = reader.seat
    if seat and _is_awake(seat, view, planner.now):
        if view.turn:
            _plan_turn(planner, reader, seat, view)
        elif seat.view is not view:
            _plan_edit(planner, reader, seat, view, planner.lag_left(seat, view))
        if view.asleep and seat.token:
            planner.look_again_at(seat.token.ends_at - _SLEEP_MARGIN_SECONDS)
        will_have_seat = True
    else:
        will_have_seat = _plan_without_awake_seat(planner, reader, view)

    pings = list(view.pings)
    if view.turn:
        if view.is_time_short or not will_have_seat or _is_turn_late(planner, reader, view.turn):
            pings.append(view.turn)
    elif view.resume_ping and reader.is_waiting_for_play and not will_have_seat:
        pings.append(view.resume_ping)
    return pings


def _is_awake(seat: Message, view: View, now: float) -> bool:
    """Returns whether the seat's token is live, and it is not yet time to put the seat to sleep."""
    margin = _SLEEP_MARGIN_SECONDS if view.asleep else 0
    return seat.live_token(now + margin) is not None


def _plan_turn(planner: Planner, reader: Reader, seat: Message, view: View) -> None:
    """Sends a buried seat again if that can be done at once, and otherwise edits it in place."""
    is_turn_shown = bool(seat.shown and seat.view and seat.view.turn == view.turn)
    may_stay_buried = is_turn_shown and view.has_no_clock
    token = None if may_stay_buried else _token_for_resend(planner, reader, seat, view)
    if token:
        wait = _wait_for_resend(planner, token, view, is_turn_shown)
        if is_turn_shown:
            delay = _RESEND_DELAY_SECONDS * 2**reader.times_resent
            wait = max(wait, seat.written_at + delay - planner.now)
        if wait <= 0:
            resend = SendSeat(
                slot=reader.user_id, urgency=Urgency.TURN, token=token, reader=reader, view=view
            )
            planner.add(resend, wait=0, turn=view.turn)
            return
        planner.look_again_at(planner.now + wait)
    if seat.view is not view:
        lag = planner.lag_left(seat, view) if is_turn_shown else 0
        _plan_edit(planner, reader, seat, view, lag)


def _token_for_resend(planner: Planner, reader: Reader, seat: Message, view: View) -> Token | None:
    """Returns the token with which to send a buried seat again, or None if the seat should stay.

    A seat stays while a modal is open on it, because deleting the seat could lose what the user is
    typing. The match's own pings do not count as burying a seat.
    """
    screen = planner.sent.screen
    if not view.unasked or reader.send_has_failed or screen.has_modal(seat.id):
        return None
    ping_ids = {message.id for message in planner.sent.pings}
    if not screen.is_buried(seat.id, reader.user_id, ignoring=ping_ids):
        return None
    return reader.live_token(planner.now + _SLEEP_MARGIN_SECONDS)


def _wait_for_resend(planner: Planner, token: Token, view: View, is_turn_shown: bool) -> float:
    """Returns the seconds until the rate limits have room to send a buried seat again."""
    follow_ups = planner.budgets.follow_ups
    now = planner.now
    spare_share = 0 if view.is_time_short else _SHARE_OF_FOLLOW_UPS_SPARED
    # If Discord refuses the new seat after all, the token must still be able to edit the old one.
    needs_fallback = follow_ups.may_be_refused(now) and not is_turn_shown
    spare_requests = 1 if needs_fallback else 0
    return max(follow_ups.wait(now, spare_share), token.budget.wait(now, spare_requests))


def _plan_edit(planner: Planner, reader: Reader, seat: Message, view: View, lag: float) -> None:
    assert seat.token
    spare = 0 if view.turn else SPARE_REQUESTS
    edit = EditSeat(
        slot=reader.user_id,
        urgency=_urgency_of(view),
        token=seat.token,
        spare=spare,
        reader=reader,
        view=view,
    )
    wait = max(lag, seat.token.budget.wait(planner.now, spare))
    planner.add(edit, wait, view.turn)


def _plan_without_awake_seat(planner: Planner, reader: Reader, view: View) -> bool:
    """Plans a new seat if one is needed and possible, and otherwise puts the old seat to sleep.

    Returns whether a new seat will arrive soon.
    """
    now = planner.now
    slot = reader.user_id
    token = reader.live_token(now + _SLEEP_MARGIN_SECONDS)
    if token and _needs_new_seat(reader, view):
        wait = max(planner.budgets.follow_ups.wait(now), token.budget.wait(now))
        send = SendSeat(slot=slot, urgency=_urgency_of(view), token=token, reader=reader, view=view)
        planner.add(send, wait, view.turn)
        return wait < _PING_DELAY_SECONDS

    seat = reader.seat
    if seat is None:
        # An answer or a write that is under way in this slot is about to bring a seat.
        return slot in planner.sent.under_way
    expiring_token = seat.live_token(now)
    if expiring_token and view.asleep and not seat.is_asleep:
        sleep = EditSeat(slot=slot, token=expiring_token, reader=reader, view=view, to_sleep=True)
        planner.add(sleep, expiring_token.budget.wait(now))
    return False


def _needs_new_seat(reader: Reader, view: View) -> bool:
    """Returns whether to send a seat unasked: the user's first, for a turn, or as play resumes."""
    if not view.unasked or reader.send_has_failed:
        return False
    has_play_resumed = view.resume_ping is not None and reader.is_waiting_for_play
    return not reader.has_had_seat or view.turn is not None or has_play_resumed


def _is_turn_late(planner: Planner, reader: Reader, turn: Ping) -> bool:
    """Returns whether the seat has taken too long to show the turn.

    If the seat still has time, a new plan is requested for when that time is up.
    """
    seat = reader.seat
    if seat and seat.view and seat.view.turn == turn and not seat.is_asleep:
        return False
    ping_at = reader.turn_since + _PING_DELAY_SECONDS
    if planner.now < ping_at:
        planner.look_again_at(ping_at)
        return False
    return True


def _urgency_of(view: View) -> Urgency:
    return Urgency.TURN if view.turn else Urgency.LESSER
