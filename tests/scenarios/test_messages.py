"""Messages as time, chat and permissions leave them."""

import asyncio
from dataclasses import replace

import pytest

from tests.scenarios.steps import private, public, sleep_until, start, timeouts
from tests.support.crowd import Crowd
from tests.support.host.simulated import DATABASE
from tests.support.player import Player, label
from tests.support.records import count, query
from tests.support.standin import CHANNEL, uid
from tests.support.waiting import until


@pytest.fixture(autouse=True)
async def running(host):
    await host.run()
    await host.join()


async def test_a_series_in_an_archived_thread_opens_it_with_a_new_post(host):
    post = await host.slash("tournament", 99, admin=True, day="friday", time="8pm", weekly=True)
    await host.press(post, "Enter")
    host.archived.add(CHANNEL)
    await sleep_until(host, query(DATABASE, "SELECT starts_at FROM holdem_events")[0][0] - 60)
    assert not host.archived and label(public(host)[-1], "Check in")
    assert not label(host.latest(post), "Enter")


async def test_a_seat_that_outwaits_its_token_says_so_and_its_player_is_pinged(host):
    lobby = await host.slash("holdem")
    await host.press(lobby, "Join", 2)
    await host.press(lobby, "Join", 3)
    await asyncio.sleep(16 * 60)
    assert "Press **My seat**" in private(host, 2)[-1].text
    await host.press(host.latest(lobby), "Start")
    await asyncio.sleep(5)
    for who in (2, 3):
        [ping] = [message for message in public(host) if f"<@{uid(who)}>" in message.text]
        assert "Hand 1" in (await host.press(ping, "My seat", who)).text
    await asyncio.sleep(5)
    assert not any("play is on" in message.text for message in public(host))


async def test_chat_and_a_ping_do_not_take_the_seat_from_under_an_open_modal(host):
    crowd = await start(host, 3, clock=45)
    who = crowd.to_act
    modal = await host.press(crowd.seats[who], "Raise…", who)
    await host.say(200)
    await asyncio.sleep(35)
    await host.submit(modal, "75", who)
    assert "75" in query(DATABASE, "SELECT moves FROM holdem_hands")[0][0] and not timeouts()


async def test_a_submit_from_a_seat_that_has_been_replaced_works(host):
    host.modals_die = False
    crowd = await start(host, 3)
    who = crowd.to_act
    modal = await host.press(crowd.seats[who], "Raise…", who)
    await host.slash("holdem", who)
    await asyncio.sleep(3)
    await host.submit(modal, "75", who)
    await asyncio.sleep(3)
    [seat] = private(host, who)
    assert "You raised to 75" in seat.text


@pytest.mark.parametrize("is_submitted", [True, False])
async def test_a_modal_outlives_my_seat_on_a_second_device_until_the_turn_ends(host, is_submitted):
    crowd = await start(host, 3)
    who = crowd.to_act
    modal = await host.press(crowd.seats[who], "Raise…", who)
    second_seat = await host.press(public(host)[-1], "My seat", who)
    await asyncio.sleep(3)
    if is_submitted:
        await host.submit(modal, "75", who)
    else:
        await host.press(second_seat, "Fold", who)
    await asyncio.sleep(3)
    [seat] = private(host, who)
    assert ("You raised to 75" if is_submitted else "You folded") in seat.text


async def test_a_turn_that_chat_buries_comes_down_soon(host):
    crowd = await start(host, 3)
    await host.say(200)
    await until(lambda: host.screen(crowd.to_act)[-1].text.startswith("Your turn"), 4)


async def test_results_are_a_post_of_their_own_and_no_follow_up(host):
    crowd = await start(host, 2)
    crowd.chat(every=2)
    crowd.play()
    await until(lambda: crowd.is_over, 200)
    await crowd.stop()
    posts = [
        path
        for method, path, body in host.requests
        if " over after " in str(body) and method == "POST"
    ]
    assert posts == [f"channels/{CHANNEL}/messages"]


