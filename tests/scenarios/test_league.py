"""A league as its host runs it. It is Monday noon, and the night is on Friday at 20:00."""

import asyncio
import re
from dataclasses import replace
from datetime import datetime

import pytest

from bot.games.holdem.commands.pressing import OUT_OF_SIGHT
from tests.scenarios.steps import public, sleep_until
from tests.support.crowd import Crowd
from tests.support.host.simulated import A_MONDAY, DATABASE
from tests.support.player import Player, label
from tests.support.records import count, dump, query
from tests.support.standin import CHANNEL, GUILD, uid

HOUR, DAY, WEEK = 3600, 86400, 7 * 86400
FRIDAY = A_MONDAY + 4 * DAY + 8 * HOUR
OTHER, ROLE, BOSS = CHANNEL + 1, 500000000000000001, 99


class Boss(Player):
    """Is a manager who gives the bot ten seconds to finish after each answer."""

    def __init__(self, host):
        super().__init__(host, BOSS, is_manager=True)

    async def slash(self, command="tournament", **options):
        return await super().slash(command, **options)

    async def manage(self, *steps, **where):
        return await self.use(await self.slash(**where), *steps)

    async def await_answer(self, interaction):
        answer = await interaction
        await asyncio.sleep(10)
        return answer


async def open_league(host, **options):
    """Starts the bot, opens a league on Fridays with one entrant, and returns its manager."""
    await host.run()
    await host.join()
    await host.join(channel=OTHER)
    boss = Boss(host)
    post = await boss.slash(day="every friday 8pm", **options)
    await host.press(post, "Enter", 1)
    return boss


@pytest.fixture
async def boss(host):
    host.mentionable.add(ROLE)
    return await open_league(host, name_="*Felt*", role=ROLE)


def night():
    [(starts_at,)] = query(DATABASE, "SELECT starts_at FROM holdem_events WHERE stage != 'over'")
    return starts_at


def listed(host):
    starts = (each["scheduled_start_time"] for each in host.events.values() if each["status"] < 3)
    return [datetime.fromisoformat(start).timestamp() for start in starts]


def pings(host, channel=CHANNEL):
    """What each message that pings says, and whom it may notify."""
    allowed = ((m, m.data.get("allowed_mentions") or {}) for m in host.screen(None, channel))
    found = ((m.text, a.get("users") or a.get("roles")) for m, a in allowed)
    return [(text, [*map(int, whom)]) for text, whom in found if whom]


async def test_setting_up_sends_the_post_alone_and_lists_the_night(host, boss):
    [post] = public(host)
    assert post.text.startswith(r"\*Felt\*") and listed(host) == [night()] == [FRIDAY]


async def test_the_role_is_reminded_once_three_hours_before(host, boss):
    await sleep_until(host, FRIDAY - 3 * HOUR - 5)
    assert not pings(host)
    await asyncio.sleep(10)
    host.permissions.read_message_history = False  # or the bot would find the first one
    await asyncio.sleep(600)
    await host.stop()
    await host.run()
    await boss.manage("Change league", "Starting chips", "2,000")
    [(text, whom)] = pings(host)
    assert whom == [ROLE] and f"<t:{FRIDAY}:F>" in text


async def test_a_role_that_cannot_be_pinged_is_refused(host, boss):
    host.permissions.mention_everyone = False
    await host.join()
    assert "cannot ping" in (await boss.slash(role=ROLE + 1)).text
    assert "cannot ping" in (await boss.manage("Change league", "Role to remind", ROLE + 1)).text
    assert "do not ping everyone" in (await boss.slash(role=GUILD)).text
    await boss.manage("Change league", "Role to remind", "Remind nobody")
    await sleep_until(host, FRIDAY - HOUR)
    assert not pings(host)


