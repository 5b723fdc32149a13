"""The recap says who won what."""

import pytest

from bot.games.holdem.store import hands
from bot.poker.cards import unspell
from bot.poker.holdem.hand import Deal
from tests.support.simcord_room.night import Night

ROYAL_FLUSH, RAGS = "As Ks Qs Js Ts", "2c 7h 9c 3h 4c"
BEST_FIRST = "Ah Ad", "Kh Kd", "Qh Qd"


@pytest.fixture
def rig(monkeypatch):
    """Every hand has this board, and the best cards at the button's left."""

    def with_board(board):
        def deal(seed, interaction_id, number, players, variant):
            return Deal(tuple(map(unspell, BEST_FIRST[:players])), unspell(board))

        monkeypatch.setattr("bot.poker.holdem.event.dealing.deal", deal)
        monkeypatch.setattr(hands, "deal", deal)

    hands.unpack.cache_clear()  # Other tests have the same seeds, and other cards.
    yield with_board
    hands.unpack.cache_clear()


def names_from_the_buttons_left(night):
    entrants = night.stored().entrants
    return [entrants[entry].player.name for entry in night.hand.entries]


async def recap_after_all_go_in(night, boss):
    while night.hand.betting.turn is not None:
        await night.move("All in", "Call")
    await night.ask_for(boss, "End game", "Yes")
    await night.wait(6)
    return night.table.text.splitlines()


async def test_a_split_pot_names_each_winner_with_their_share(room, ann, bob, boss, rig):
    rig(ROYAL_FLUSH)
    night = await Night(room, ann, bob).start()
    first, second = names_from_the_buttons_left(night)
    recap = await recap_after_all_go_in(night, boss)
    for moment in ("Biggest pot", "Last hand"):
        assert f"**{moment}:** 3,000 in all: 1,500 to {first} and 1,500 to {second}" in recap


async def test_a_side_pot_is_not_given_to_the_winner_of_the_main_pot(room, ann, bob, cy, boss, rig):
    rig(RAGS)
    night = await Night(room, ann, bob, cy).start()
    for move in ("Raise to 40", "Fold", "Fold"):
        await night.move(move)
    await night.wait(6)
    assert night.hand.betting.starting_stacks == (1480, 1530, 1490)
    shortest, deepest, _ = names_from_the_buttons_left(night)
    recap = await recap_after_all_go_in(night, boss)
    assert f"**Biggest pot:** 4,460 in all: 4,440 to {shortest} and 20 to {deepest}" in recap


async def test_a_pot_with_one_winner_names_them_alone(room, ann, bob, boss, rig):
    rig(RAGS)
    night = await Night(room, ann, bob).start()
    winner, _ = names_from_the_buttons_left(night)
    await night.play_to_the_end()
    await night.wait(6)
    assert f"**Biggest pot:** 3,000 to {winner}" in night.table.text.splitlines()
