"""Presses that arrive at the same moment."""

import asyncio

import pytest

from bot.games.again import HandRequest
from bot.games.draw import store as draws
from bot.games.duel import store as duels
from bot.poker.coach import review
from bot.poker.duel import TIME_LIMIT, Stage
from bot.poker.hand import Player
from tests.support.records import NEW_YEAR as NOW
from tests.support.records import assert_totals_match_a_recount, count, server_context

ANN, BOB = Player(1, 9, "Ann"), Player(2, 9, "Bob")


@pytest.fixture
def write(database):
    return server_context(database).write


async def test_two_draw_commands_deal_one_hand_and_two_presses_end_it_once(write, path):
    first, second = await asyncio.gather(
        *(write(draws.deal, HandRequest(ANN, n, n, NOW)) for n in (1, 2))
    )
    assert first.own == second.own and second.is_resumed
    draw = first.own.hand
    verdict = review(draw.hand, draw.house, draw.hand)
    first, second = await asyncio.gather(*(write(draws.finish, draw, verdict, NOW) for _ in "12"))
    assert first == second
    assert (count(path, "hands"), count(path, "draws")) == (1, 0)


async def test_a_mark_made_while_the_coach_thinks_keeps_the_hand_open(write, path):
    draw = (await write(draws.deal, HandRequest(ANN, 1, 1, NOW))).own.hand
    await write(draws.mark, ANN, draw.number, 0, True)
    await write(draws.finish, draw, review(draw.hand, draw.house, draw.hand), NOW)
    assert (count(path, "hands"), count(path, "draws")) == (0, 1)


async def test_two_rematches_at_once_make_one_challenge(write, path):
    both = write(duels.challenge, ANN, BOB, NOW), write(duels.challenge, BOB, ANN, NOW)
    assert [made.is_new for made in await asyncio.gather(*both)] == [True, False]
    assert count(path, "duels") == 1


async def test_the_first_answer_to_a_challenge_stands(write):
    await write(duels.challenge, ANN, BOB, NOW)
    moves = [
        lambda duel: duel.accept(BOB, 1, NOW),
        lambda duel: duel.accept(BOB, 2, NOW),
        lambda duel: duel.withdraw(ANN),
    ]
    after = await asyncio.gather(*(write(duels.play, 1, NOW, move) for move in moves))
    assert {(duel.stage, duel.interaction_id) for duel in after} == {(Stage.PLAYING, 1)}


@pytest.mark.parametrize("times", [(0, 0, 0, 0), (0, TIME_LIMIT, 0, TIME_LIMIT)])
async def test_both_players_and_the_deadline_settle_a_duel_once(write, path, times):
    await write(duels.challenge, ANN, BOB, NOW)
    await write(duels.play, 1, NOW, lambda duel: duel.accept(BOB, 1, NOW))
    await asyncio.gather(
        *(
            write(duels.play, 1, NOW + late, lambda duel, who=who: duel.draw(who, 0))
            for who, late in zip((ANN, BOB, BOB, ANN), times, strict=True)
        )
    )
    assert count(path, "hands") == 2
    assert_totals_match_a_recount(path)


async def test_a_press_is_in_time_until_the_referee_has_called_time(write):
    """Only the referee knows whether an outage has just ended."""
    await write(duels.challenge, ANN, BOB, NOW)
    late = NOW + TIME_LIMIT
    duel = await write(duels.play, 1, late, lambda duel: duel.accept(BOB, 1, late))
    assert duel.stage is Stage.PLAYING
