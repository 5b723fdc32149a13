import re
from pathlib import Path

import pokerkit
import pytest

from tests.support.simcord_room.night import Night, begun, layout


async def finish(night):
    """All bet the pot, for as long as anyone can."""
    for _ in range(400):
        if not night.stored().is_on or night.stored().hands > 8:
            return
        await (night.move("All in", "Pot", "Call", "Check") if night.to_act else night.wait(6))


async def test_a_seat_has_four_cards_names_the_two_that_play_and_keeps_to_the_pot(
    room, ann, bob, cy
):
    night = await Night(room, ann, bob, cy).start(variant="omaha")
    assert "pot-limit Omaha" in night.lobby.text
    seat = night.seat(night.to_act)
    assert all(
        "**Exactly two**" in seen.text for seen in (night.lobby, seat, night.seat(night.waiting))
    )
    assert "**Exactly two**" in (await night.press(night.waiting, "Ranks")).text
    await night.press(night.waiting, "Back")
    box = await night.to_act.actor.click(seat.message, label="Raise…")
    assert "3bb or pot" in str(box.modal)
    assert "3bb or pot." in (await night.to_act.type_in(seat, "Raise…", "lots")).text
    assert layout(seat)[2][0] == "Pot 70" and seat.buttons["All in"].disabled
    assert "the pot is the limit" in (await night.to_act.type_in(seat, "Raise…", "200")).text
    for _ in range(3):
        await night.move("Call", "Check")
    await night.wait(3)
    assert "Exactly two" not in night.seat(ann).text
    # On the river there is no draw, which would be named in place of the two cards.
    for _ in range(6):
        await night.move("Check")
    await night.wait(3)
    held, playing = (
        part.split()
        for part in re.fullmatch("(.*) · .*, with (.*)", night.seat(ann).embed.title).groups()
    )
    assert len(held) == 4 and len(playing) == 2 and set(playing) < set(held)


@pytest.mark.parametrize("form", ["game", "drop-in", "tournament"])
async def test_people_and_computers_play_it_and_pokerkit_agrees(
    room, ann, bob, boss, pokerbot, form
):
    options = {"variant": "omaha", "computers": 2, "chips": 500}
    if form == "tournament":
        night = await begun(room, boss, [ann, bob], **options)
        assert "ante" not in (await night.ask_for(ann, "Levels")).text
        await night.press(ann, "Back")
    else:
        night = await Night(room, ann, bob).start(
            **options | ({"form": form} if form != "game" else {})
        )
    await finish(night)
    await boss.press_id(night.table, "holdem-end:1:1")
    await night.wait(6)
    assert "Luck in all-ins" in (await ann.press(night.table, "Review")).text
    page = await ann.press(await ann.slash("stats"), "My hold'em")
    assert [field.name for field in page.embed.fields] == ["Omaha"]

    Path("hands.phhs").write_text(pokerbot("export", "--format", "phh").out)
    assert "Deal: checked" in pokerbot("replay", "hands.phhs").err
    histories = [
        h
        for h in pokerkit.HandHistory.loads_all(Path("hands.phhs").read_text())
        if h.finishing_stacks
    ]
    assert histories and {each.variant for each in histories} == {"PO"}
    for history in histories:
        assert [*history][-1].stacks == pytest.approx(history.finishing_stacks, abs=2)
    tracker = pokerbot("export", "--format", "pokerstars", "--player", ann.id).out
    assert re.search(r"Omaha Pot Limit.*(?s:.*)Dealt to Ann \[(\w\w ){3}\w\w\]", tracker)


async def test_a_league_can_play_it_and_play_again_keeps_it(room, ann, bob, boss):
    post = await boss.slash("tournament", time="00:20", weekly=True, variant="omaha")
    await room.env.advance_time(3600)
    assert Night(room).table.id != post.id and "pot-limit Omaha" in Night(room).table.text
    room.channel = room.server.create_text_channel("other")
    night = await Night(room, ann, bob).start(variant="omaha")
    await night.ask_for(boss, "End game", "Yes")
    assert "Omaha" in (await ann.press(night.table, "Play again")).text


async def test_equity_says_that_it_read_omaha(ann):
    seen = await ann.slash("equity", hands="KsKd7c2h QhJhTs9s Kh8h7d", dead="3c")
    assert seen.text.startswith("Equity in Omaha\nBoard: `K♥ 8♥ 7♦`\nDead: `3♣`")
