import random
import re
from datetime import date
from functools import cache
from statistics import mean
from types import SimpleNamespace

import pytest

from bot.poker.cards import unspell
from bot.poker.coach import choices, review
from bot.poker.daily import Answer, Attempt, find_position, obvious_keep
from tests.support.records import assert_totals_match_a_recount, count, dump

DAY = 24 * 3600
_remembered_choices = cache(choices)


@pytest.fixture(autouse=True)
def repeatable_puzzles(monkeypatch):
    chance = SimpleNamespace(randbits=random.Random(1).getrandbits)
    monkeypatch.setattr("bot.games.daily.commands.secrets", chance)
    # Every test searches the same deals for its puzzles, so each deal is worked out only once.
    monkeypatch.setattr("bot.poker.daily.choices", _remembered_choices)


def position(seen):
    return [unspell(" ".join(seen.cards(who))) for who in ("You", "House")]


def swaps(hand, house):
    return [choice for choice in choices(hand, house) if len(choice.kept) < 5]


async def answer(member, seen, choice=0):
    """With the coach's first choice, or a later one."""
    hand, house = position(seen)
    keep = swaps(hand, house)[choice].kept
    for place in (place for place, card in enumerate(hand) if card not in keep):
        seen = await member.press(seen, place)
    return await member.press(seen, 5)


async def play(member, *picks):
    seen = await member.slash("daily")
    for choice in picks:
        seen = await member.press(seen, "Next") if "Next" in seen.buttons else seen
        seen = await answer(member, seen, choice)
    return seen


def test_the_choice_matters_and_the_obvious_keep_is_often_wrong():
    below = random.Random(1).randrange
    reviews = [review(*p, obvious_keep(p.hand)) for p in (find_position(below) for _ in range(40))]
    assert all(each.best.chance >= 0.15 for each in reviews)
    assert 25 <= sum(each.accuracy < 0.85 for each in reviews) < 38


async def test_a_server_shares_its_positions_for_a_day_and_each_plays_in_private(room, ann, bob):
    anns = await ann.slash("daily")
    await room.restart()
    assert anns.private and position(await bob.slash("daily")) == position(anns)
    assert position(await ann.direct("daily")) != position(anns)
    await room.env.advance_time(DAY)
    assert position(await ann.slash("daily")) != position(anns)


async def test_the_score_is_the_mean_accuracy_and_adds_up_on_the_board(room, ann, bob):
    seen, accuracies = await ann.slash("daily"), []
    for choice in (0, 1, 30):
        ranked = swaps(*position(seen))
        accuracies.append(float(ranked[choice].chance / ranked[0].chance))
        await room.restart()
        seen = await answer(ann, seen, choice)
        assert ("Best was to" in seen.text) == (accuracies[-1] < 1)
        seen = await ann.press(seen, "Next") if choice < 30 else seen
    score = round(100 * mean(accuracies))
    assert (
        f"Score: {score}**" in seen.text and f"Score: {score}**" in (await ann.slash("daily")).text
    )
    await room.env.advance_time(DAY)
    assert "Score: 100**" in (await play(ann, 0, 0, 0)).text
    assert f"Ann · {score + 100} over 2 days" in (await bob.slash("leaderboard", by="daily")).text
    assert (
        "2 days" in (await ann.slash("stats")).text
        and "🟩🟩🟩" in (await ann.slash("history")).text
    )
    assert count(room.path, "hands") == 0
    assert_totals_match_a_recount(room.path)


async def test_there_is_one_try_and_only_at_the_marks_that_were_shown(room, ann):
    first = await ann.slash("daily")
    unmarked = await ann.press_id(first, "daily-keep:1:0:3")
    assert "marks have changed" in unmarked.text and "%" not in unmarked.text
    verdict = await answer(ann, first)
    before = dump(room.path)
    assert (await ann.press_id(first, "daily-keep:1:0:3")).text == verdict.text
    await ann.press_id(first, "daily-mark:1:0:1:1")
    assert "%" not in (await ann.press_id(first, "daily-keep:1:2:0")).text
    assert dump(room.path) == before


