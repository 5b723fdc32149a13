from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.poker.cards import DECK, NUMBERED, spell
from bot.poker.reading import read_hand, read_pick
from bot.poker.refusal import Refusal


@pytest.mark.parametrize("typed", ["7", " 7 ", "07", "+7", "７", "＋７", "\ufeff7\r", "\xa07"])
def test_a_seven_is_a_seven_however_it_is_typed(typed):
    assert read_pick(typed).number == 7


@pytest.mark.parametrize("typed", ["a", "k", "ace", "7.5", "", "1_0", "²", "1 0", "1e1", "{}"])
def test_anything_but_a_whole_number_is_an_invalid_card_number(typed):
    with pytest.raises(Refusal, match=r"^Invalid card number!\n"):
        read_pick(typed)


@pytest.mark.parametrize(
    "typed", ["18", "-7", "−7", "0", "14", pytest.param("9" * 5000, id="huge")]
)
def test_a_whole_number_past_the_cards_is_an_invalid_range(typed):
    with pytest.raises(Refusal, match=r"^Invalid range!\n"):
        read_pick(typed)


@pytest.mark.parametrize(("typed", "number"), [("k", 13), ("Ace", 1), ("J", 11), ("seven", 7)])
def test_a_card_by_name_gets_its_number_as_a_hint(typed, number):
    with pytest.raises(Refusal, match=rf"type {number}\.$"):
        read_pick(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "AS KS QS JS TS",
        "as,ks,qs,js,10s",
        "AsKsQsJsTs",
        "[As Ks] [Qs Js Ts]",
        "[AsKs][QsJsTs].",
        "(♠A ♠K) (♠Q ♠J ♠10)",
        "As Ks + Qs Js Ts",
        "AsKs+QsJsTs",
        "As & Ks | Qs Js Ts",
        "['As', 'Ks', 'Qs', 'Js', 'Ts']",
        "`As Ks` “Qs Js Ts”",
        "A♠️ K♠ Q♠ J♠ 10♠",
        "A ♠️ K ♠️ Q ♠️ J ♠️ 10 ♠️",
        "Ａｓ，Ｋｓ，Ｑｓ，Ｊｓ，１０ｓ",
    ],
)
def test_a_hand_reads_the_same_however_it_is_typed(typed):
    assert spell(read_hand(typed)) == "As Ks Qs Js Ts"


@pytest.mark.parametrize(
    ("typed", "named"),
    [
        ("as ks qs js", "that is 4"),
        ("as ks qs js ts 9s", "that is 6"),
        ("", "that is 0"),
        ("as AS qs js ts", "Already in the hand: AS"),
        ("1s ks qs js ts", "Not a card: 1s"),
        ("joker ks qs js ts", "Not a card: joker"),
        ("{0} ks qs js ts", "Not a card: {0}"),
    ],
)
def test_a_bad_hand_is_refused_by_its_count_or_its_card(typed, named):
    with pytest.raises(Refusal) as refusal:
        read_hand(typed)
    assert named in str(refusal.value)


@given(st.integers(), st.sampled_from(["{}", " {} ", "{:+}", "{:03}"]))
def test_a_whole_number_plays_exactly_when_it_is_in_range(number, form):
    if 1 <= number <= 13:
        assert read_pick(form.format(number)) == NUMBERED[number]
    else:
        with pytest.raises(Refusal, match="Invalid range!"):
            read_pick(form.format(number))


@given(
    st.lists(st.sampled_from(DECK), min_size=5, max_size=5, unique=True),
    st.sampled_from(["", " ", ",", ", ", "\t", ";"]),
    st.sampled_from([str, lambda card: card.symbol, lambda card: card.symbol + "\ufe0f"]),
    st.sampled_from([str.lower, str.upper]),
)
def test_any_hand_reads_back_from_any_spelling(hand, separator, write, case):
    assert read_hand(case(separator.join(map(write, hand)))) == tuple(hand)


@given(st.text() | st.text("0123456789tjqkacdhs♠ ,+-{}"))
def test_any_text_is_read_or_refused(text):
    with suppress(Refusal):
        assert read_pick(text) in NUMBERED.values()
    with suppress(Refusal):
        assert len(set(read_hand(text)) & set(DECK)) == 5


@pytest.mark.parametrize(
    "typed",
    [
        "As Ks Qs Js 10s.",
        "As-Ks-Qs-Js-10s",
        "A-s K-s Q-s J-s 10-s",
        "♠A ♠K ♠Q ♠J ♠10",
        "♠️A♠️K♠️Q♠️J♠️10",
        "♠ A, ♠ K, ♠ Q, ♠ J, ♠ 10.",
        "As ♠K Q ♠ J♠ - Ts",
    ],
)
def test_full_stops_hyphens_and_a_suit_in_front_are_read(typed):
    assert read_hand(typed) == read_hand("As Ks Qs Js Ts")


@pytest.mark.parametrize(("typed", "named"), [("A K Q J 10", "A K Q J 10"), ("As K Qs Js Ts", "K")])
def test_ranks_alone_are_told_that_suits_are_missing(typed, named):
    with pytest.raises(Refusal, match=f"Suits are missing: {named}\n"):
        read_hand(typed)
