from tests.support.simcord_room.night import PUBLIC_LAG, Night


async def test_a_table_keeps_its_stakes_in_top_ups_files_and_the_next_table(
    room, ann, bob, boss, pokerbot
):
    refused = await ann.slash("holdem", form="drop-in", pace="long")
    assert refused.private and "never rise" in refused.text
    night = Night(room, ann, bob)
    assert "stay at 25/50" in (await ann.slash("holdem", form="drop-in", blinds="50")).text
    await bob.press(night.table, "Join")
    loser = await night.move("Fold")
    await loser.press([seen for seen in loser.sees() if seen.private][-1], "Top up")
    await night.wait(7 + PUBLIC_LAG)
    assert sorted(night.hand.betting.starting_stacks) == [5000, 5025]
    await night.ask_for(boss, "Close table", "Yes")
    assert "blinds_or_straddles = [25, 50]" in pokerbot("export", "--format", "phh").out
    again = await ann.press(night.table, "Play again")
    assert "stay at 25/50" in again.text and "5,000 chips" in again.text


async def test_someone_alone_keeps_their_turn_until_the_command_seats_a_second(room, ann, bob):
    night = await Night(room, ann).start(form="drop-in", computers=1)
    while not night.to_act:
        await night.wait(0.5)
    hand = night.hand
    await night.wait(60)
    assert night.seat(ann).text.startswith("Your turn. Take your time.") and not night.pings
    await night.wait(840)
    assert "stopped updating" in night.seat(ann).text and "play ends" in night.seat(ann).text
    assert night.pings == [[ann.id]]
    await room.restart()
    await night.wait(60)
    assert night.hand == hand
    assert "You have **2,000**" in (await bob.slash("holdem")).text
    assert (await ann.slash("holdem")).text.startswith("Your turn, ending")


async def test_a_manager_with_no_seat_is_told_whom_they_removed(room, ann, bob, cy, boss):
    night = await Night(room, ann, bob, cy).start(form="drop-in")
    await boss.choose(await night.ask_for(boss, "Remove…"), "Choose a player", "Bob")
    assert (await night.press(boss, "Yes")).text == "You removed **Bob**."