async def test_a_move_keeps_the_day_asks_pings_and_leaves_later_weeks(host, boss):
    asked = await boss.manage("Move this night", "9pm", channel=OTHER)
    assert f"<t:{FRIDAY + HOUR}:F>?" in asked.text and f"next is <t:{FRIDAY + WEEK}" in asked.text
    assert night() == FRIDAY
    await boss.use(asked, "Yes")
    assert listed(host) == [night()] == [FRIDAY + HOUR] and "Player1x" in public(host)[0].text
    await boss.manage("Move this night", "8pm", "Yes", "Move this night", "9pm", "Yes")
    assert [whom for _, whom in pings(host)] == [[uid(1)]] * 3  # each, though two read alike
    await sleep_until(host, FRIDAY + DAY)
    assert "is off: fewer than two" in pings(host)[-1][0]
    assert listed(host) == [night()] == [FRIDAY + WEEK]


async def test_a_skip_tells_those_who_entered_and_its_button_cannot_skip_the_next(host, boss):
    asked = await boss.manage("Skip this night")
    stale = replace(asked)
    assert "Entries (1) are dropped" in asked.text
    await boss.use(asked, "Yes")
    assert pings(host) == [(f"**\\*Felt\\*** of <t:{FRIDAY}:F> is off.\n<@{uid(1)}>", [uid(1)])]
    assert "is over" in (await boss.use(stale, "Yes")).text
    assert listed(host) == [night()] == [FRIDAY + WEEK] and str(uid(1)) not in dump(DATABASE)


async def test_all_is_changed_in_place_for_later_weeks_too_and_entries_are_kept(host, boss):
    menu = await boss.manage("Change league", "Name", "Sharks", "Length", "long", "Computers", "2")
    assert "whole number" in (await boss.use(menu, "Seconds for a turn", "5")).text
    await boss.manage("Change league", "Day and time", "saturday 7pm", "Yes")
    await boss.use(await boss.slash(reentries=2), "Yes")
    saturday = FRIDAY + DAY - HOUR
    for week, entered in enumerate(("3 of 90:** Player1x", "2 of 90")):
        post = next(each for each in reversed(public(host)) if label(each, "Withdraw")).text
        assert post.startswith("Sharks") and entered in post and "2 re-entries" in post
        assert night() == saturday + week * WEEK and f"<t:{night() + 3 * HOUR}:t>" in post
        await sleep_until(host, saturday + DAY)


async def test_an_ambiguous_start_is_offered_as_buttons_that_keep_the_options(host, boss):
    asked = await boss.slash(day="every sunday 8:30", name_="x" * 30, role=ROLE, channel=OTHER)
    assert [each["label"] for each in asked.controls] == [
        "Sun 10 Jan, 8:30 pm",
        "Sun 10 Jan, 8:30 am",
    ]
    assert (await boss.use(asked, "Sun 10 Jan, 8:30 pm", "Yes")).text.startswith("x" * 30)
    assert query(DATABASE, "SELECT at, role_id FROM leagues")[1] == ("20:30:00", ROLE)


async def test_only_a_manager_changes_it(host, boss):
    panel = await boss.slash()
    for button in (
        "Change league",
        "Move this",
        "Skip this",
        "Stop league",
        "Open another",
        "Make it",
    ):
        assert "Manage Events" in (await host.press(panel, button, 2)).text


async def test_it_is_shown_from_any_channel_but_only_to_those_who_can_see_its_own(host, boss):
    shown = await host.slash("tournament", 2, channel=OTHER)
    assert shown.private and "Player1x" in shown.text
    await host.join(only_for=[1])
    await asyncio.sleep(1)
    for button in ("Enter", "More…"):
        assert (await host.press(shown, button, 2)).text == OUT_OF_SIGHT()
    assert "No tournament is planned" in (await host.slash("tournament", 2, channel=OTHER)).text
    assert "You have entered" in (await host.slash("tournament", 1, channel=OTHER)).text
    await boss.manage("Move this night", "9pm", "Yes")
    assert not listed(host)  # which every member would see


