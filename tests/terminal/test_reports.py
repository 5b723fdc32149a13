import pytest

ZEROS = "0" * 64


def test_odds_has_a_line_for_every_pick(pokerbot):
    _, *lines = pokerbot("odds").out.splitlines()
    assert len(lines) == 13
    assert lines[-1].split() == ["1", "55.87%", "8.96%", "35.17%", "179"]


def test_verify_prints_the_commitment_and_then_the_hands_or_the_deck(pokerbot):
    commitment = "Commitment: 66687aadf862bd776c8fc18b8e9f8e20\n"
    hands = "Your five cards are 1 1 4 12 1\nMy five cards are 11 9 13 3 12\n"
    assert pokerbot("verify", ZEROS, 1, "--card", 1).out.startswith(commitment + hands)
    deck = "2c Kc Ks 8h 4s 6d 7d Ad Tc Jc Qc 6c 2h 9s 2d 8s Th 5s 7s 6s\n"
    assert pokerbot("verify", ZEROS, 1).out == commitment + deck


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["00", 1], "64 hex digits"), ([ZEROS, 1, "--card", 0], "Invalid range!")],
)
def test_verify_names_a_bad_argument(pokerbot, arguments, cause):
    done = pokerbot("verify", *arguments)
    assert (done.status, done.out) == (2, "") and cause in done.err


def test_coach_lists_all_32_choices_best_first(pokerbot):
    lines = pokerbot("coach", "4♣ 4♦ 9h JS Ad", "Tc Td 2h 6s 7c").out.splitlines()
    assert lines[0].split() == ["Js", "Ad", "4814/11480", "41.93%"]
    chances = [float(line.split()[-1].rstrip("%")) for line in lines]
    assert len(lines) == 32 and chances == sorted(chances, reverse=True)


def test_coach_refuses_a_card_that_is_in_both_hands(pokerbot):
    done = pokerbot("coach", "4c 4d 9h Js Ad", "Tc Td 2h 6s 4c")
    assert done.status == 2 and "4c" in done.err
