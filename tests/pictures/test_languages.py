"""Pictures show each language its own words, and long words stay in their places."""

import io

import pytest
from PIL import Image

from bot.pictures import faces, lettering
from bot.pictures.canvas import FELT
from bot.pictures.card_rows import WIDTH, CardRow, CardRows
from bot.pictures.charts import OddsChart
from bot.pictures.faces import Ribbon
from bot.pictures.ranking_chart import RankingChart
from bot.poker.cards import unspell
from bot.poker.language import Language, call_in
from bot.poker.ranking import Outcome, strength

CARDS = unspell("Qs Qh 7d 7c 2s")
ROW = CardRows(CardRow("You", CARDS, strength(CARDS), Outcome.WON, Ribbon.NEW, [0]))


class Rewording(Language):
    def __init__(self, english, reworded):
        self.words = {english: reworded}

    def translate(self, english, context):
        return self.words.get(english, english)


@pytest.mark.parametrize(
    ("picture", "word"),
    [(ROW, "WINS"), (ROW, "NEW"), (ROW, "queens"), (OddsChart(), "Tie"), (RankingChart(), "Flush")],
)
def test_no_language_is_shown_the_words_of_another(picture, word):
    english = picture.png()
    assert call_in(Rewording(word, "Other"), picture.png) != english
    assert picture.png() == english


def test_a_long_caption_leaves_the_badge_alone():
    def badge(png):
        return Image.open(io.BytesIO(png)).crop((WIDTH - 134, 0, WIDTH, 64)).tobytes()

    wordy = Rewording("queens", "queens of a very long name")
    assert badge(call_in(wordy, ROW.png)) == badge(ROW.png())


def test_a_long_word_stays_inside_its_ribbon():
    def left_edge(word):
        face = faces.face(CARDS[0], True, Ribbon.SWAP.band()._replace(word=word), FELT)
        return face.crop((0, 0, 4, faces.HEIGHT)).tobytes()

    assert left_edge("AUSTAUSCHEN") == left_edge("SWAP")


def test_text_shrinks_to_fit_and_is_cut_only_when_it_would_be_too_small_to_read():
    room = lettering.width("TAUSCHEN", 20)
    assert lettering.fitted("SWAP", 27, room) == ("SWAP", 27)
    assert lettering.fitted("TAUSCHEN", 27, room) == ("TAUSCHEN", 20)
    text, size = lettering.fitted("TAUSCHEN" * 3, 27, room)
    assert text.endswith("…") and size == 16 and lettering.width(text, size) <= room
