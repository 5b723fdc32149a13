import re
import threading
from concurrent.futures import ThreadPoolExecutor

import discord
import pytest

from bot.poker import coach
from bot.poker.cards import spell, unspell
from bot.poker.coach import Choice, Review, choices
from bot.poker.dealer import top_of_deck
from bot.poker.hand import Game
from bot.poker.ranking import Outcome, strength
from tests.support.records import assert_totals_match_a_recount, count, give, query


def parsed(cards):
    return unspell(" ".join(cards))


async def test_a_whole_hand_with_a_restart_at_each_step(room, ann):
    promised = (await ann.slash("poker", card="1")).embed.footer.text.split()[-1]
    table = await ann.slash("draw")
    dealt, house = table.cards("You"), table.cards("House")
    assert strength(parsed(dealt)) < strength(parsed(house))
    for place in (1, 3, 4, 3):
        await room.restart()
        table = await ann.press(table, place)
    assert table.cards("Swapping") == [dealt[1], dealt[4]] and "to be swapped" in table.alt_text
    red = [button.style is discord.ButtonStyle.danger for button in table.buttons.values()]
    assert red == [False, True, False, False, True, False]
    assert "no finished hand" in (await ann.slash("verify", hand=2)).text

    await room.restart()
    end = await ann.press(table, "Draw")
    [(seed, interaction, accuracy)] = query(
        room.path, "SELECT seed, interaction_id, accuracy FROM hands WHERE game = 'draw'"
    )
    deck, kept = spell(top_of_deck(seed, interaction)).split(), [dealt[0], *dealt[2:4]]
    assert {frozenset(dealt), frozenset(house)} == {frozenset(deck[:5]), frozenset(deck[5:10])}
    assert set(end.cards("You:")) == {*kept, *deck[10:12]}
    outcome = Outcome.of(strength(parsed(end.cards("You:"))), strength(parsed(house)))
    assert (end.id, end.embed.title) == (table.id, outcome.sentence)

    ranked = choices(parsed(dealt), parsed(house))
    mine = next(choice for choice in ranked if choice.kept == parsed(kept))
    assert accuracy == float(mine.chance / ranked[0].chance) < 1
    percents = [f"{p:.1%}" for p in (accuracy, float(mine.chance), float(ranked[0].chance))]
    assert re.findall(r"[\d.]+%", end.text) == percents and end.cards("Dealt") == dealt

    assert promised in (await ann.slash("verify")).text
    assert f"{accuracy:.1%} accuracy" in (await ann.slash("history")).text
    assert f"Accuracy {accuracy:.1%}" in (await ann.slash("stats")).text
    assert_totals_match_a_recount(room.path)


async def test_only_the_owners_presses_count(room, ann, bob):
    table = await ann.slash("draw")
    await bob.slash("draw")
    for button in (0, "Draw"):
        refused = await bob.press(table, button)
        assert refused.private and "`/draw`" in refused.text
    assert query(room.path, "SELECT marks FROM draws") == [(0,), (0,)]


async def test_draw_again_brings_back_the_same_hand_even_if_its_message_is_gone(room, ann):
    marked = await ann.press(await ann.slash("draw"), 2)
    with room.env.time_context():
        await marked.message.delete()
    assert (await ann.slash("draw")).text == marked.text


async def test_an_old_message_never_swaps_cards_that_it_does_not_show(room, ann):
    old = await ann.slash("draw")
    new = await ann.press(await ann.slash("draw"), 0)
    checked = await ann.press(old, "Draw")
    assert "marks have changed" in checked.text and count(room.path, "hands") == 0
    assert checked.cards("Swapping") == new.cards("Swapping")


async def test_an_old_button_shows_its_own_hand_and_leaves_the_new_one_alone(room, ann):
    copies = [await ann.slash("draw") for _ in range(3)]
    end = await ann.press(copies[0], "Draw")
    fresh = await ann.press(end, "Play again")
    assert "Hand 2 " in fresh.text and fresh.id == end.id
    for copy, button in zip(copies[1:], (0, "Draw"), strict=True):
        assert (await ann.press(copy, button)).embed.description == end.embed.description
    assert query(room.path, "SELECT number, marks FROM draws") == [(2, 0)]
    assert count(room.path, "hands") == 1


