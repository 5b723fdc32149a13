import random
import re
from dataclasses import replace
from pathlib import Path

import pokerkit
import pytest

from bot.poker.cards import DECK, unspell
from bot.poker.holdem.betting import CALL, FOLD, Betting, Blinds, Forced, Move
from bot.poker.holdem.event.forms import DROP_IN, SIT_AND_GO
from bot.poker.holdem.hand import Deal, HoldemHand, PastHand
from bot.poker.holdem.history import pokerstars
from tests.poker.holdem.events import lobby
from tests.poker.holdem.play import new_hand, played_out
from tests.support.sweeps import sweep

CASES = Path(__file__).parents[2] / "cases"
AWKWARD = ["a: folds", "a  folds", "[x] (button)", "line\nbreak", "***", "田中 😀", "Zoë"]


def written(hand, form=SIT_AND_GO, names=AWKWARD):
    safe = pokerstars.safe_names(dict(enumerate(names)))
    return pokerstars.write(
        replace(lobby(1, form), number=12), PastHand(hand, 1, 1772828049), safe, 0, {}
    )


def stacks_by_pokerkit(text):
    [history] = pokerkit.HandHistory.from_pokerstars(text, error_status=True)
    *_, last = history
    return dict(zip(history.players, last.stacks, strict=True))


def test_a_hand_is_written_as_the_format_has_it():
    cards = Deal(tuple(map(unspell, ["As Qd", "9c 8c", "2d 7h"])), unspell("Qc 8d 2h 6s 3d"))
    hand = HoldemHand(7, (0, 1, 2), cards, Betting.open((1500, 400, 2600), Blinds(15, 30)))
    for made in (
        Move(folds=True),
        Move(raise_to=90),
        CALL,
        Move(raise_to=100),
        Move(raise_to=310),
        CALL,
    ):
        hand = hand.after(made)
    text = written(hand, names=["Player One", "Player Two", "Computer 1"])
    known = (CASES / "tracker.txt").read_text().replace(" UTC", " UTC [2026/03/06 15:14:09 ET]")
    assert text.strip() == known.strip()
    assert written(hand, DROP_IN).startswith(
        "PokerStars Hand #12000007: Hold'em No Limit (15/30) - "
    )


@pytest.mark.parametrize("form", [SIT_AND_GO, DROP_IN])
@pytest.mark.parametrize("hands", [40, sweep(600)])
def test_pokerkit_reads_random_hands_to_our_stacks(form, hands):
    chance, met, names = random.Random(1), set(), pokerstars.safe_names(dict(enumerate(AWKWARD)))
    for _ in range(hands):
        stacks = tuple(chance.randint(5, 40) * 120 for _ in range(chance.randint(2, 7)))
        hand = new_hand(chance, stacks)
        forced = Forced.usual(len(stacks), Blinds(10, 20), chance.random() < 0.8)
        hand = replace(hand, betting=Betting.open(stacks, Blinds(10, 20), forced))
        hand = played_out(chance, hand, needless_folds=False)
        text, splits = written(hand, form), sum(len(award.shares) > 1 for award in hand.awards)
        theirs = stacks_by_pokerkit(text)
        # pokerkit gives all of a pot's odd chips to one winner.
        assert [theirs[names[n]] for n in hand.entries] == pytest.approx(
            hand.finishing_stacks, abs=2 * splits
        )
        met.update(re.findall("side pot|Uncalled", text), ["split"] * splits)
        met.update(["no small blind"] * ("small blind" not in text))
        seen = {card for card in DECK if re.search(rf"[\[ ]{card}[\] ]", text)}
        assert seen == {*hand.cards.holes[0], *sum(hand.shown.values(), hand.board)}
    assert met == {"side pot", "Uncalled", "split", "no small blind"}


def test_pokerkit_reads_a_hand_whose_pot_is_empty():
    stacks, blinds = (500, 500, 500), Blinds(10, 20)
    betting = Betting.open(stacks, blinds, Forced.usual(3, blinds, has_small_blind=False))
    hand = replace(new_hand(random.Random(1), stacks), betting=betting).after(FOLD).after(FOLD)
    assert stacks_by_pokerkit(written(hand, names="ABC")) == dict.fromkeys("ABC", 500)


def test_the_lowest_straight_is_five_high():
    cards = Deal(tuple(map(unspell, ["As 2d", "9c 8c"])), unspell("3c 4d 5h Ks Kd"))
    hand = HoldemHand(1, (0, 1), cards, Betting.open((20, 20), Blinds(10, 20))).after(CALL)
    assert "(a straight, Five high)" in written(hand)
