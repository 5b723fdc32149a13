"""`Play again`, in both games against the house."""

import pytest

from tests.support.records import count


@pytest.fixture(params=["poker", "draw"])
def finished(request):
    async def finish(member, seen=None):
        """A hand of their own, or the one that a press has dealt them."""
        options = {"card": "7"} if request.param == "poker" else {}
        seen = seen or await member.slash(request.param, **options)
        return await member.press(seen, "Draw") if request.param == "draw" else seen

    return finish


async def test_a_second_press_on_anothers_hand_shows_your_own_newest(room, ann, bob, finished):
    anns = await finished(ann)
    first = await finished(bob, await bob.press(anns, "Play again"))
    await finished(bob, await bob.press(first, "Play again"))
    shown = await bob.press(anns, "Play again")
    assert shown.private and "Hand 3 ·" in shown.text and count(room.path, "hands") == 3
    assert "Hand 4 ·" in (await bob.press(shown, "Play again")).text


async def test_after_quiet_is_set_an_old_public_hand_deals_in_private(room, ann, finished):
    old = await finished(ann)
    await room.join("Boss", manager=True).slash("setup", quiet=True)
    new = await finished(ann, await ann.press(old, "Play again"))
    assert new.private and room.look(old).text == old.text
    assert (await ann.press(new, "Play again")).id == new.id


async def test_verify_points_to_a_commitment_that_can_still_be_seen(room, ann, finished):
    shown = await finished(ann)
    for _ in "23":
        shown = await finished(ann, await ann.press(shown, "Play again"))
    proof = await ann.slash("verify", hand=3)
    [commitment] = [field.value.strip("`") for field in proof.embed.fields[:1]]
    assert "this hand's own footer" in proof.text and f"Commitment used {commitment}" in shown.text
    assert "now shows hand 3" in (await ann.slash("verify", hand=2)).text