async def test_play_again_rewrites_your_own_hand_once_and_gives_another_their_own(room, ann, bob):
    end = await ann.press(await ann.slash("draw"), "Draw")
    bobs = await bob.press(end, "Play again")
    assert bobs.embed.author.name == "Bob" and bobs.id != end.id
    assert (await bob.press(end, "Play again")).private
    fresh = await ann.press(end, "Play again")
    assert fresh.id == end.id and f"used {end.embed.footer.text.split()[-1]}" in fresh.text
    assert (await ann.press_id(end, "draw-again:1")).text.endswith(fresh.text)
    second = await ann.press(fresh, "Draw")
    assert "Last 2: ❌ ❌" in second.text
    assert (await ann.press_id(end, "draw-again:1")).text.endswith(second.text)
    assert query(room.path, "SELECT user_id FROM draws") == [(bob.id,)]


async def test_the_button_says_what_drawing_will_do(ann):
    table = await ann.slash("draw")
    assert "Draw none, keep all five" in table.buttons and "cannot win" in table.text
    table = await ann.press(await ann.press(table, 3), 4)
    assert "Draw 2 cards" in table.buttons and "cannot win" not in table.text
    assert re.search("Best was to keep `|best choice", (await ann.press(table, "Draw")).text)


async def test_a_deleted_players_buttons_do_not_reach_their_next_hand(room, ann):
    old = await ann.slash("draw")
    await ann.press(await ann.slash("forget-me"), "Delete")
    await ann.slash("draw")
    assert (await ann.press(old, "Draw")).private
    assert count(room.path, "hands") == 0


async def test_the_accuracy_board_ranks_the_mean_from_ten_hands(room, ann, bob):
    draw = {"game": Game.DRAW, "cards": unspell("2c 3c 4c 5c 9d")}
    await give(room.database, ann.player, "w" * 9, accuracy=1, **draw)
    for accuracy in (0.5, 1):
        await give(room.database, bob.player, "l" * 5, accuracy=accuracy, **draw)
    board = await ann.slash("leaderboard", by="accuracy")
    assert "**1.** Bob · 75.0% over 10 hands" in board.text and "Ann" not in board.text
    assert "needs 10 hands of `/draw`, and you have played 9" in board.text
    assert "Nobody" in (await ann.slash("leaderboard", by="points")).text


@pytest.mark.parametrize(
    ("mine", "best", "advice"),
    [
        (0, 0, "No choice could have won this hand."),
        (500, 500, "You kept nothing: 25.0% to win. That was the best choice."),
        (997, 998, "You kept nothing: 49.85% to win.\nBest was to swap all five: 49.90%."),
        (0, 1, "You kept nothing: 0.0% to win.\nBest was to swap all five: under 0.1%."),
    ],
)
async def test_the_coach_has_words_for_the_extremes(ann, monkeypatch, mine, best, advice):
    verdict = Review(Choice((), mine, 2000), Choice((), best, 2000))
    monkeypatch.setattr("bot.poker.coach.review", lambda *_: verdict)
    monkeypatch.setattr("bot.worker.new_process", ThreadPoolExecutor)
    end = await ann.press(await ann.slash("draw"), "Draw")
    assert end.embed.fields[0].value.partition("\n")[2] == advice


async def test_the_coach_thinks_off_the_event_loop_and_holds_no_lock(room, ann, monkeypatch):
    review, seen = coach.review, []

    def watched(*position):
        query(room.path, "UPDATE state SET id = 1")  # as another player's write would
        seen.append(threading.current_thread())
        return review(*position)

    monkeypatch.setattr(coach, "review", watched)
    monkeypatch.setattr("bot.worker.new_process", ThreadPoolExecutor)
    await ann.press(await ann.slash("draw"), "Draw")
    assert len(seen) == 1 and seen != [threading.main_thread()]


async def test_a_showdown_says_what_decided_it_and_verify_labels_the_cards(room, ann, pokerbot):
    while " decides: " not in (await ann.press(await ann.slash("draw"), "Draw")).text:
        assert count(room.path, "hands") < 20
    [command] = re.findall("`pokerbot (verify .* --game draw)`", (await ann.slash("verify")).text)
    *_, (dealt, house) = query(room.path, "SELECT dealt, house FROM hands ORDER BY id")
    assert f"\nPlayer: {dealt}\nHouse: {house}\nPlayer's repl" in pokerbot(*command.split()).out
