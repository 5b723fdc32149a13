import hmac
import json
from collections import Counter
from pathlib import Path

import pytest

from bot.poker import pick
from bot.poker.cards import DECK, NUMBERED, spell
from bot.poker.dealer import commitment, fair_source, top_of_deck
from bot.poker.odds import odds

DEALS = json.loads((Path(__file__).parents[1] / "cases/deals.json").read_text())


@pytest.mark.parametrize("case", DEALS)
def test_known_seeds_deal_the_known_cards(case):
    seed, interaction = bytes.fromhex(case["seed"]), int(case["interaction"])
    hands = pick.deal(NUMBERED[case["card"]], fair_source(seed, interaction))
    assert [[card.number for card in hand] for hand in hands] == [case["player"], case["house"]]
    assert spell(top_of_deck(seed, interaction)) == case["deck"]
    assert commitment(seed) == case["commitment"]


def chi_squared(seen, chances):
    total = seen.total()
    return sum((seen[key] - total * p) ** 2 / (total * p) for key, p in chances.items())


# Each bound is what a fair deal exceeds one time in a thousand, for its degrees of freedom.


@pytest.mark.parametrize("number", [1, 2, 13])
def test_results_follow_the_exact_odds(number):
    card, seed = NUMBERED[number], bytes([number]) * 32
    seen = Counter(pick.outcome(*pick.deal(card, fair_source(seed, n))) for n in range(20_000))
    exact = odds()[card]
    assert chi_squared(seen, {"won": exact.win, "tied": exact.tie, "lost": exact.lose}) < 13.82


def test_no_number_is_favoured():
    below = fair_source(bytes(32), 1)
    seen = Counter(below(13) for _ in range(200_000))
    assert chi_squared(seen, dict.fromkeys(range(13), 1 / 13)) < 32.91


def test_no_card_is_favoured_at_either_end_of_a_deal():
    decks = [top_of_deck(bytes(32), n) for n in range(10_000)]
    assert all(len(set(deck)) == 20 for deck in decks)
    for place in (0, 19):
        seen = Counter(deck[place] for deck in decks)
        assert chi_squared(seen, dict.fromkeys(DECK, 1 / 52)) < 87.97


@pytest.mark.parametrize("n", [-1, 0, 257, 2**64])
def test_a_range_that_one_byte_cannot_cover_is_a_clear_error(n):
    with pytest.raises(ValueError, match="from 1 to 256"):
        fair_source(b"x", 1)(n)


def test_the_widest_range_is_the_bytes_themselves():
    below = fair_source(b"x", 1)
    assert bytes(below(256) for _ in range(32)) == hmac.digest(b"x", b"1:0", "sha256")
