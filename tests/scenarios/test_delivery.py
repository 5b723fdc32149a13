"""Results reach their players while Discord fails."""

import asyncio
import signal
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.records import count, query
from tests.support.standin import CHANNEL, uid
from tests.support.waiting import until

DATABASE = Path("poker.db")


def times(limit, trouble, when):
    """Trouble for the first so many requests that fit."""
    hits = []

    def decide(method, path, body, files):
        if when(method, path, body) and len(hits) < limit:
            hits.append(path)
            return trouble
        return None

    decide.hits = hits
    return decide


def first_response(method, path, body):
    return path.endswith("/callback")


def channel(method, path, body):
    return path.startswith("channels/")


async def deferred(host, asking):
    """Holds the database's lock until the bot has deferred."""
    before = len(host.requests)
    with closing(sqlite3.connect(DATABASE, isolation_level=None)) as other_program:
        other_program.execute("BEGIN EXCLUSIVE")
        asked = asyncio.create_task(asking)
        await until(lambda: any(first_response(*request) for request in host.requests[before:]))
    return await asked


async def duel(host):
    table = await host.press(await host.slash("duel", opponent=2), "Accept", 2)
    return table, [await host.press(table, "My hand", who) for who in (1, 2)]


async def test_a_showdown_appears_where_the_bot_cannot_view_the_channel(host):
    await host.run()
    host.trouble = times(99, (403, 50001), channel)
    table, hands = await duel(host)
    for hand in hands:
        await host.press(hand, "Draw", hand.who)
    await until(lambda: "Head to head" in host.latest(table).text)
    assert not host.trouble.hits


async def test_an_archived_thread_is_given_up_on_and_the_duel_is_cleared_away(host):
    await host.run()
    await duel(host)
    await host.stop()
    host.trouble = times(99, (400, 50083), channel)
    await host.run()
    await asyncio.sleep(590)
    host.trouble.hits.clear()
    await until(lambda: not count(DATABASE, "matches"), every=1)
    assert (count(DATABASE, "hands"), count(DATABASE, "duels")) == (2, 0)
    assert len(host.trouble.hits) == 1 and "Traceback" not in host.logged


async def test_where_uploads_are_refused_the_text_goes_alone(host):
    await host.run()
    host.trouble = lambda method, path, body, files: (400, 400001) if files else None
    hands = [
        await host.slash("poker", card="7"),
        await deferred(host, host.slash("poker", card="7")),
        await host.press(await host.slash("draw"), "Draw"),
    ]
    for hand in hands:
        assert "House: " in hand.text and not hand.files and "attachment:" not in str(hand.data)


@pytest.mark.parametrize("trouble", ["drop", "lose"])
async def test_a_connection_that_drops_once_costs_nothing(host, trouble):
    await host.run()
    host.trouble = times(1, trouble, first_response)
    hand = await host.slash("poker", card="7")
    host.trouble = times(1, trouble, lambda method, path, body: method == "PATCH")
    late = await deferred(host, host.slash("poker", card="7"))
    table = await host.slash("draw")
    host.trouble = times(1, trouble, first_response)
    await host.press(table, "Draw")
    await host.stop()
    assert ["House: " in host.latest(reply).text for reply in (hand, late)] == [True, True]
    assert (
        "Coach" in host.latest(table).text and len(host.messages) == count(DATABASE, "hands") == 3
    )


async def test_an_apology_never_replaces_a_hand_that_may_have_been_shown(host):
    await host.run()
    host.trouble = times(99, "lose", lambda method, path, body: method == "PATCH")
    hand = await deferred(host, host.slash("poker", card="7"))
    await until(lambda: hand.followups)
    assert "House: " in host.latest(hand).text
    assert hand.followups[0].private and "again" not in hand.followups[0].text


async def test_a_placeholder_that_could_not_be_filled_makes_way_for_a_private_apology(host):
    await host.run()
    host.trouble = times(99, "drop", lambda method, path, body: method == "PATCH")
    apology = await deferred(host, host.slash("poker", card="7"))
    assert apology.private and list(host.messages.values()) == [apology]


async def test_a_defer_whose_answer_is_lost_still_leads_to_the_result(host):
    await host.run()
    host.trouble = times(1, "lose", first_response)
    hand = await deferred(host, host.slash("poker", card="7"))
    assert hand.kind == 5 and "House: " in hand.text


async def test_a_refusal_after_a_public_defer_is_private(host):
    await host.run()
    await host.slash("duel", opponent=2)
    refused = await deferred(host, host.slash("duel", opponent=3))
    assert refused.kind == 5 and refused.private and "already" in refused.text
    assert [message.private for message in host.messages.values()] == [False, True]


