import pytest


async def test_classify_names_the_category(ann):
    reply = await ann.slash("classify", hand="A♠️ K♠ Q♠ J♠ 10♠")
    assert reply.text == "Straight flush\n`A♠ K♠ Q♠ J♠ 10♠`"
    assert "A♠ K♠ Q♠ J♠ 10♠" in reply.alt_text


async def test_the_wheel_is_a_straight_only_on_request(ann):
    plain = await ann.slash("classify", hand="as 2d 3c 4h 5s")
    assert plain.embed.title == "High card"
    assert "ace_low" in plain.text
    asked = await ann.slash("classify", hand="as 2d 3c 4h 5s", ace_low=True)
    assert asked.embed.title == "Straight"
    assert "ace_low" not in asked.text


@pytest.mark.parametrize(
    ("hand", "named"),
    [("as ks qs js", "that is 4"), ("as AS", "hand: AS"), ("<@1> ks", r"Not a card: \<\@1\>")],
)
async def test_a_bad_hand_is_refused_privately_and_as_typed(ann, hand, named):
    reply = await ann.slash("classify", hand=hand)
    assert reply.private
    assert named in reply.text


async def test_a_space_between_rank_and_suit_is_no_missing_suit(ann):
    assert "Straight flush" in (await ann.slash("classify", hand="A s K s Q s J s T s")).text


async def test_of_six_or_seven_cards_it_names_the_best_five(ann):
    seen = await ann.slash("classify", hand="Ah Kh 2h 9c 7h Ac 3h")
    assert seen.embed.title == "Flush" and "`A♥ K♥ 2♥ 7♥ 3♥`" in seen.text
    assert "that is 8" in (await ann.slash("classify", hand="Ah Kh 2h 9c 7h Ac 3h 4d")).text