async def test_share_posts_squares_once_and_gives_nothing_away(room, ann, bob):
    assert (await ann.press_id(await ann.slash("daily"), "daily-share:1")).private
    end = await play(ann, 0, 30, 0)
    shared = await ann.press(end, "Share")
    assert (
        not shared.private and "🟩🟥🟩" in shared.text and (await ann.press(end, "Share")).private
    )
    for button in ("daily-keep:1:0:0", "daily-next:1"):
        assert "not your puzzle" in (await bob.press_id(shared, button)).text
    for command, options in (("verify", {"hand": 1}), ("stats", {"player": ann})):
        await bob.slash(command, **options)
    assert not re.search("[♣♦♥♠]", str([(seen.text, seen.alt_text) for seen in bob.sees()]))
    assert (await bob.press(shared, "Play today's")).private


async def test_midnight_in_the_middle_loses_nothing_and_a_missed_day_ends_the_run(room, ann):
    await play(ann, 0)
    await room.env.advance_time(DAY)
    assert "1 January · 2 of 3" in (await ann.slash("daily")).text
    assert "A new puzzle is out" in (await play(ann, 0, 0)).text
    assert "Ann · 100" in (await ann.slash("leaderboard", by="daily", period="yesterday")).text
    assert "Run: 2 days" in (await play(ann, 0, 0, 0)).text
    await room.env.advance_time(2 * DAY)
    assert "Run: 1 day" in (await play(ann, 0, 0, 0)).text


async def test_the_puzzle_follows_the_servers_time_zone(room, ann):
    await room.join("Boss", manager=True).slash("setup", timezone="America/New_York")
    await room.env.advance_time(2 * DAY + 3600)
    assert "2 January" in (await ann.slash("daily")).text


def test_a_score_that_is_not_perfect_never_rounds_to_100():
    scores = [
        Attempt(1, date.min, (), (Answer(0, 1), Answer(0, 1), Answer(0, last))).score
        for last in (1, 0.9999, 0.94)
    ]
    assert scores == [100, 99, 98]


async def test_a_shared_result_is_public_in_a_quiet_server(room, ann):
    await room.join("Boss", manager=True).slash("setup", quiet=True)
    assert not (await ann.press(await play(ann, 0, 30, 0), "Share")).private


async def test_a_second_try_after_a_deletion_is_practice(room, ann):
    await play(ann, 0, 30, 0)
    await ann.press(await ann.slash("forget-me"), "Delete")
    assert str(ann.id) not in dump(room.path) and "Practice" in (await ann.slash("daily")).text
    end = await play(ann, 0, 0, 0)
    assert "Practice" in end.text and "Practice" in (await ann.press(end, "Share")).text
    assert count(room.path, "totals") == 0
    await room.env.advance_time(DAY)
    assert "Run: 1 day" in (await play(ann, 0, 0, 0)).text


@pytest.mark.parametrize(
    ("days", "posts_winners", "late_by", "counts"),
    [(0, True, 3599, True), (0, False, 3600, False), (3, False, 1, True), (3, True, 1, False)],
)
async def test_it_counts_until_an_hour_after_its_midnight_or_the_weeks_winners(
    room, ann, days, posts_winners, late_by, counts
):
    await room.env.advance_time(days * DAY + DAY - 1)  # the fourth day is a Sunday
    if posts_winners:
        await room.join("Boss", manager=True).slash("setup", results=room.channel)
    last = await ann.press(await play(ann, 0, 0), "Next")
    await room.env.advance_time(1 + late_by)
    assert ("1 of 3" not in (await ann.slash("daily")).text) == counts
    assert ("Practice" not in (await answer(ann, last)).text) == counts
    assert bool(count(room.path, "totals")) == counts


async def test_the_verdicts_picture_shows_what_you_kept_and_what_was_best(ann):
    ranked = swaps(*position(await ann.slash("daily")))
    alt_text = (await play(ann, 30)).alt_text
    kept = re.findall(
        r"(You kept|Best to keep): .*?; (\d|nothing)", alt_text.replace("nothing", "0")
    )
    assert kept == [
        ("You kept", str(len(ranked[30].kept))),
        ("Best to keep", str(len(ranked[0].kept))),
    ]


async def test_one_stray_tap_spends_no_try(ann):
    first = await ann.slash("daily")
    assert first.buttons["Swap"].disabled
    assert not (await ann.press(first, 0)).buttons["Swap 1 card"].disabled
    assert "1 of 3" in (await ann.slash("daily")).text