async def test_another_can_be_opened_beside_it(host, boss):
    assert label(await boss.manage("Open another here"), "Start")
    assert len(query(DATABASE, "SELECT 1 FROM nights")) == 2 and count(DATABASE, "leagues") == 1


async def test_a_new_channel_gets_the_night_with_its_entries(host, boss):
    await boss.manage("Change league", "Channel", OTHER)
    assert "has moved to another channel" in public(host)[0].text
    assert any("Player1x" in each.text for each in host.screen(None, OTHER)) and night() == FRIDAY
    assert [whom for _, whom in pings(host, OTHER)] == [[uid(1)]] and listed(host) == [FRIDAY]


async def test_with_its_channel_deleted_it_waits_for_another(host, boss):
    await host.delete_channel(CHANNEL)
    await sleep_until(host, FRIDAY + DAY)
    host.requests.clear()
    await asyncio.sleep(2 * WEEK)
    assert not host.requests and not listed(host) and count(DATABASE, "holdem_events") == 0
    assert "has been deleted" in (await boss.slash(channel=OTHER)).text
    await boss.manage("Change league", "Channel", OTHER, channel=OTHER)
    assert night() == FRIDAY + 3 * WEEK and label(host.screen(None, OTHER)[-1], "Enter")


async def test_closed_to_the_bot_it_waits_and_then_goes_on(host, boss):
    host.permissions.send_messages = False
    await host.join()
    await sleep_until(host, FRIDAY + WEEK + DAY)
    assert count(DATABASE, "holdem_events") == 0 and len(public(host)) == 1
    host.permissions.send_messages = True
    await host.join()
    await asyncio.sleep(HOUR + 10)
    assert night() == FRIDAY + 2 * WEEK


@pytest.mark.parametrize("is_running", [True, False])
async def test_it_stops_when_the_bot_is_removed(host, boss, is_running):
    if not is_running:
        await host.stop()
    await host.leave()
    if not is_running:
        await host.run()
    await sleep_until(host, FRIDAY - HOUR)
    assert count(DATABASE, "leagues") == count(DATABASE, "holdem_events") == 0


async def test_stopping_leaves_nothing_planned(host, boss):
    await boss.manage("Stop league", "Yes")
    assert count(DATABASE, "leagues") == count(DATABASE, "matches") == 0 and not listed(host)


@pytest.mark.parametrize(("answer", "leagues"), [("Delete, keep", 1), ("Delete, stop", 0)])
async def test_reset_asks_whether_the_league_stops(host, boss, answer, leagues):
    asked = await boss.slash("reset")
    assert "ends what is being played" in asked.text and "entries go too" in asked.text
    await boss.use(asked, answer)
    assert count(DATABASE, "leagues") == len(listed(host)) == leagues


async def test_a_new_time_zone_keeps_the_local_hour(host, boss):
    assert "keeps its hour" in (await boss.slash("setup", timezone="New York")).text
    assert listed(host) == [night()] == [FRIDAY + 5 * HOUR]


async def test_without_create_events_all_else_works_and_setup_says_what_it_adds(host, boss):
    assert "Create Events" not in (await boss.slash("setup")).text
    host.permissions.create_events = False
    await host.join()
    await boss.manage("Skip this night", "Yes")
    assert night() == FRIDAY + WEEK and "Create Events" in (await boss.slash("setup")).text


async def test_a_listing_whose_answer_is_lost_is_not_made_twice(host, boss):
    lost = iter(["lose"])
    host.trouble = lambda method, path, *_: (
        next(lost, None) if method == "POST" and "sched" in path else None
    )
    await boss.manage("Skip this night", "Yes")
    await asyncio.sleep(60)
    assert listed(host) == [FRIDAY + WEEK] and next(lost, None) is None


