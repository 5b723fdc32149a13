"""The plan is a plain function, so these need no event loop and no Discord."""

import math
from dataclasses import replace

import pytest

from bot.chat.live.plan import plan
from bot.chat.live.scene import Ping, View
from bot.chat.live.sent import PUBLIC, Leftover, Message, Reader, Retry, Sent
from bot.chat.live.wanted import Wanted
from bot.chat.reply import Reply
from bot.chat.routes.budget import (
    Budget,
    Budgets,
    FollowUps,
    Limit,
    Limits,
    RateLimitHeaders,
    Token,
)
from bot.store.matches import Posting

NOW, ANN = 10_000, 1
TURN = Ping("turn", "{mentions}, it is your turn.", None)
SEAT = View(Reply, unasked=True, asleep=Reply(text="Asleep"))
TABLE = View(Reply, unasked=True, shows_play=True)


class Scene:
    """A table and one seat, both true. Each case changes something."""

    def __init__(self):
        self.budgets = Budgets(Limits())
        self.token = Token(ANN, NOW + 800, Budget(self.budgets.limits.token))
        self.seat = Message(2, NOW - 60, True, self.token, SEAT, Reply(), written_at=NOW - 10)
        self.table = Message(1, NOW - 60, view=TABLE, shown=Reply(), written_at=NOW - 1)
        self.reader = Reader(ANN, self.seat, self.token, has_had_seat=True)
        self.sent = Sent(public=self.table, readers={ANN: self.reader})
        self.wanted = Wanted(TABLE, {ANN: SEAT})

    def plan(self):
        return plan(self.wanted, self.sent, self.budgets, NOW)


def seat_changes(s):
    s.wanted.private[ANN] = replace(SEAT, moment=1)


def their_turn(s):
    s.wanted.private[ANN] = replace(SEAT, moment=1, turn=TURN)
    s.reader.turn_since = NOW


def three_seconds_ago(s):
    s.reader.turn_since = NOW - 3


def time_runs_out(s):
    s.wanted.private[ANN] = s.seat.view = replace(SEAT, turn=TURN, is_time_short=True)


def table_changes(s):
    s.wanted.public = replace(TABLE, moment=1)


def table_changes_a_little(s):
    s.wanted.public = replace(TABLE, lag=5)


def chat(s):
    s.sent.screen.posted(3)


def modal_is_open(s):
    s.sent.screen.modal_opened(ANN, s.seat.id)


def modal_of_that_seat_is_open(s):
    s.sent.screen.modal_opened(ANN, 0)


def token_is_nearly_spent(s):
    for _ in range(3):
        s.token.budget.spend(NOW)


def token_is_about_to_end(s):
    s.token.ends_at = NOW + 30


def token_has_ended(s):
    s.token.ends_at = NOW


def no_follow_ups(s):
    s.budgets.follow_ups.spend(NOW)
    s.budgets.follow_ups.refused(NOW, 30, was_too_fast=True)


def table_is_old(s):
    s.table.posted_at = NOW - 56 * 60


def new_page(s):
    s.wanted.page = 1


def may_not_post(s):
    s.budgets.post.refused_until = NOW + 30


def post_may_have_arrived(s):
    s.sent.unconfirmed.append(Posting(PUBLIC, 1))


def write_is_under_way(s):
    s.sent.under_way.add(ANN)


def write_has_failed(s):
    s.sent.retries[ANN] = Retry(NOW + 8, 4)


def ping_is_outdated(s):
    s.sent.pings[Message(5, NOW)] = ("an earlier turn",)


def seat_was_replaced(s):
    s.sent.leftovers.append(Leftover(Message(0, NOW, True, s.token)))


CASES = [
    ([], ""),
    ([seat_changes], "EditSeat"),
    ([seat_changes, chat], "EditSeat"),
    ([seat_changes, token_is_nearly_spent], ""),
    ([seat_changes, write_has_failed], ""),
    ([their_turn, token_is_nearly_spent], "EditSeat"),
    ([their_turn, write_has_failed], "EditSeat"),
    ([their_turn, write_is_under_way], ""),
    ([their_turn, three_seconds_ago, write_is_under_way], "PostPings"),
    ([table_changes, their_turn], "EditSeat EditPublic"),
    ([their_turn, chat], "SendSeat"),
    ([their_turn, chat, modal_is_open], "EditSeat"),
    ([seat_was_replaced, modal_of_that_seat_is_open], ""),
    ([their_turn, chat, no_follow_ups], "EditSeat"),
    ([their_turn, token_has_ended], "PostPings"),
    ([time_runs_out], "PostPings"),
    ([token_is_about_to_end], "EditSeat"),
    ([table_changes_a_little], ""),
    ([table_is_old], "PostPublic"),
    ([new_page], "PostPublic"),
    ([new_page, post_may_have_arrived], "Find"),
    ([table_is_old, table_changes, may_not_post, token_has_ended], "EditPublic"),
    ([ping_is_outdated], "Remove"),
    ([seat_was_replaced], "Remove"),
]


@pytest.mark.parametrize(
    ("changes", "writes"), CASES, ids=[" ".join(c.__name__ for c in each) for each, _ in CASES]
)
def test_the_writes(changes, writes):
    scene = Scene()
    for change in changes:
        change(scene)
    assert [type(write).__name__ for write in scene.plan().writes] == writes.split()


def test_it_says_when_to_look_again():
    scene = Scene()
    assert scene.plan().look_again_at == scene.token.ends_at - 60
    table_changes_a_little(scene)
    assert (scene.plan().look_again_at, scene.plan().is_waiting) == (NOW + 4, True)


def test_one_answers_headers_teach_every_budget_of_its_kind():
    limit = Limit(5, 2)
    one, other = Budget(limit), Budget(limit)
    one.spend(0)
    one.learn(RateLimitHeaders(limit=2, remaining=1, reset_after=4), 0, may_free=True)
    for _ in range(2):
        assert other.wait(10) == 0
        other.spend(10)
    assert other.wait(11) == 3


def test_follow_ups_go_past_the_guess_one_at_a_time_until_one_is_refused():
    follow_ups = FollowUps()
    for _ in range(40):
        assert follow_ups.wait(0) == 0
        follow_ups.spend(0)
        follow_ups.answered(0, was_taken=True)
    follow_ups.spend(1)
    assert 0 < follow_ups.wait(1) < math.inf
    follow_ups.refused(1, retry_after=59, was_too_fast=True)
    follow_ups.answered(1, was_taken=False)
    assert follow_ups.wait(1) == 60
    for _ in range(40):
        assert follow_ups.wait(100) == 0
        follow_ups.spend(100)
        follow_ups.answered(100, was_taken=True)
    assert follow_ups.wait(100) == 61
    assert not follow_ups.may_be_refused(3000) and follow_ups.may_be_refused(3601)
