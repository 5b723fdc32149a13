"""A seat can be worded in a language whose grammar is not English's."""

from bot.games.holdem.views.move_buttons import seat_buttons
from bot.games.holdem.views.table_words import TableWords
from bot.poker.holdem.betting import FOLD
from bot.poker.language import Language, speaking
from tests.poker.holdem.events import move, next_hand, started, table


class SecondPerson(Language):
    """This changes only the sentences that were written for the reader."""

    def translate(self, english, context):
        return english.replace("You ", "Thou hast ")


class OneWord(Language):
    def translate(self, english, context):
        return "word"


def test_the_reader_has_sentences_of_their_own():
    event = move(started(2), FOLD)
    winner, folder = table(event).hand.entries
    with speaking(SecondPerson()):
        winners_seat = TableWords(table(event), winner, {})
        folders_seat = TableWords(table(event), folder, {})
        assert "Thou hast won" in winners_seat.headline()
        assert "Thou" not in folders_seat.headline()
        assert "Thou hast folded" in folders_seat.last_moves()[0]
        assert "Thou" not in winners_seat.last_moves()[0]
        [last_result] = TableWords(table(next_hand(event)), winner, {}).last_result({})
        assert "Thou hast won" in last_result


def test_buttons_that_are_translated_alike_keep_different_ids():
    at = table(started(3))
    waiting = next(seat for seat in at.seats if seat != at.to_act)
    with speaking(OneWord()):
        buttons = seat_buttons(1, at, waiting, [])
    assert len({button.custom_id for button in buttons}) == len(buttons)