async def test_setting_up_a_series_names_each_permission_that_is_missing(host):
    host.permissions.update(embed_links=False, send_messages=False)
    refusal = await host.slash("tournament", 99, admin=True, day="friday", time="8pm", weekly=True)
    assert "Send Messages" in refusal.text and "Embed Links" in refusal.text
    assert count(DATABASE, "holdem_events") == 0


async def checked(host):
    settings = await host.slash("setup", 99, admin=True)
    report = await host.press(settings, "Check this channel", 99, admin=True)
    await until(lambda: "Checking" not in host.latest(report).text, 60)
    assert [message.message_id for message in host.screen(99)] == [
        settings.message_id,
        report.message_id,
    ]
    return host.latest(report).text


async def test_a_check_of_the_channel_cleans_up_and_tells_the_round_trip_and_limits(host):
    host.delay, host.limits = 0.2, host.limits | {"token": (2, 4), "channel": (2, 8)}
    report = await checked(host)
    assert "ready for play" in report and "❌" not in report
    assert "Limit for posts: 2 in 8 s" in report and "Limit for a seat: 2 in 4 s" in report
    assert "Round trip: 200 ms" in report and "Limit for posts: 2 in 8 s" in host.logged
    assert not any(token in host.logged for token in host.replies)


@pytest.mark.parametrize(
    ("lost", "name", "step"),
    [
        ("embed_links", "Embed Links", "Its picture"),
        ("attach_files", "Attach Files", "Its picture"),
        ("send_messages", "Send Messages", "A post"),
        ("read_message_history", "Read Message History", "Its picture"),
    ],
)
async def test_a_check_of_the_channel_says_what_is_missing(host, lost, name, step):
    host.permissions.update(**{lost: False})
    report = await checked(host)
    assert f"❌ Give me {name}" in report and f"❌ {step}" in report
    assert "✅ A private message" in report


async def test_only_a_manager_can_check_the_channel(host):
    settings = await host.slash("setup", 99, admin=True)
    assert "Manage Server" in (await host.press(settings, "Check this channel", 99)).text


async def test_a_button_that_the_bot_does_not_know_gets_one_private_answer(host):
    hand = await host.slash("poker", card="7")
    hand.controls[0]["custom_id"] = "holdem-again:1"
    answer = await host.press(hand, "Play again")
    assert answer.private and "`/help`" in answer.text and not answer.followups


async def test_a_question_about_someone_who_withdrew_never_falls_on_the_next_to_enter(host):
    post = await host.slash("tournament", 99, admin=True)
    await Crowd(host).press_all(post, "Enter", (1, 2))
    panel = await host.press(post, "More…", 99, admin=True)
    menu = await host.press(panel, "Remove…", 99, admin=True)
    question = await host.choose(menu, "Player2x", 99, admin=True)
    await host.press(post, "Withdraw", 2)
    await host.press(post, "Enter", 3)
    await host.press(question, "Yes", 99, admin=True)
    await asyncio.sleep(10)
    assert "Player3x" in host.latest(post).text


async def test_a_press_on_old_results_does_not_post_them_again(host):
    host.delay, crowd = 0.15, await start(host, 4)
    crowd.play()
    await until(lambda: crowd.is_over, 600, every=1)
    await crowd.stop()
    await asyncio.sleep(600)  # until Discord has forgotten its nonce
    assert "**1st**" in (await host.press(crowd.public, "Everyone", 9)).text
    await asyncio.sleep(10)
    assert sum(" over after " in message.text for message in public(host)) == 1


async def test_a_press_by_a_player_who_ended_away_does_not_post_the_results_again(host):
    crowd = await start(host, 4)
    absent = crowd.to_act
    await until(lambda: " · away" in crowd.public.text, 600, every=1)
    table = replace(crowd.public)
    await Player(host, 99, is_manager=True).use(crowd.public, "More…", "End game", "Yes")
    await asyncio.sleep(600)
    await host.press(table, "More…", absent)
    await asyncio.sleep(10)
    assert sum(" over after " in message.text for message in public(host)) == 1