@pytest.mark.parametrize(
    "description", ["Enter with /tournament. Tournament 1", "Turnier 1: mit /tournament anmelden"]
)
async def test_a_listing_is_recognised_whatever_its_words(host, boss, description):
    [(event_id, event)] = host.events.items()
    event["description"] = description
    await boss.manage("Move this night", "9pm", "Yes")
    assert list(host.events) == [event_id] and listed(host) == [FRIDAY + HOUR]
    assert host.events[event_id]["description"].splitlines() == [
        "Enter with /tournament. Tournament 1",
        "The league meets every Friday at 20:00, UTC time.",
    ]


async def test_a_scheduled_event_that_a_member_made_is_left_alone(host, boss):
    [listing] = host.events.values()
    members_copy = listing | {"id": "7", "creator_id": str(uid(1))}
    host.events["7"] = dict(members_copy)
    await boss.manage("Stop league", "Yes")
    assert list(host.events.values()) == [members_copy]


async def test_a_nights_default_name_is_shown_but_never_stored(host, boss):
    await boss.manage("Yes", day="every sunday 8pm", channel=OTHER)
    # The announcement stays in the database for as long as Discord does not answer.
    host.trouble = lambda method, path, *_: "drop" if f"{OTHER}/messages" in path else None
    await boss.manage("Skip this night", "Yes", channel=OTHER)
    assert count(DATABASE, "announcements") == 1 and "Weekly poker" not in dump(DATABASE)
    host.trouble = lambda *_: None
    await asyncio.sleep(600)
    said = [message.text for message in host.screen(None, OTHER)]
    assert any(text.startswith("**Weekly poker night** of <t:") for text in said)


async def test_a_long_night_stays_listed_until_it_is_scored_by_chips(host, boss):
    await boss.use(await boss.slash(pace="quick", clock=600, chips=50_000), "Yes")
    await sleep_until(host, FRIDAY - 60)
    crowd = Crowd(host, think=(20, 30), style=lambda _: ("Check", "Call"))
    await crowd.press_all(
        next(m for m in reversed(public(host)) if label(m, "Withdraw")), "Check in", [1, 2, 3]
    )
    crowd.play()
    await sleep_until(host, FRIDAY + HOUR + 600)
    await crowd.stop()
    [event] = host.events.values()
    assert datetime.fromisoformat(event["scheduled_end_time"]).timestamp() > host.now()
    await boss.use(crowd.public, "More…", "End tournament", "Score by chips")
    assert event["id"] not in [each["id"] for each in host.events.values() if each["status"] < 3]
    assert re.search(r"\*\*1\.\*\* Player\dx · 17 points", (await boss.slash("season")).text)


async def test_90_who_entered_are_all_told_of_a_move(host, boss):
    for who in range(2, 91):
        await host.press(public(host)[0], "Enter", who)
    await boss.manage("Move this night", "9pm", "Yes")
    assert [user for _, whom in pings(host) for user in whom] == [*map(uid, range(1, 91))]


async def test_a_manager_who_cannot_see_its_channel_cannot_change_it(host, boss):
    panel = await boss.slash(channel=OTHER)
    await host.join(only_for=[1])
    await asyncio.sleep(1)
    assert "cannot see" in (await boss.use(panel, "Stop league")).text


async def test_a_question_that_has_gone_stale_changes_nothing(host, boss):
    asked = await boss.manage("Move this night", "monday 1pm")
    await asyncio.sleep(2 * HOUR)
    assert "has passed" in (await boss.use(asked, "Yes")).text and night() == FRIDAY


async def test_it_moves_only_to_a_channel_that_has_room_and_takes_its_posts(host, boss):
    await boss.manage("Yes", day="every sunday 8pm", channel=OTHER)
    await host.delete_channel(OTHER + 1)
    for channel, why in ((OTHER, "has a league already"), (OTHER + 1, "cannot post")):
        assert why in (await boss.manage("Change league", "Channel", channel)).text
