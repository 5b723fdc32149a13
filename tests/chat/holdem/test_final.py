"""A season's final is a tournament that only those at the top of its standings can enter."""

import pytest

from bot.leagues.store import season_changes
from bot.leagues.store.season_changes import ChangeDetails, ChangeKind, ManagerAction
from tests.chat.holdem.test_season import panel, totals
from tests.support.records import query
from tests.support.simcord_room.night import Night

NOT_QUALIFIED = "not among those who qualified"


async def give(room, boss, points_by_member):
    action = ManagerAction(boss.player, 0, 0)
    points = {member.player: points for member, points in points_by_member.items()}
    details = ChangeDetails(ChangeKind.WITH_REASON, reason="earlier nights")
    await room.database.write(
        room.server.id, lambda sql: season_changes.adjust(sql, action, 1, points, details)
    )


@pytest.fixture
async def cat(room, ann, bob, boss):
    """Is third in the standings, behind Ann and Bob."""
    cat = room.join("Cat")
    await give(room, boss, {ann: 30, bob: 20, cat: 10})
    return cat


async def question(boss, top="2", when="in 5 minutes"):
    finalists = await boss.type_in(await panel(boss), "Hold a final", top)
    return await boss.type_in(finalists, "Type the day and time", when)


async def hold(boss, **answers):
    return await boss.press(await question(boss, **answers), "Yes, hold it")


def post_of_final(room):
    return [seen for seen in Night(room).public if "Only the top" in seen.text][-1]


async def test_only_finalists_play_and_the_season_names_the_winner(room, ann, bob, cat, boss):
    before = await totals(ann)
    await hold(boss)
    night = Night(room, ann, bob)
    [pinged] = night.pings
    assert sorted(pinged) == sorted([ann.id, bob.id])
    post = post_of_final(room)
    assert "Only the top 2 of **Season 1**" in post.text and "friendly" not in post.text
    assert "**Entered, 0:**" in post.text
    [invitation] = [seen for seen in night.public if "You have qualified" in seen.text]
    # Nothing updates the invitation, so a button on it would outlive the final.
    assert not invitation.buttons
    await ann.press(post, "Check in")
    await night.wait(5)
    assert "**Entered, 1:** Ann" in post_of_final(room).text
    await give(room, boss, {cat: 100})
    assert NOT_QUALIFIED in (await cat.press(post, "Check in")).text
    await give(room, boss, {cat: -100})
    for member in (ann, bob):
        await member.press(post, "Check in")
    await night.wait(301)
    assert NOT_QUALIFIED in (await night.ask_for(cat, "Enter")).text
    table = [seen for seen in night.public if "My seat" in seen.buttons][-1]
    asked = await boss.press(await boss.press(table, "More…"), "End tournament")
    assert "The final would have no winner" in asked.text
    results = await night.play_to_the_end()
    winner = next(each for each in (ann, bob) if f"{each.player.name} wins" in results.text)
    assert "the final of **Season 1**" in results.text and "+" not in results.text
    won = f"**{winner.player.name}** won the final."
    standings = await winner.slash("season")
    assert won in standings.text and await totals(ann) == before
    assert "· the final" in (await winner.press(standings, "My points")).text
    assert query(room.path, "SELECT user_id FROM season_finalists") == [(winner.id,)]
    assert len((await panel(boss)).menus) == 2, "No menu offers to make the final count."

    again = await question(boss)
    assert f"takes the place of {winner.player.name}" in again.text
    managed = await boss.press(await boss.press(again, "Yes, hold it"), "Manage the final")
    await boss.press(await boss.press(managed, "Call it off"), "Yes")
    await boss.press(await boss.slash("season", new="Spring"), "Yes, close it")
    assert won in ann.sees()[-1].text


async def test_only_a_manager_holds_a_final_and_bad_answers_are_refused(ann, cat, boss):
    for typed in ("1", "91", "all"):
        assert "from 2 to 90" in (await boss.type_in(await panel(boss), "Hold a final", typed)).text
    assert "played once" in (await question(boss, when="every friday 8pm")).text
    assert "over two months away" in (await question(boss, when="in 12 weeks 8pm")).text
    asked = await question(boss, top="Top 8", when="tomorrow 8pm")
    assert "**3 qualify:**" in asked.text and "everyone in the standings" in asked.text
    yes = asked.buttons["Yes, hold it"].custom_id
    assert "Manage Events" in (await ann.press_id(await ann.slash("season"), yes)).text
    managed = await boss.press(await boss.press(asked, "Yes, hold it"), "Manage the final")
    assert "A final:" in managed.text and managed.buttons["Make it count"].disabled
    assert "played once" in (await boss.slash("tournament", day="every friday 8pm")).text
    assert "no computers" in (await boss.slash("tournament", computers=2)).text
    assert "Move the final to" in (await boss.slash("tournament", time="9pm")).text
    assert "final still goes ahead" in (await boss.slash("season", new="Spring")).text


async def test_a_final_and_a_leagues_night_are_played_side_by_side(room, ann, bob, cat, boss):
    league_post = await boss.slash("tournament", day="in 5 minutes", weekly=True)
    await hold(boss)
    for member in (ann, bob):
        await member.press(post_of_final(room), "Check in")
    for member in (cat, boss):
        await member.press(room.look(league_post), "Check in")
    await Night(room).wait(301)
    assert query(room.path, "SELECT stage FROM holdem_events") == [("playing",)] * 2
    assert "Which one do you want to see?" in (await ann.slash("tournament")).text
