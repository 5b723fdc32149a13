"""Programs read the files of hands, so the language of a server must not change them."""

from dataclasses import replace

import pytest

from bot.games.holdem.store import exports
from bot.poker.holdem.hand import PastHand
from bot.poker.language import Language, speaking, spoken
from bot.text import story
from tests.poker.holdem.events import MANAGER, PEOPLE, all_go_in, lobby, next_hand, seasoned, table


class Marked(Language):
    """This made-up language changes every word, number and ordinal."""

    def translate(self, english, context):
        return f"Zz{english}"

    def translate_count(self, one, many, count):
        return f"Zz{many}"

    def fill(self, sentence, gaps):
        return f"Zz{super().fill(sentence, gaps)}"

    def figure(self, number, spec):
        return f"Zz{number}"

    def ordinal_form(self, place):
        return "other"


@pytest.fixture(scope="module")
def played():
    """A finished game of Ann, a computer, a player named You and one who was then deleted."""
    event = lobby(0).with_computers(1)
    for player, name in zip(PEOPLE, ["Ann", "You", "Bob"], strict=False):
        event = event.join(replace(player, name=name), 5, 0)
    event = seasoned(event.start(MANAGER, 5, 0))
    past = []
    while event.is_on:
        event = all_go_in(event)
        past.append(PastHand(table(event).hand, 1, 0))
        event = next_hand(event)
    return event.with_entrant(replace(event.entrant_of(PEOPLE[2]), player=None)), past


def files_of(event, past):
    entry = event.entrant_of(PEOPLE[0]).entry
    return [
        "".join(exports.as_phh(event, past)),
        "".join(exports.as_seen_by(event, past, entry)),
        "".join(exports.for_trackers(event, past, entry)),
    ]


def test_the_files_of_hands_are_the_same_in_any_language(played):
    event, past = played
    in_english = files_of(event, past)
    with speaking(Marked()):
        assert "Computer 1" not in story.names(event.contestants).values()
        assert files_of(event, past) == in_english
    for text in in_english:
        assert "Computer 1" in text and "Deleted player" in text and "no. " in text
    for_trackers = in_english[-1]
    assert "(a pair of " in for_trackers and "in 2nd place" in for_trackers


def test_a_file_that_is_half_written_leaves_the_spoken_language_alone(played):
    event, past = played
    language = Marked()
    with speaking(language):
        sections = exports.as_phh(event, past)
        next(sections)
        assert spoken() is language
