import io
import random
from itertools import combinations

from PIL import Image

from bot.pictures import faces
from bot.pictures.canvas import FELT, GOLD, LIT_FELT
from bot.pictures.card_rows import CardRow, CardRows
from bot.pictures.faces import Ribbon
from bot.poker import pick
from bot.poker.cards import DECK, NUMBERED, unspell
from bot.poker.ranking import Outcome, strength


def opened(picture):
    return Image.open(io.BytesIO(picture.png()))


def test_no_two_cards_look_alike():
    cards = [*DECK, *NUMBERED.values()]
    assert len({faces.face(card, True, None, FELT).tobytes() for card in cards}) == len(cards)


def test_the_table_shows_each_card_with_the_pick_the_rank_and_the_winner_marked():
    mine, house = unspell("5 10 10 1 8"), unspell("11 5 2 13 11")
    image = opened(
        CardRows(
            CardRow("You", mine, pick.rank(mine), Outcome.LOST, Ribbon.PICK, [0]),
            CardRow("House", house, pick.rank(house), Outcome.WON),
        )
    )
    for top, cards, lit, ground in ((66, mine, {1, 2}, FELT), (314, house, {0, 4}, LIT_FELT)):
        for place, card in enumerate(cards):
            band = Ribbon.PICK.band() if (cards, place) == (mine, 0) else None
            left = 32 + 150 * place
            shown = image.crop((left, top, left + faces.WIDTH, top + faces.HEIGHT))
            assert shown.tobytes() == faces.face(card, place in lit, band, ground).tobytes()
    colours = image.convert("RGB")
    assert (colours.getpixel((9, 124)), colours.getpixel((9, 372))) == (FELT, GOLD)


def test_a_lit_or_marked_card_differs_from_a_plain_one():
    looks = [(False, None), (True, None), *((True, ribbon.band()) for ribbon in Ribbon)]
    for one, other in combinations(looks, 2):
        assert faces.face(DECK[0], *one, FELT) != faces.face(DECK[0], *other, FELT)


def test_the_busiest_tables_stay_under_40_kb():
    chance = random.Random(1)
    for _ in range(60):
        cards = tuple(chance.sample(DECK, 10))
        rows = [
            CardRow(who, hand, strength(hand), outcome, Ribbon.NEW, chance.sample(range(5), 3))
            for who, hand, outcome in (
                ("Challenger", cards[:5], Outcome.WON),
                ("Opponent", cards[5:], Outcome.LOST),
            )
        ]
        assert len(CardRows(*rows).png()) < 40_000
