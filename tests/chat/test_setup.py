import discord
import pytest

from bot.poker.hand import Player
from bot.store import jobs
from tests.support.records import NEW_YEAR, assert_totals_match_a_recount, count, give, query
from tests.support.simcord_room.room import Seen

HOUR, DAY = 3600, 24 * 3600
MONDAY = NEW_YEAR + 4 * DAY


@pytest.fixture
def boss(room):
    return room.join("Boss", manager=True)


@pytest.fixture
def results(room):
    return room.server.create_text_channel("results")


def winners(channel):
    return [Seen(message) for message in channel.history() if "Last week" in message.content]


async def test_with_no_options_it_shows_the_defaults_and_stores_nothing(room, boss):
    shown = await boss.slash("setup")
    assert shown.private and all(word in shown.text for word in ("UTC", "not posted", "in public"))
    assert count(room.path, "servers") == 0


async def test_it_needs_manage_server_even_where_the_server_lists_it_for_all(room, ann):
    [command] = [c for c in await room.env.bot.tree.fetch_commands() if c.name == "setup"]
    room.server.set_command_permissions(command, {room.server.default_role: True})
    refused = await ann.slash("setup", quiet=True)
    assert "Manage Server" in refused.text and count(room.path, "servers") == 0
    assert "Manage Server" in (await ann.press_id(refused, "setup-no-results")).text


async def test_a_time_zone_is_suggested_and_read_as_people_type_it(room, boss):
    suggested = await boss.actor.autocomplete(room.channel, "setup", "timezone", "new y")
    assert [choice["value"] for choice in suggested] == ["America/New_York"]
    assert len(await boss.actor.autocomplete(room.channel, "setup", "timezone", "")) == 25
    for typed in ("america/new_york", " New York "):
        assert "`America/New_York`" in (await boss.slash("setup", timezone=typed)).text
    for typed in ("EST", "UTC+2", "../../etc/passwd", "*x*"):
        assert "choose from the list" in (await boss.slash("setup", timezone=typed)).text
    assert "`UTC`" in (await boss.slash("setup", timezone="utc")).text


async def test_sunday_evening_in_new_york_is_still_that_day_and_that_week(room, ann, boss):
    await ann.slash("poker", card="7")
    await boss.slash("setup", timezone="America/New_York")
    await room.env.advance_time(4 * DAY - HOUR)
    await ann.slash("poker", card="7")
    await room.env.advance_time(HOUR + 300)  # 19:05
    assert "18 scoring hands left" in (await ann.slash("poker", card="7")).text
    board = await ann.slash("leaderboard", period="week")
    assert "Ann" in board.text and f"Resets <t:{MONDAY + 5 * HOUR}:f>" in board.text
    await boss.slash("setup", timezone="Asia/Tokyo")
    await ann.slash("poker", card="7")
    assert query(room.path, "SELECT day FROM hands") == [("2026-01-01",), *[("2026-01-04",)] * 3]
    assert_totals_match_a_recount(room.path)


async def test_in_a_quiet_server_poker_and_draw_answer_privately(room, ann, boss):
    await boss.slash("setup", quiet=True)
    await room.restart()
    hand, table = await ann.slash("poker", card="7"), await ann.slash("draw")
    assert hand.private and table.private and (await ann.press(hand, "Play again")).id == hand.id
    assert not (await room.elsewhere().join("Cy").slash("poker", card="7")).private
    await boss.slash("setup", quiet=False)
    assert not (await ann.slash("poker", card="7")).private


async def test_a_weeks_winners_are_posted_once_across_restarts_with_no_ping(room, boss, results):
    await boss.slash("setup", results=results)
    await boss.slash("setup", timezone="America/New_York")
    await give(room.database, Player(1, room.server.id, "@everyone"), "ww", now=NEW_YEAR, points=7)
    await give(room.database, Player(2, room.server.id, "Bo"), "w", now=MONDAY + HOUR)
    for jump, posts in ((4 * DAY + 4 * HOUR, 0), (4 * DAY + 5 * HOUR, 1), (12 * DAY, 1)):
        with room.clock_jumped(jump):
            await room.env.advance_time(2)
            await room.restart()
            assert len(winners(results)) == posts
    [post] = winners(results)
    assert post.text.endswith(r"**\@everyone** scored the most points in `/poker`: 14.")
    assert query(room.path, "SELECT subject FROM jobs") == [("2026-01-19",)]


