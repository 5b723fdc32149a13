"""Play under limits other than those that the bot first guesses."""

import asyncio

from tests.scenarios.steps import public, sleep_until, timeouts
from tests.support.crowd import Crowd, steady
from tests.support.host.simulated import DATABASE
from tests.support.records import query
from tests.support.waiting import until

TIGHT = {"token": (2, 4), "channel": (2, 8)}


async def nine_play(host, turns, chat_every=None, watch=lambda message: None):
    host.delay = 0.15
    await host.run()
    await host.join()
    crowd = Crowd(host, think=(0.5, 1.5), style=steady)
    host.watchers.append(watch)
    await crowd.open(9)
    if chat_every:
        crowd.chat(chat_every)
    crowd.play()
    await until(lambda: len(crowd.waits) >= turns, 400)
    await crowd.stop()
    return crowd


async def test_under_tight_limits_a_turn_does_not_queue_behind_a_lesser_write(host):
    host.limits |= TIGHT
    crowd = await nine_play(host, 60)
    assert sum(wait > 1.5 for wait in crowd.waits) == 0
    assert host.limited.total() <= 1 and timeouts() == 0


async def turns_buried(host):
    """Returns the crowd, and whether each turn was buried under chat when it first appeared."""
    buried = {}

    def watch(seat):
        if seat.text.startswith("Your turn"):
            newest = next(host.newest_first(seat.who, seat.channel))
            turn = seat.controls[0]["custom_id"]
            buried.setdefault(turn, host.age_of(seat.message_id) > 1 and newest.chat)

    crowd = await nine_play(host, 120, chat_every=0.5, watch=watch)
    return crowd, list(buried.values())


async def test_with_ten_times_the_follow_ups_no_turn_stays_buried(host):
    host.limits["follow-up"] = 300, 60
    _, buried = await turns_buried(host)
    assert sum(buried) == 0 and not host.limited


async def test_fewer_follow_ups_than_were_guessed_cost_one_429_and_no_turn(host):
    host.limits["follow-up"] = 10, 60
    crowd, buried = await turns_buried(host)
    assert any(buried)
    assert host.limited == {"follow-up": 1} and timeouts() == 0
    assert max(crowd.waits) < 1.5


async def test_a_night_that_was_posted_a_week_ago_is_played_to_its_end_at_the_bottom(host):
    host.delay, host.limits = 0.15, host.limits | TIGHT | {"follow-up": (12, 60), "old": (1, 60)}
    await host.run()
    await host.join()
    terms = {"day": "sunday", "time": "8pm", "weekly": True, "pace": "quick", "clock": 45}
    post = await host.slash("tournament", 99, admin=True, **terms)
    crowd = Crowd(host, think=(20, 35), style=steady)
    await crowd.press_all(post, "Enter", range(1, 13))
    [(starts_at,)] = query(DATABASE, "SELECT starts_at FROM holdem_events")
    await sleep_until(host, starts_at - 3600)
    crowd.chat(every=20)
    await sleep_until(host, starts_at - 9 * 60)
    check_in = public(host)[-1]
    assert host.age_of(check_in.message_id) < 120 and not host.latest(post).controls
    await crowd.press_all(check_in, "Check in", range(1, 13))

    ages = []

    def watch(message):
        if message.controls:
            ages.append(host.age_of(message.message_id))

    host.watchers.append(watch)
    crowd.play()
    ended = "SELECT 1 FROM holdem_events WHERE stage = 'over'"
    await until(lambda: query(DATABASE, ended), 3 * 3600, every=10)
    await crowd.stop()
    await asyncio.sleep(30)
    assert host.now() > starts_at + 3600 > starts_at + max(ages)
    assert any("wins!" in message.text for message in list(host.screen(None))[-4:])
    assert timeouts() == 0 and host.limited.total() <= 5
