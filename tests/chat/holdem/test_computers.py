import re
import threading

import pytest

from bot.poker.holdem.analysis.equity import equities
from bot.poker.holdem.betting import CALL
from bot.poker.holdem.computer import strategy
from tests.support.records import count, query
from tests.support.simcord_room.night import Night
from tests.support.simcord_room.room import Seen


@pytest.fixture
def callers(monkeypatch):
    monkeypatch.setattr(strategy, "decide", lambda *_: CALL)


async def test_the_opener_fills_seats_with_computers_that_are_marked(room, ann, bob):
    lobby = await ann.slash("holdem", computers=7)
    assert "Join the table first" in (await bob.press(lobby, "Add computer")).text
    full = await ann.press(lobby, "Add computer")
    assert "9 of 9" in full.text and "🤖 Computer 8" in full.text
    assert full.buttons["Add computer"].disabled and count(room.path, "players") == 1


async def test_a_whole_game_against_computers_earns_no_points_and_offers_the_same_again(room, ann):
    end = await (await Night(room, ann).start(computers=3)).play_to_the_end()
    assert "point" not in end.text and count(room.path, "totals") == 0
    assert "1 game" in (await ann.slash("stats")).text
    assert "4 of 9" in (await ann.press(end, "Play again")).text


async def test_it_works_in_a_direct_message(room, ann, callers):
    lobby, user = await ann.direct("holdem", computers=1), ann.actor.user
    await user.click(lobby.message, label="Start")
    await room.env.advance_time(1)
    seen = [Seen(message) for message in user.dm_channel.history(viewer=user)]
    assert seen[1].text.startswith("Your turn") and "You have" in seen[1].text


async def test_computers_move_together_and_finish_a_hand_with_no_person_at_once(room, ann, callers):
    night = await Night(room, ann).start(computers=3)
    while not night.to_act:
        await night.wait(0.5)
    await night.move("Raise to")
    moves = len(night.hand.betting.actions)
    assert night.seat(ann).text.startswith("It is **🤖")
    await night.wait(0.4)
    assert len(night.hand.betting.actions) == moves
    await night.wait(0.1)
    assert len(night.hand.betting.actions) >= moves + 3 and night.to_act
    seat = night.seat(await night.move("Fold"))
    assert len(seat.cards("Board")) == 5 and re.match("Hand 1: .* (won|split)", seat.text)
    assert not night.pings


async def test_a_table_does_not_wait_behind_a_question(room, ann, bob):
    night = await Night(room, ann, bob).start()
    await night.move("All in")
    questions, asked = room.env.bot._heavy_worker, []
    questions.do = lambda *job: asked.append(job)
    await night.move("Call")
    assert "%" in night.seat(ann).text and not asked


async def test_it_thinks_off_the_event_loop_and_holds_no_lock(room, ann, monkeypatch):
    threads = []

    def watched(*_):
        query(room.path, "UPDATE state SET id = 1")  # as another player's write would
        threads.append(threading.current_thread())
        return CALL

    monkeypatch.setattr(strategy, "decide", watched)
    night = await Night(room, ann).start(computers=1)
    if night.to_act:
        await night.move("Call")
    await night.wait(1)
    assert threads and threading.main_thread() not in threads


async def test_an_all_in_shows_equity_and_deals_the_board_street_by_street(room, ann, bob):
    night = await Night(room, ann, bob).start()
    await night.move("All in")
    assert "%" not in night.seat(ann).text and "`" not in night.seat(ann).text
    await night.move("Call")
    holes, board = night.hand.cards
    for out in (0, 3, 4):
        seat = await ann.press(night.table, "My seat")
        shown = seat.text + seat.alt_text
        assert [card.symbol in shown for card in board] == [True] * out + [False] * (5 - out)
        shares = sorted(f"{float(each.share):.1%}" for each in equities(holes, board[:out]))
        assert sorted(re.findall(r"[\d.]+%", seat.text)) == shares and "won" not in shown
        await room.restart()
        await night.wait(3)
    assert len(night.table.cards("Board")) == 5 and re.search("won|split", night.table.text)


async def test_equity_gives_each_hand_a_line(ann):
    reply = await ann.slash("equity", hands="AhKh JsJd", board="Qh7h2c")
    assert "**54.44%** `A♥ K♥` 539 wins, 0 ties\n**45.56%** `J♠ J♦` 451 wins" in reply.text
    refused = await ann.slash("equity", hands="AhKh *x*")
    assert refused.private and r"\*x\*" in refused.text


async def test_equity_says_how_ranges_were_read_and_draws_their_grid(ann):
    reply = await ann.slash("equity", hands="aks v. qq")
    assert "**46.05%** `AKs` 4 combinations" in reply.text and "Exact" in reply.text
    assert "grid" in reply.alt_text
    sample = await ann.slash("equity", hands="any any")
    assert sample.text.count("% ±0.") == 2 and "Exact" not in sample.text
    assert (await ann.slash("equity", hands="AA AA AA")).private


async def test_a_review_is_private_and_opens_a_pot_move_by_move(room, ann, bob, cy):
    night = await Night(room, ann, bob).start()
    folder = await night.move("Fold")
    await night.wait(6)
    end = await night.play_to_the_end()
    assert "for the players" in (await cy.press(end, "Review")).text

    review = await folder.press(end, "Review")
    hands = night.stored().hands
    assert review.private and "At their highest: You " in review.alt_text
    assert (
        f"{hands} hands. You chose to put chips in before the flop in **{hands - 1}**"
        in review.text
    )
    others = [await member.press(end, "Review") for member in (ann, bob)]
    assert (
        abs(sum(int(re.search(r"([+-][\d,]+) chips", r.text)[1].replace(",", "")) for r in others))
        <= 1
    )

    await room.restart()
    story = await folder.choose(review, "Read a hand", "Hand 2")
    assert story.id == review.id and "raised to 1,510, all in" in story.text
    assert len(story.cards("River")) == 5
    assert (await folder.press(story, "Review")).text == review.text


async def test_a_hand_of_very_many_raises_still_fits_a_review(room):
    night = await Night(room, room.join("*" * 32), room.join("_" * 32)).start()
    while seat := night.stored().tables[0].to_act:
        member, betting = night.members[seat.entry - 1], night.hand.betting
        least = next(iter(betting.raises()), "call")
        await member.press_id(night.seat(member), f"holdem-sure:1:1:{len(betting.actions)}:{least}")
    end = await night.members[0].press(await night.play_to_the_end(), "Review")
    assert "moves between" in (await night.members[0].choose(end, "Read a hand", "Hand 1")).text
