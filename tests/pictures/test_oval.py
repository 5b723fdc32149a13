import io
import random
from dataclasses import replace

import pytest
from PIL import Image

from bot.games.holdem.views.hand_view import HandView
from bot.pictures import lettering
from bot.poker.holdem.hand import deal
from tests.poker.holdem.play import any_move
from tests.poker.holdem.test_table import started


@pytest.mark.parametrize("players", range(2, 10))
def test_the_public_message_does_not_depend_on_a_hidden_card(players):
    chance, table = random.Random(players), started(players)
    while table.to_act:
        other = deal(b"other", 1, 1, players)
        board = table.hand.board + other.board[len(table.hand.board) :]
        changed = replace(table, hand=replace(table.hand, cards=other._replace(board=board)))
        assert HandView(changed).reply() == HandView(table).reply()
        table = table.move(any_move(chance, table.hand.betting), 0)
    png = HandView(table).reply().picture.png()
    assert Image.open(io.BytesIO(png)).width == 800 and len(png) < 60_000


@pytest.mark.parametrize(
    ("name", "drawn"),
    [("Zoë", "Zoë"), ("Дмитрий", "Дмитрий"), ("田中", "Seat 1"), ("A😀", "Seat 1")],
)
def test_a_name_that_the_font_lacks_becomes_its_seat_number(name, drawn):
    table = started(2)
    seat = table.game.seats[0]
    game = table.game.with_seat(replace(seat, player=replace(seat.player, name=name)))
    assert HandView(replace(table, game=game)).reply().picture.seats[0].name == drawn


def test_a_long_name_is_cut_to_its_plate():
    short = lettering.shortened("W" * 32, 27, 160)
    assert short.endswith("W…") and lettering.width(short, 27) <= 160
