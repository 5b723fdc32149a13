import io
from dataclasses import replace

import pytest
from PIL import Image

from bot.games.holdem.views.table_picture import picture
from bot.pictures import lettering
from tests.poker.holdem.events import started, table


@pytest.mark.parametrize("players", range(2, 10))
def test_the_reader_sits_at_the_bottom_with_their_cards_face_up(players):
    at = table(started(players))
    entry = at.seats[-1].entry
    drawn = picture(at, entry, {})
    own, *others = drawn.seats
    assert (own.name, own.cards) == ("You", at.view(entry).hole)
    assert [plate.name for plate in others] == [seat.player.name for seat in at.seats[:-1]]
    assert Image.open(io.BytesIO(drawn.png())).width == 800 and len(drawn.png()) < 60_000


@pytest.mark.parametrize(
    ("name", "drawn"),
    [("Zoë", "Zoë"), ("Дмитрий", "Дмитрий"), ("田中", "No. 1"), ("A😀", "No. 1")],
)
def test_a_name_that_the_font_lacks_becomes_its_number(name, drawn):
    at = table(started(2))
    seat = at.seating.seat(1)
    at = at.with_seat(replace(seat, player=replace(seat.player, name=name)))
    assert picture(at, 2, {}).seats[1].name == drawn


def test_a_long_name_is_cut_to_its_plate():
    short = lettering.shortened("W" * 32, 27, 160)
    assert short.endswith("W…") and lettering.width(short, 27) <= 160
