"""Wrong clocks and long outages. It is Monday noon, and the night is on Friday at 20:00."""

import asyncio
from datetime import UTC, datetime

import pytest

from tests.scenarios.steps import public, sleep_until
from tests.scenarios.test_league import (
    DAY,
    FRIDAY,
    HOUR,
    OTHER,
    ROLE,
    WEEK,
    Boss,
    listed,
    night,
    pings,
)
from tests.support.crowd import Crowd
from tests.support.host.simulated import A_MONDAY, DATABASE
from tests.support.player import label
from tests.support.records import count, dump, query
from tests.support.standin import CHANNEL, uid

MONTH = 30 * DAY


@pytest.fixture
async def boss(host):
    await host.run()
    await host.join()
    await host.join(channel=OTHER)
    host.mentionable.add(ROLE)
    return Boss(host)


@pytest.fixture
async def league(host, boss):
    post = await boss.slash(day="every friday 8pm", role=ROLE)
    await host.press(post, "Enter", 1)


@pytest.fixture(params=["while it runs", "between starts"])
def set_clock(host, request):
    async def set_clock(error):
        if request.param == "between starts":
            await host.stop()
        host.clock.jump(error - host.clock.error)
        if request.param == "between starts":
            await host.run()
        await asyncio.sleep(60)

    return set_clock


async def wrong_for_an_hour(set_clock, error=MONTH):
    await set_clock(error)
    await asyncio.sleep(HOUR)
    await set_clock(0)


def open_post(host):
    [post] = [each for each in public(host) if label(each, "Withdraw")]
    return post


def said_to_be_off(host, start):
    texts = [each.text for each in public(host) if f"<t:{start}:" in each.text]
    return [text for text in texts if " off" in text]


def results(host):
    [text] = [each.text for each in public(host) if each.text.startswith("Tournament over")]
    return text


async def play_some_hands(host, hands):
    await sleep_until(host, night() - 60)
    crowd = Crowd(host, think=(1, 2), style=lambda _: ("Check", "Call"))
    await crowd.press_all(open_post(host), "Check in", [1, 2, 3])
    crowd.play()
    while len(crowd.hands) < hands:
        await asyncio.sleep(5)
    await crowd.stop()
    return crowd


async def test_a_league_returns_to_its_night_with_its_entries(host, league, set_clock):
    await set_clock(MONTH)
    assert night() == FRIDAY + 4 * WEEK and len(said_to_be_off(host, FRIDAY)) == 2
    await asyncio.sleep(HOUR)
    await set_clock(0)
    assert listed(host) == [night()] == [FRIDAY] and "Player1x" in open_post(host).text
    assert not said_to_be_off(host, FRIDAY)
    [(text, whom)] = [each for each in pings(host) if "Entries are kept" in each[0]]
    assert "is on again" in text and whom == [uid(1)]


async def test_the_role_is_reminded_on_the_real_day_and_not_before(host, league, set_clock):
    await wrong_for_an_hour(set_clock)
    assert [ROLE] not in [whom for _, whom in pings(host)]
    await sleep_until(host, FRIDAY - HOUR)
    assert [whom for _, whom in pings(host)].count([ROLE]) == 1


async def test_every_week_has_its_night_and_the_one_opened_early_keeps_its_entries(
    host, league, set_clock
):
    await set_clock(MONTH)
    await host.press(open_post(host), "Enter", 2)
    await set_clock(0)
    for week in range(4):
        assert night() == FRIDAY + week * WEEK
        await sleep_until(host, night() + HOUR)
    assert night() == FRIDAY + 4 * WEEK and "Player2x" in open_post(host).text
    assert not said_to_be_off(host, night()) and count(DATABASE, "shelved_nights") == 0


async def test_a_clock_that_is_behind_changes_no_night(host, league, set_clock):
    await sleep_until(host, FRIDAY + WEEK + DAY)
    await host.press(open_post(host), "Enter", 2)
    await asyncio.sleep(10)
    before = [each.text for each in public(host)]
    await wrong_for_an_hour(set_clock, -MONTH)
    assert listed(host) == [night()] == [FRIDAY + 2 * WEEK]
    assert [each.text for each in public(host)] == before


