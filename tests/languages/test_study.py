"""The figures and menus of a review hold up in other languages."""

from bot.games.holdem.views import shove_review
from bot.poker.holdem.analysis.range_equity import Share
from bot.poker.holdem.analysis.review import graded_decisions
from bot.poker.language import Language, speaking
from tests.poker.holdem.events import all_go_in, rigged, table


class Wordy(Language):
    def translate(self, english, context):
        return f"{english} {english} {english}"

    def figure(self, number, spec):
        return format(number, spec).replace(".", ",")


def test_a_sampled_share_follows_the_language():
    with speaking(Wordy()):
        assert f"{Share(0.4612, 0.004)}" == "46,12% ±0,40"


def test_a_long_verdict_on_a_shove_fits_in_a_menu():
    event, _ = rigged(200, 200)
    hand = table(all_go_in(event)).hand
    decisions = graded_decisions([hand], hand.entries[0])
    with speaking(Wordy()):
        menu, *_ = shove_review.page(1, decisions, decisions[0], None).controls
    [choice] = menu.choices.values()
    assert len(choice) == 100 and choice.endswith("…")
