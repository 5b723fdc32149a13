"""A hand's story, its equity and its shared copy."""

import pytest

from bot.chat import markup
from bot.games.holdem.views.hand_story import story_lines
from bot.poker.cards import symbols, unspell
from bot.poker.holdem.analysis.equity import equities
from bot.poker.holdem.analysis.street_equity import by_street
from bot.poker.holdem.betting import Blinds, Move, Stakes, Street
from bot.poker.holdem.hand import Deal, HoldemHand
from bot.poker.holdem.seat_view import seat_view
from bot.poker.holdem.variant import HOLDEM, OMAHA
from tests.support.simcord_room.night import Night

CALL, FOLD = Move(False, None), Move(True, None)


def played(holes, moves, variant=HOLDEM):
    cards = Deal(tuple(map(unspell, holes)), unspell("Qh 7h 2c 3h 9s"))
    betting = variant.open_betting((100,) * len(holes), Stakes(Blinds(10, 20)), True)
    for move in moves:
        betting = betting.after(move)
    return HoldemHand(1, tuple(range(1, len(holes) + 1)), cards, betting, variant)


def test_equity_counts_those_who_stayed_and_the_reader_where_they_folded():
    hand = played(["As Ks", "Jd Js", "8c 8d"], [FOLD, CALL, CALL, Move(False, 20), FOLD])
    holes = dict(enumerate(hand.cards.holes))
    before, flop = by_street(seat_view(hand, 3), holes, followed=[2])
    assert (list(before.shares), list(flop.shares)) == ([0, 1, 2], [0, 1])
    exact = equities(hand.cards.holes[:2], hand.board, dead=holes[2])
    assert list(flop.shares.values()) == [float(each.share) for each in exact]


def test_an_unseen_hand_counts_as_any_cards():
    hand = played(["7c 2d", "As Ah"], [FOLD])
    seen = seat_view(hand, 2)
    [(street, shares, unseen)] = by_street(seen, seen.known, followed=[1])
    assert (street, unseen) == (Street.PREFLOP, 1)
    assert shares == {1: pytest.approx(0.852, abs=0.02)}


def test_an_omaha_story_names_the_two_cards_of_each_shown_hand():
    hand = played(["Ah Kd Qs Qd", "Jh Th 4c 5d"], [CALL] * 8, OMAHA)
    names = {1: "Ann", 2: "Bob"}
    lines = story_lines(seat_view(hand, None), hand.shown, names)
    assert f"Ann played {markup.cards(unspell('Qs Qd'))} for three of a kind, queens" in lines
    assert any(line.startswith(f"Bob played {markup.cards(unspell('Jh Th'))}") for line in lines)


async def test_a_shared_fold_has_its_cards_move_by_move_and_in_its_equity(night):
    hand = night.hand
    sharer = await night.move("Fold")
    await night.move("Fold")
    await night.wait(6)
    story = await night.press(sharer, "Last hand")
    question = await sharer.press(story, "Share")
    await sharer.actor.click(question.message, label="Cancel")
    assert night.seat(sharer).id == story.id
    await sharer.press(await sharer.press(story, "Share"), "Yes")
    post, onlooker = night.public[-1], night.room.join("Dee")

    def players_in(seen):
        return [
            player for player, hole in enumerate(hand.cards.holes) if symbols(hole) in seen.text
        ]

    shared = await onlooker.press(post, "Move by move")
    equity = await onlooker.press(shared, "Equity")
    assert players_in(shared) == players_in(equity) == [2]
    assert equity.private and "Against 1 unseen hand" in equity.text
    plain = await onlooker.press_id(post, "holdem-read-shared:1:1:0123")
    assert not players_in(plain) and plain.buttons["Equity"].disabled
    assert "No cards were shown" in (await onlooker.press_id(plain, "holdem-equity:1:1:")).text


async def test_the_last_hand_names_a_winner_who_has_left(room, ann, bob, cy):
    night = await Night(room, ann, bob, cy).start()
    folders = [await night.move("Fold"), await night.move("Fold")]
    [winner] = [member for member in night.members if member not in folders]
    await night.ask_for(winner, "Leave", "Yes")
    await night.wait(12)
    assert f"*Last hand:* {winner.player.name} won" in night.table.text


async def test_equity_with_one_hand_says_that_it_plays_against_any(ann):
    reply = await ann.slash("equity", hands="AhKh", board="Qh Jh Th 2c 3d")
    assert "against any hand" in reply.text and "**100.00%**" in reply.text
