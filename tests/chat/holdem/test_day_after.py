import re

import pytest

from bot.store.copies import marks as copies
from tests.support.records import query
from tests.support.simcord_room.night import Night, begun

CARD = re.compile("(?:10|[2-9JQKA])[♣♦♥♠]")


@pytest.fixture
async def recap(room, night):
    """In its first hand two fold, and then all go all in."""
    await night.move("Fold")
    await night.move("Fold")
    await night.wait(6)
    await night.play_to_the_end()
    await night.wait(6)
    return night.table


async def test_a_tournament_ends_in_one_recap_with_what_it_did_to_the_season(room, boss):
    members, lines = [room.join(f"P{n}") for n in range(5)], ""
    manage = await boss.press(await boss.slash("season"), "Manage")
    # These points are for the players to climb past.
    await boss.press(await boss.type_in(manage, "Paste standings", "Boss 23"), "Apply")
    for _ in range(3):
        night = await begun(room, boss, members)
        await night.play_to_the_end()
        await night.wait(6)
        lines += night.table.text
    recap = night.table
    assert sum(" over after " in seen.text for seen in night.public) == 3
    assert recap.alt_text.startswith("The podium. 1st P") and len(recap.text.splitlines()) <= 15
    assert list(recap.buttons) == ["Season", "Review", "Everyone"] and "Commitment" in recap.text
    (leader, points), *_ = re.findall(
        r"\*\*1\.\*\* (\w+) · (\d+)", (await boss.slash("season")).text
    )
    assert re.search(rf"Season:\*\* {leader} .*leads? with {points} points", recap.text)
    for name in ("Climbed most", "Last hand", "Biggest pot", "Most knockouts"):
        assert f"**{name}:**" in lines
    assert (await boss.press(recap, "Everyone")).text.count("point") == 5


async def test_a_hand_of_it_opens_with_only_the_cards_that_its_reader_saw(night, recap, ann, boss):
    await boss.press_id(recap, "holdem-read:1:1")
    for reader, cards in ((ann, 2), (boss, 0)):
        assert len(CARD.findall((await reader.press_id(recap, "holdem-read:1:1")).text)) == cards
    assert (await boss.choose(recap, "Read a hand", "ast hand")).private


async def test_a_hand_that_is_being_played_cannot_be_read_or_shared(night, ann):
    for _ in range(3):
        await night.move("All in", "Call")
    for button in ("holdem-read:1:1", "holdem-share:1:1:1"):
        assert "no longer here" in (await ann.press_id(night.table, button)).text


async def test_a_quiet_server_and_a_game_alone_get_the_short_results(room, ann, bob, boss):
    alone = await (await Night(room, ann).start(computers=1)).play_to_the_end()
    assert not (alone.alt_text or alone.menus)
    await boss.slash("setup", quiet=True)
    night = await Night(room, ann, bob).start()
    await night.play_to_the_end()
    await night.wait(6)
    assert not night.table.alt_text and "Biggest pot" not in night.table.text
    own = await ann.press(night.table, "Recap")
    assert own.private and own.alt_text and "Biggest pot" in own.text


async def test_sharing_asks_first_shows_only_the_sharers_cards_and_cannot_flood(night):
    folder = await night.move("Fold")
    await night.move("Fold")
    await night.wait(6)
    last_hand, posts = await night.press(folder, "Last hand"), len(night.public)
    asked = await folder.press(last_hand, "Share")
    assert "will see your cards" in asked.text and len(night.public) == posts
    await folder.press(asked, "Yes")
    post = night.public[-1]
    assert CARD.findall(post.text) == CARD.findall(last_hand.text) and post.alt_text
    assert (
        "one hand in 5 minutes"
        in (await folder.press(await folder.press(last_hand, "Share"), "Yes")).text
    )
    assert len(night.public) == posts + 1
    assert (
        "you were dealt" in (await night.room.join("Dee").press_id(post, "holdem-share:1:1:1")).text
    )


