"""What the table says and asks, where a regular would notice."""

import pytest

from tests.support.simcord_room.night import Night, layout


@pytest.fixture
def boss(room):
    return room.join("Boss", manager=True)


@pytest.fixture
async def night(room, ann, bob, cy):
    return await Night(room, ann, bob, cy).start()


def last_to_act(night):
    return night.members[night.hand.entries[1] - 1]


async def test_calling_all_in_in_advance_asks_and_a_second_yes_keeps_the_choice(night):
    await night.move("All in")
    member = last_to_act(night)
    asked = await night.press(member, "Call 1,480 (all in)")
    assert layout(asked) == [["Cancel"], ["Yes, all in for 1,480"]] and "You will" not in asked.text
    assert "You will call 1,480" in (await member.press(asked, "Yes")).text
    again = await member.press_id(
        night.seat(member), asked.buttons["Yes, all in for 1,480"].custom_id
    )
    assert "You will call 1,480" in again.text


async def test_a_line_says_why_a_move_in_advance_was_dropped(night):
    member = last_to_act(night)
    await member.press(night.seat(member), "Check")
    await night.move("Raise to 40")
    assert "dropped: the price has changed" in night.seat(member).text
    await night.move("Call")
    await night.move("Call")
    assert "dropped" not in night.seat(member).text


async def test_whoever_raised_before_the_flop_is_still_named_on_the_river(night):
    raiser = await night.move("Raise to 40")
    while len(night.hand.board) < 5:
        await night.move("Check", "Call")
    other = next(member for member in night.members if member is not raiser)
    await night.wait(3)
    assert f"*Before the flop:* {raiser.player.name} raised to 40." in night.seat(other).text


async def test_the_table_does_not_say_paused_in_mid_hand(night, ann):
    await night.press(ann, "More…", "Pause")
    assert "Play stops after this hand, as asked by **Ann**" in night.table.text
    assert "Paused" not in night.table.text


async def test_an_away_player_is_told_when_they_lose_their_seat_and_pinged_once(room, night):
    gone, pings = night.to_act, set()
    await night.wait(45)
    assert "lose your seat after 10 more hands and 5 minutes" in night.seat(gone).text
    while night.hand.number < 9:
        await (night.move("Fold") if night.to_act else night.wait(6))
        pings |= {seen.id for seen in night.public if "soon lose your seat" in seen.text}
    assert len(pings) == 1
    await gone.press(next(seen for seen in night.public if seen.id in pings), "I'm back")
    assert "You are away" not in night.seat(gone).text and not night.pings


async def test_leaving_a_game_of_computers_in_hand_1_is_one_quiet_line(room, ann):
    night = await Night(room, ann).start(computers=7)
    await night.press(ann, "More…", "Leave", "Yes")
    await night.wait(30)
    assert [seen.text for seen in night.public] == [
        "Game 1 was left in hand 1, so it has no results."
    ]


async def test_a_hosts_menu_says_nothing_of_a_seat_and_offers_nobody_to_remove(room, ann, boss):
    post = await boss.slash("tournament", time="8pm")
    menu = await boss.press(post, "More…")
    assert "no seat" not in menu.text and "Remove…" not in menu.buttons
    await ann.press(post, "Enter")
    assert "Remove…" in (await boss.press(post, "More…")).buttons


async def test_the_post_gives_the_expected_end_and_the_levels(room, ann, boss):
    post = await boss.slash("tournament", time="8pm", pace="long")
    midnight = int(room.env.now().timestamp())
    assert f"end at about <t:{midnight + 23 * 3600}:t>" in post.text
    assert "**3.** 50/100\n**4.** 75/150, ante 150" in (await ann.press(post, "Levels")).text


async def test_someone_knocked_out_among_computers_has_a_minute_to_re_enter(room, ann, boss):
    night = Night(room, ann)
    post = await boss.slash("tournament", computers=3, reentries=2, chips=500)
    await ann.press(post, "Enter")
    await boss.press(post, "Start")
    while "You are out" not in night.seat(ann).text:
        await (night.move("All in", "Call") if night.to_act else night.wait(2))
    await night.wait(50)
    assert "may **Re-enter**, or it ends" in night.seat(ann).text
    assert "You have **" in (await night.press(ann, "Re-enter")).text


async def test_with_no_chips_at_a_drop_in_table_top_up_comes_first(room, ann, bob, cy):
    night = await Night(room, ann, bob).start(form="drop-in")
    await night.join("Dee")
    while not (broke := [m for m in night.members if "have no chips" in night.seat(m).text]):
        await (night.move("All in", "Call") if night.to_act else night.wait(3))
    assert layout(night.seat(broke[0])) == [["Top up"], ["More…", "Last hand", "Ranks"]]
    assert "dealt in" not in night.seat(broke[0]).text


async def sat_out(room, ann, bob):
    night = await Night(room, ann, bob).start(form="drop-in", clock=600)
    dee = await night.join("Dee")
    await night.press(dee, "More…", "Sit out")
    return night, dee


async def next_hand(night):
    number = night.hand.number
    while night.hand.number == number:
        await (night.move("Fold") if night.to_act else night.wait(6))


async def test_whoever_sits_out_is_not_dealt_in_and_comes_back_on_the_big_blind(room, ann, bob):
    night, dee = await sat_out(room, ann, bob)
    await next_hand(night)
    await room.restart()
    for member in night.members:
        await member.slash("holdem")
    seat = dee.sees()[-1]
    assert 3 not in night.hand.entries and "You are sitting out" in seat.text
    await dee.press(seat, "Sit in")
    await next_hand(night)
    assert night.stored().tables[0].seating.big_blind == 3


async def test_a_seat_is_held_for_ten_minutes(room, ann, bob):
    night, dee = await sat_out(room, ann, bob)
    await night.wait(560)
    await next_hand(night)
    assert "or you lose your seat" in night.seat(dee).text
    await night.wait(40)
    await next_hand(night)
    assert "You have left the table" in night.seat(dee).text


async def test_a_first_place_where_nobody_played_is_no_win(night, ann, boss):
    await night.ask_for(boss, "End game", "Yes")
    assert "Nobody played enough to win" in night.table.text and "**1st** Ann" in night.table.text
    assert "1 game, 0 won" in (await ann.slash("stats")).text