async def test_a_clock_that_is_behind_brings_back_no_night_that_was_really_missed(
    host, league, set_clock
):
    await host.stop()
    await sleep_until(host, FRIDAY + 2 * WEEK + DAY)
    await host.run()
    await asyncio.sleep(60)
    assert str(uid(1)) not in dump(DATABASE)
    before = [each.text for each in public(host)]
    await wrong_for_an_hour(set_clock, -MONTH)
    assert night() == FRIDAY + 3 * WEEK and [each.text for each in public(host)] == before


async def test_a_new_schedule_replaces_a_shelved_night(host, boss, league, set_clock):
    await set_clock(MONTH)
    await boss.manage("Change league", "Day and time", "2027-03-06 20:00", "Yes")
    chosen = night()
    await set_clock(0)
    assert night() == chosen


@pytest.mark.parametrize("error", [MONTH, -MONTH])
@pytest.mark.parametrize(
    ("steps", "start"),
    [
        (("Skip this night", "Yes"), FRIDAY + WEEK),
        (("Move this night", "wednesday 8pm", "Yes"), FRIDAY - 2 * DAY),
        (("Move this night", "2027-01-18 20:00", "Yes"), FRIDAY + 10 * DAY),
    ],
)
async def test_a_skip_or_a_move_outlasts_a_wrong_clock(
    host, boss, league, set_clock, error, steps, start
):
    await boss.manage(*steps)
    await wrong_for_an_hour(set_clock, error)
    assert night() == start


async def test_a_night_in_another_channel_still_gives_way_to_an_earlier_one(
    host, boss, league, set_clock
):
    await set_clock(MONTH)
    await boss.manage("Change league", "Channel", OTHER)
    await set_clock(0)
    assert night() == FRIDAY and any("Player1x" in each.text for each in host.screen(None, OTHER))


async def test_a_shelved_night_follows_a_new_time_zone(host, boss, league, set_clock):
    await set_clock(MONTH)
    await boss.slash("setup", timezone="New York")
    await set_clock(0)
    assert night() == FRIDAY + 5 * HOUR


async def test_a_one_off_tournament_is_on_again_with_its_terms_and_entries(host, boss, set_clock):
    post = await boss.slash(day="friday 8pm", name_="Cup", chips=2000, computers=2)
    await host.press(post, "Enter", 1)
    await wrong_for_an_hour(set_clock)
    text = open_post(host).text
    assert text.startswith("Cup") and "2,000 chips" in text and "3 of 90" in text
    assert "Player1x" in text and night() == FRIDAY and not said_to_be_off(host, FRIDAY)


async def test_a_one_off_does_not_come_back_where_another_has_been_opened(host, boss, set_clock):
    await boss.slash(day="friday 8pm")
    await set_clock(MONTH)
    await boss.slash(day="saturday 8pm")
    await set_clock(0)
    assert night() == FRIDAY + 4 * WEEK + DAY


async def test_a_night_that_ends_while_the_clock_is_ahead_is_followed_by_next_weeks(host, league):
    await play_some_hands(host, 1)
    host.clock.jump(MONTH)
    await asyncio.sleep(HOUR)
    assert night() > FRIDAY + MONTH
    host.clock.jump(-MONTH)
    await asyncio.sleep(60)
    assert night() == FRIDAY + WEEK


async def test_a_night_that_is_being_played_goes_on_when_the_clock_jumps_four_weeks(host, league):
    crowd = await play_some_hands(host, 1)
    crowd.play()
    host.clock.jump(4 * WEEK)
    await asyncio.sleep(180)
    await crowd.stop()
    assert query(DATABASE, "SELECT stage FROM holdem_events") == [("playing",)]


async def test_a_miss_that_could_not_be_announced_is_kept_until_a_later_night(host, league):
    await host.press(open_post(host), "Enter", 7)
    await host.stop()
    await sleep_until(host, FRIDAY + DAY)
    blocked_by_automod = (400, 200000)
    host.trouble = lambda method, path, body, _: (
        blocked_by_automod if "is off" in str(body) else None
    )
    await host.run()
    await host.join()
    await asyncio.sleep(2 * HOUR)
    assert night() == FRIDAY + WEEK and str(uid(7)) in dump(DATABASE)
    await play_some_hands(host, 1)
    await asyncio.sleep(HOUR)
    assert str(uid(7)) not in dump(DATABASE)


