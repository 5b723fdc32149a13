import re

from tests.support.records import count
from tests.support.simcord_room.night import PUBLIC_LAG, Night, enabled


async def test_it_deals_at_two_and_always_offers_join(room, ann, bob, cy):
    night = await Night(room, ann, bob).start(form="drop-in")
    assert night.to_act and list(night.table.buttons) == ["My seat", "More…", "Join"]
    assert "You have **2,000** (100 BB)\nNet **0**" in (await cy.press(night.table, "Join")).text


async def test_the_tenth_waits_in_line_and_is_pinged_for_a_seat(room):
    members = [room.join(f"P{n}") for n in range(11)]
    night = Night(room, *members)
    await members[0].slash("holdem", form="drop-in")
    for member in members[1:]:
        await member.press(night.table, "Join")
        await night.wait(1)
    assert "**2nd** in line" in night.seat(members[10]).text
    await night.press(members[5], "More…", "Leave", "Yes")
    await night.move("Fold")
    await night.wait(8)
    assert [members[9].id] in night.pings and "You have **" in night.seat(members[9]).text
    assert "**1st** in line" in night.seat(members[10]).text


async def test_top_up_shows_when_allowed_and_closing_gives_every_net(
    room, ann, bob, boss, pokerbot
):
    night = await Night(room, ann, bob).start(form="drop-in", chips=500)
    await night.move("All in")
    await night.move("Call")
    await night.wait(15 + PUBLIC_LAG)
    [broke] = [each for each in (ann, bob) if enabled(night.seat(each), "Top up")]
    assert "Net **-500**" in night.seat(broke).text and "nobody to play" in night.table.text
    assert "Hand 2" in (await night.press(broke, "Top up")).text
    assert "top up after this hand" in (await night.press(broke, "Top up")).text

    await night.ask_for(boss, "Close table", "Yes")
    assert re.search(r"\*\*\+500\*\* \w+, given 500\n", night.table.text)
    assert f"**-500** {broke.player.name}, given 1,000" in night.table.text
    assert night.stored().hands == 2 and "Table over after 1 hand\n" in night.table.text
    assert any("2 players, 1 hand." in seen.text for seen in night.public)
    assert "Table 1: net -500 at /holdem: 1 hand\n" in (await broke.slash("history")).text
    assert "1 table, net -500" in (await broke.slash("stats")).text
    review = await broke.press(night.table, "Review")
    assert "Your net is **-500**" in review.text and "After the last: You -500" in review.alt_text
    assert len((await broke.slash("verify")).message.attachments) == 2
    assert count(room.path, "totals") == 0
    assert pokerbot("export", "--format", "phh").out.count("variant") == 2
    assert len(pokerbot("export", "--format", "results").out.splitlines()) == 1
    again = await broke.press(night.table, "Play again")
    assert "Drop-in" in again.text and "500 chips" in again.text


async def test_a_turn_comes_back_below_a_review(room, ann, bob):
    for member in (ann, bob):
        await member.slash("poker", card="3")
    night = await Night(room, ann, bob).start(form="drop-in")
    reader = await night.move("Fold")
    await night.wait(6)
    review = await reader.press(await reader.press(night.table, "More…"), "Review")
    await night.move("Call")
    await night.wait(1)
    *_, above, seat = [seen for seen in reader.sees() if seen.private]
    assert above.text == review.text and seat.text.startswith("Your turn")
    # An open table has no proof yet, so /verify passes over it to the hand before.
    assert "Seed" in (await reader.slash("verify")).text