async def test_history_opens_a_review_which_has_the_tracker_file(recap, ann):
    review = await ann.press(await ann.slash("history"), "Review 1")
    [file] = (await ann.press(review, "Tracker file")).message.attachments
    assert file.filename == "game-1.txt" and "Luck in all-ins" in review.text


async def test_a_review_does_not_wait_for_its_luck_to_be_counted(room, recap, ann):
    assert "you would have won" in (await ann.press(recap, "Review")).text
    query(room.path, "UPDATE holdem_events SET is_counted = 0")
    review = await ann.press(recap, "Review")
    assert "still being worked out" in review.text and "You were dealt" in review.text


async def test_a_review_finds_a_costly_fold_with_its_chart(room, ann, bob):
    night = await Night(room, ann, bob).start(chips=500, pace="quick")
    for _ in range(14):
        await night.move("Fold")
        await night.wait(6)
    marks = await ann.press(
        await ann.press(await night.play_to_the_end(), "Review"), "Shove or fold"
    )
    costs = re.findall(r"Folding \w+ with [\d.]+ big blinds cost ([\d.]+) big blinds", marks.text)
    assert costs and costs == sorted(costs, reverse=True)
    assert "counts chips, and not places" in marks.text and "grid" in marks.alt_text


async def test_how_someone_plays_is_theirs_alone_and_is_counted_once(room, recap, ann, bob):
    stats = await ann.slash("stats")
    assert not (await bob.slash("stats", player=ann)).buttons
    await ann.press(recap, "Review")
    page = await ann.press(stats, "My hold'em")
    [(dealt,)] = query(room.path, "SELECT dealt FROM holdem_styles WHERE user_id = ?", ann.id)
    assert (
        page.private and 2 <= dealt <= query(room.path, "SELECT count(*) FROM holdem_hands")[0][0]
    )
    assert (
        f"**{dealt} hands**" in page.text
        and "† From too few hands" in page.text
        and "Average finish" in page.text
    )
    assert "none yet" in (await ann.press(page, "Season")).text
    assert query(
        room.path, "SELECT round(total(all_in_won - all_in_worth)) FROM holdem_players"
    ) == [(0,)]


async def test_a_holdem_player_is_shown_their_own_board(recap, ann, room):
    for seen in (await ann.slash("leaderboard"), await ann.press(recap, "Leaderboard")):
        assert "Players beaten at hold'em" in seen.text and "Your rank" in seen.text


@pytest.mark.parametrize("command", ["help", "stats", "history", "leaderboard"])
async def test_a_newcomer_is_offered_both_ways_in(ann, command):
    first_lines = "".join((await ann.slash(command)).text.splitlines()[:3])
    assert "`/poker`" in first_lines and "`/holdem`" in first_lines


async def test_a_first_game_explains_each_thing_in_one_turn_and_a_second_game_none(room, ann, bob):
    for expected in (6, 0):
        night, tips = await Night(room, ann, bob).start(), []
        for _ in range(24):
            seat = [seen.text for seen in ann.sees() if seen.private][-1]
            if night.to_act is ann:
                tips += re.findall("💡 (.*)", seat)
            await (night.move("Check", "Call") if night.to_act else night.wait(6))
        assert len(tips) == len(set(tips)) == expected
        await night.play_to_the_end()


async def test_the_ranking_is_one_press_from_a_seat(night, ann):
    assert "straight flush, four of a kind" in (await night.press(ann, "Ranks")).alt_text


async def test_open_cards_are_not_for_onlookers_and_their_seed_outdates_copies(
    room, recap, ann, boss
):
    asked = await boss.press(await boss.slash("verify", hand=1), "Open the cards")
    before = copies.read(room.path)
    await boss.press(asked, "Yes")
    assert copies.read(room.path) == before + 1
    for reader, cards in ((ann, 6), (room.join("Dee"), 0)):
        assert len(CARD.findall((await reader.press_id(recap, "holdem-read:1:1")).text)) == cards
