"""The proofreader finds each kind of fault, so that its silence elsewhere means something."""

import pytest

from bot.poker.language import say, speaking
from bot.text import translations
from tests.support.languages.catalogues import write_catalogue
from tests.support.languages.proofreader import Proofreader
from tests.support.languages.tracing import MADE_UP, OTHER_MADE_UP, traced_languages
from tests.support.standin import GUILD


def button(label):
    return {"components": [{"type": 1, "components": [{"type": 2, "label": label}]}]}


def faults_of(word_it, *, spoken=MADE_UP, wanted=MADE_UP):
    proofreader = Proofreader({GUILD: wanted})
    with traced_languages(MADE_UP, OTHER_MADE_UP) as folder:
        write_catalogue(folder, "de")
        with speaking(translations.load(spoken)):
            proofreader.read_request(GUILD, word_it(), [])
    return "\n".join(proofreader.faults)


@pytest.mark.parametrize(
    ("word_it", "fault"),
    [
        (lambda: {"content": f"{say('You win.')} Well done."}, "'Well done' is not translated"),
        (lambda: {"content": say("You {verb}.", verb="lose")}, "'lose' is not translated"),
        (lambda: {"content": say("You win {chips}.", chips="1,200")}, "'1,2' is not translated"),
        (lambda: {"content": say("I do not know {typed}.")}, "{typed} was never filled"),
        (lambda: {"embeds": [{"footer": {"text": "Hand 1"}}]}, "'Hand' is not translated"),
        (lambda: {"attachments": [{"description": "A table"}]}, "table' is not translated"),
        (lambda: button("Fold"), "'Fold' is not translated"),
        (lambda: button(say("x" * 60)), "has more than 80 characters"),
        (lambda: {"title": say("x" * 40)}, "has more than 45 characters"),
    ],
)
def test_a_fault_is_found(word_it, fault):
    assert fault in faults_of(word_it)


def test_words_of_another_language_or_missing_from_a_catalogue_are_found():
    def greeting():
        return {"content": say("{name} wins {chips:,}.", name="Player1x", chips=1200)}

    assert not faults_of(greeting)
    assert "is shown in place of" in faults_of(greeting, spoken=OTHER_MADE_UP)
    assert "is not translated" in faults_of(greeting, spoken="de", wanted="de")