async def post_of_the_week(room, results):
    with room.clock_jumped(5 * DAY):
        await room.restart()
    [post] = winners(results)
    return post.text.splitlines()[2:]


async def test_joint_winners_are_given_only_the_score_that_they_share(
    room, ann, bob, boss, results
):
    await boss.slash("setup", results=results)
    await give(room.database, ann.player, "ww", points=600)
    await give(room.database, bob.player, "wwww", points=300)
    [line] = await post_of_the_week(room, results)
    assert line == "**Ann** and **Bob** scored the most points in `/poker`: 1,200."


async def test_results_can_be_stopped(room, ann, boss, results):
    await give(room.database, ann.player, "w", points=1)
    await boss.press(await boss.slash("setup", results=results), "Stop posting results")
    with room.clock_jumped(5 * DAY):
        await room.restart()
    assert not winners(results) and count(room.path, "jobs") == 0


async def test_a_channel_that_the_bot_cannot_post_in_is_refused_at_once(room, boss):
    denied = {room.server.default_role: discord.PermissionOverwrite(send_messages=False)}
    room.env.inject_error("POST", "/channels/*", status=403, code=50013)
    closed = room.server.create_text_channel("closed", overwrites=denied)
    refused = await boss.slash("setup", results=closed, quiet=True)
    assert "cannot post" in refused.text and count(room.path, "servers") == 0


async def test_the_weeks_winners_are_posted_once_after_a_long_silence(room, ann, boss, results):
    await give(room.database, ann.player, "w", points=1)
    await boss.slash("setup", results=results)
    room.env.inject_error("*", "/channels/*", status=503, times=None)
    with room.clock_jumped(5 * DAY), room.retries_at_once():
        for _ in range(20):
            await room.env.advance_time(60)
        assert not winners(results)
        room.env.backend.faults.clear()
        await room.env.advance_time(90)
    assert len(winners(results)) == 1


async def test_winners_posted_just_before_a_crash_are_not_posted_again(
    room, ann, boss, results, errors
):
    await give(room.database, ann.player, "w", points=1)
    await boss.slash("setup", results=results)
    with room.clock_jumped(5 * DAY):
        with pytest.MonkeyPatch.context() as crash:  # before the job has gone
            crash.setattr(jobs, "finish", lambda *_: 1 / 0)
            await room.env.advance_time(2)
            await room.env.advance_time(600)  # by when Discord has forgotten the nonce
        assert errors() and count(room.path, "jobs") == 2
        await room.restart()
    assert len(winners(results)) == 1 == count(room.path, "jobs")


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("India", "Asia/Kolkata · India · 05:30 now"),
        ("UK", "Europe/London · Britain (UK) · 00:00 now"),
        ("Germany", "Europe/Berlin · Germany · 01:00 now"),
        ("Bogotá", "America/Bogota · Colombia · 19:00 now"),
    ],
)
async def test_a_country_or_an_accented_city_finds_its_zone(room, boss, typed, first):
    suggested = await boss.actor.autocomplete(room.channel, "setup", "timezone", typed)
    assert suggested[0]["name"] == first
    for sent in (typed, first):
        assert f"`{suggested[0]['value']}`" in (await boss.slash("setup", timezone=sent)).text


async def test_a_country_with_several_zones_lists_them_and_must_be_chosen_from(room, boss):
    suggested = await boss.actor.autocomplete(room.channel, "setup", "timezone", "Brazil")
    assert {"America/Sao_Paulo", "America/Manaus"} < {choice["value"] for choice in suggested}
    assert "several time zones" in (await boss.slash("setup", timezone="Brazil")).text


@pytest.mark.parametrize(
    ("typed", "first"),
    [
        ("EST", "America/New_York"),
        ("pst", "America/Los_Angeles"),
        ("CET", "Europe/Berlin"),
        ("UTC+2", "Europe/Athens"),
    ],
)
async def test_places_that_keep_a_time_are_suggested_first(room, typed, first):
    boss = room.join("Boss", manager=True)
    found = await boss.actor.autocomplete(room.channel, "setup", "timezone", typed)
    assert (
        found[0]["value"] == first
        and first.replace("_", "\\_").replace("/", "\\/")
        in (await boss.slash("setup", timezone=typed)).text
    )
