import io
from dataclasses import replace
from itertools import combinations, pairwise

import pytest
from PIL import Image, ImageChops

from bot.games.holdem.views.table_picture import picture
from bot.pictures import lettering
from bot.pictures.oval import OvalTable, Plate, PlateStyle
from bot.poker.cards import unspell
from tests.poker.holdem.events import started, table


def pixels(drawn):
    return Image.open(io.BytesIO(drawn.png())).convert("RGB")


def changed(before, after):
    """The box around every pixel that differs."""
    return ImageChops.difference(pixels(before), pixels(after)).getbbox()


def with_seat(drawn, place, **change):
    seats = list(drawn.seats)
    seats[place] = seats[place]._replace(**change)
    return replace(drawn, seats=tuple(seats))


@pytest.mark.parametrize("players", range(2, 10))
def test_the_reader_sits_at_the_bottom_with_their_cards_face_up(players):
    at = table(started(players))
    entry = at.seats[-1].entry
    drawn = picture(at, entry, {})
    own, *others = drawn.seats
    assert (own.name, own.cards) == ("You", at.view(entry).hole)
    assert [plate.name for plate in others] == [seat.player.name for seat in at.seats[:-1]]
    assert pixels(drawn).size == (800, 440) and len(drawn.png()) < 60_000
    left, top, right, bottom = changed(drawn, with_seat(drawn, 0, cards=unspell("2c 3c")))
    assert 340 < left < 400 < right < 460 and 300 < top < bottom < 380


@pytest.mark.parametrize("players", range(2, 10))
def test_each_seat_has_a_whole_plate_of_its_own(players):
    drawn = OvalTable((Plate("Ann", "1,500", PlateStyle.IN),) * players, (), "Pot 30", "")
    plates = [changed(drawn, with_seat(drawn, n, style=PlateStyle.TO_ACT)) for n in range(players)]
    assert {(right - left, bottom - top) for left, top, right, bottom in plates} == {(176, 64)}
    for one, other in combinations(plates, 2):
        assert one[2] <= other[0] or other[2] <= one[0] or one[3] <= other[1] or other[3] <= one[1]


@pytest.mark.parametrize(
    "change",
    [
        {"name": "Bob"},
        {"chips": "1,600"},
        {"tag": "40"},
        {"has_button": True},
        {"cards": unspell("As Kd")},
    ],
)
def test_all_that_is_said_of_a_seat_is_drawn_beside_it(change):
    drawn = OvalTable((Plate("Ann", "1,500", PlateStyle.IN),) * 2, (), "Pot 30", "")
    left, _, right, bottom = changed(drawn, with_seat(drawn, 1, **change))
    assert 290 < left < right < 510 and bottom < 135


def test_the_board_is_drawn_from_the_left_and_dims_what_does_not_play():
    board = unspell("As Kd 7c 7h 2s")
    streets = [OvalTable((), board[:cards], "Pot 30", "") for cards in range(6)]
    places = [changed(before, after) for before, after in pairwise(streets)]
    assert places == [(204 + 80 * n, 178, 276 + 80 * n, 278) for n in range(5)]
    assert changed(streets[5], replace(streets[5], dimmed=board[4:])) == places[4]
    assert changed(streets[5], replace(streets[5], pot="Pot 90"))[3] < 178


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