async def test_a_quiet_server_sees_no_public_placeholder(host):
    await host.run()
    await host.slash("setup", admin=True, quiet=True)
    hand = await deferred(host, host.slash("poker", card="7"))
    assert hand.kind == 5 and hand.private and "House: " in hand.text
    assert not any(method == "DELETE" for method, _, _ in host.requests)


async def test_a_game_played_together_keeps_its_public_placeholder_in_a_quiet_server(host):
    await host.run()
    await host.slash("setup", admin=True, quiet=True)
    challenge = await deferred(host, host.slash("duel"))
    assert challenge.kind == 5 and not challenge.private
    assert not any(method == "DELETE" for method, _, _ in host.requests)


async def test_a_deferred_challenge_pings_with_a_new_message(host):
    await host.run()
    challenge = await deferred(host, host.slash("duel", opponent=2))
    [(method, _, body)] = [r for r in host.requests if f"<@{uid(2)}>" in str(r[2])]
    assert method == "POST" and body["allowed_mentions"]["users"] == [uid(2)]
    assert list(host.messages) == [challenge.message_id]
    assert "The duel is on" in (await host.press(challenge, "Accept", 2)).text


async def test_a_public_message_left_stale_by_kill_9_is_right_at_start(host):
    await host.run()
    table, hands = await duel(host)
    host.trouble = times(99, "drop", lambda method, path, body: method == "PATCH")
    await host.press(hands[0], "Draw")
    await host.stop(signal.SIGKILL)
    assert "stood pat" not in host.latest(table).text
    host.trouble = lambda *_: None
    await host.run()
    await until(lambda: "stood pat" in host.latest(table).text, 5)


async def test_an_update_is_tried_again_when_discord_comes_back(host):
    await host.run()
    table, hands = await duel(host)
    host.trouble = times(99, "drop", lambda method, path, body: method == "PATCH")
    await host.press(hands[0], "Draw")
    await until(lambda: "did not take" in host.logged)
    host.trouble = lambda *_: None
    await until(lambda: "stood pat" in host.latest(table).text, 10)


async def test_a_challenge_that_was_never_sent_is_posted_by_the_next_try(host):
    await host.run()
    host.trouble = times(99, (404, 10062), first_response)
    with pytest.raises(TimeoutError):
        await host.slash("duel", opponent=2, wait=0.5)
    host.trouble = lambda *_: None
    again = await host.slash("duel", opponent=2)
    assert not again.private and f"<@{uid(2)}>" in again.text and count(DATABASE, "duels") == 1


async def test_an_interaction_answered_by_another_copy_says_so(host):
    await host.run()
    host.trouble = times(99, (400, 40060), first_response)
    with pytest.raises(TimeoutError):
        await host.slash("odds", wait=0.5)
    await until(lambda: "second copy" in host.logged)
    assert len(host.trouble.hits) == 1


async def test_a_channel_that_is_only_busy_is_not_taken_for_a_closed_one(host):
    await host.run()
    await asyncio.gather(*(host.slash("duel", who) for who in range(1, 7)))
    await host.stop()
    await host.run()
    await until(lambda: sum(channel(*request) for request in host.requests) >= 5)
    answer = await host.slash("setup", admin=True, results=CHANNEL, wait=20)
    assert f"go to <#{CHANNEL}>" in answer.text and not host.limited


async def test_channel_writes_go_on_after_a_long_global_rate_limit(host):
    await host.run()
    host.limit_all(11)
    for _ in "12":
        assert "go to" in (await host.slash("setup", admin=True, results=CHANNEL, wait=20)).text


async def test_a_public_follow_up_whose_answer_is_lost_is_found_and_not_sent_again(host):
    await host.run()
    host.trouble = times(1, "lose", lambda method, path, _: (method, path[:3]) == ("POST", "web"))
    challenge = await deferred(host, host.slash("duel", opponent=2))
    await until(lambda: query(DATABASE, "SELECT message_id FROM matches") != [(None,)])
    assert host.trouble.hits and list(host.messages) == [challenge.message_id]
    assert query(DATABASE, "SELECT message_id FROM matches") == [(challenge.message_id,)]


async def test_a_channel_message_whose_answer_is_lost_is_not_sent_again(host):
    await host.run()
    host.trouble = times(1, "lose", channel)
    await host.slash("setup", admin=True, results=CHANNEL)
    assert sum("will be posted here" in each.text for each in host.messages.values()) == 1