@pytest.mark.parametrize(("back_at", "latest_start"), [(-20 * 60, 0), (30 * 60, 50 * 60)])
async def test_a_night_cut_off_for_three_weeks_makes_way_for_that_evenings(
    host, league, back_at, latest_start
):
    await play_some_hands(host, 3)
    await host.stop()
    evening = FRIDAY + 3 * WEEK
    await sleep_until(host, evening + back_at)
    await host.run()
    await asyncio.sleep(9 * 60)
    assert max(evening, host.now()) <= night() <= evening + latest_start
    assert count(DATABASE, "season_totals") == 0
    await play_some_hands(host, 1)


async def test_an_unfinished_night_counts_only_once_a_manager_says_so(host, boss, league):
    await play_some_hands(host, 7)
    await asyncio.sleep(HOUR)
    assert "only if a manager makes it count" in results(host)
    assert "No tournament has ended" in (await boss.slash("season")).text
    panel = await boss.use(await boss.slash("season"), "Manage")
    [choice] = [
        option["label"]
        for menu in panel.controls
        for option in menu.get("options", ())
        if "count it by chips" in option["label"]
    ]
    await boss.use(panel, choice)
    standings = await boss.slash("season")
    assert "17 points · 1 night · 1 win" in standings.text
    assert "Type `/season`" in (await boss.slash("leaderboard", by="holdem")).text
    assert "now counts by chips" in (await boss.use(standings, "Changes")).text
    assert query(DATABASE, "SELECT sum(events) FROM holdem_totals") == [(3,)]


async def test_a_night_in_which_too_little_was_played_cannot_be_made_to_count(host, boss, league):
    await play_some_hands(host, 2)
    await asyncio.sleep(HOUR)
    assert "earn no points" in results(host)
    panel = await boss.use(await boss.slash("season"), "Manage")
    assert "by chips" not in str(panel.controls)


def weekly_posts(host):
    return [each.text for each in host.screen(None, CHANNEL) if "Last week's" in each.text]


async def play_some_picks(host):
    for _ in range(12):
        await host.slash("poker", 1, card="7")
        await asyncio.sleep(5)


async def test_the_weeks_winners_are_posted_on_the_real_monday(host, boss, set_clock):
    await boss.slash("setup", results=CHANNEL)
    await wrong_for_an_hour(set_clock)
    await play_some_picks(host)
    await sleep_until(host, A_MONDAY + WEEK - DAY)
    assert not weekly_posts(host)
    await sleep_until(host, A_MONDAY + WEEK)
    [text] = weekly_posts(host)
    assert "2027-01-11" in text


async def test_a_clock_that_is_behind_posts_no_week_twice(host, boss, set_clock):
    host.permissions.read_message_history = False  # or the bot would find the first post
    await boss.slash("setup", results=CHANNEL)
    await play_some_picks(host)
    await sleep_until(host, A_MONDAY + WEEK + DAY)
    await wrong_for_an_hour(set_clock, -WEEK)
    assert len(weekly_posts(host)) == 1


async def test_setting_the_clock_back_does_not_post_a_week_that_is_not_over(host, boss, set_clock):
    await boss.slash("setup", results=CHANNEL)
    await play_some_picks(host)
    await set_clock(-HOUR)
    assert not weekly_posts(host)


def puzzles():
    return query(DATABASE, "SELECT user_id, day, positions FROM daily_attempts ORDER BY number")


async def test_a_puzzle_from_a_wrong_day_neither_hides_nor_replaces_todays(host, boss, set_clock):
    await host.slash("daily", 1, wait=60)
    await set_clock(MONTH)
    await host.slash("daily", 2, wait=60)
    await set_clock(0)
    await host.slash("daily", 2, wait=60)
    (_, *first), _, (who, *last) = puzzles()
    assert who == uid(2) and last == first


async def test_a_time_zone_set_while_the_clock_is_ahead_does_not_stop_the_days(
    host, boss, set_clock
):
    await set_clock(MONTH)
    await boss.slash("setup", timezone="Berlin", results=CHANNEL)
    await set_clock(0)
    await play_some_picks(host)
    today = str(datetime.fromtimestamp(host.now(), UTC).date())
    assert query(DATABASE, "SELECT DISTINCT day FROM hands") == [(today,)]
    await sleep_until(host, A_MONDAY + WEEK)
    assert len(weekly_posts(host)) == 1
