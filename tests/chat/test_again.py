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
    assert "this is hand 3 again" in shown.text
    assert "Hand 4 ·" in (await bob.press(shown, "Play again")).text


async def test_each_hand_that_a_friends_message_shows_deals_you_a_new_one(ann, bob, finished):
    anns = await finished(ann)
    await finished(bob, await bob.press(anns, "Play again"))
    anns = await finished(ann, await ann.press(anns, "Play again"))
    new = await bob.press(anns, "Play again")
    assert "Hand 4 ·" in new.text and not new.private and "pressed that button" not in new.text


async def test_the_hand_after_a_repeat_is_not_called_one(ann, finished):
    shown = await finished(ann)
    old_button = shown.message.components[0].children[0].custom_id
    await finished(ann, await ann.press(shown, "Play again"))
    repeat = await ann.press_id(shown, old_button)
    assert repeat.id == shown.id and "this is hand 2 again" in repeat.text
    assert "pressed that button" not in (await ann.press(repeat, "Play again")).text


async def test_an_open_draw_is_brought_back_without_rewriting_another_hand(room, ann):
    old = await ann.press(await ann.slash("draw"), "Draw")
    await ann.slash("draw")
    shown = await ann.press(old, "Play again")
    assert shown.private and "hand to finish" in shown.text and "Hand 2 ·" in shown.text
    assert room.look(old).text == old.text


async def test_verify_names_the_hand_to_check_if_a_footer_is_gone(ann, finished):
    shown = await finished(ann, await ann.press(await finished(ann), "Play again"))
    assert "instead" not in (await ann.slash("verify", hand=2)).text
    shown = await ann.press(shown, "Play again")
    is_over = "Play again" in shown.buttons
    advice = "verify hand 3 instead" if is_over else "finish hand 3 and verify it instead"
    assert advice in (await ann.slash("verify", hand=2)).text


async def test_verify_points_to_a_public_hand_that_quiet_has_left_as_it_was(room, ann, finished):
    old = await finished(ann, await ann.press(await finished(ann), "Play again"))
    await room.join("Boss", manager=True).slash("setup", quiet=True)
    await ann.press(old, "Play again")
    proof = await ann.slash("verify", hand=2)
    commitment = proof.embed.fields[0].value.strip("`")
    assert "this hand's own footer" in proof.text and "rewritten" not in proof.text
    assert f"Commitment used {commitment}" in room.look(old).text


async def test_after_quiet_is_set_an_old_public_hand_deals_in_private(room, ann, finished):
    old = await finished(ann)
    await room.join("Boss", manager=True).slash("setup", quiet=True)
    new = await finished(ann, await ann.press(old, "Play again"))
    assert new.private and room.look(old).text == old.text
    repeat = await ann.press(old, "Play again")
    assert repeat.private and "this is hand 2 again" in repeat.text
    assert (await ann.press(new, "Play again")).id == new.id


async def test_verify_points_to_a_commitment_that_can_still_be_seen(room, ann, finished):
    shown = await finished(ann)
    for _ in "23":
        shown = await finished(ann, await ann.press(shown, "Play again"))
    proof = await ann.slash("verify", hand=3)
    [commitment] = [field.value.strip("`") for field in proof.embed.fields[:1]]
    assert "this hand's own footer" in proof.text and f"Commitment used {commitment}" in shown.text
    assert "verify hand 3 instead" in (await ann.slash("verify", hand=2)).text
