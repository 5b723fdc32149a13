"""A game from its lobby to its end, and what its hosts can do."""

import pytest

from bot.poker.dealer import commitment
from tests.support.records import count, dump, query
from tests.support.simcord_room.night import PUBLIC_LAG, Night, layout


async def test_the_lobby_seats_people_and_only_its_opener_starts_it(room, ann, bob):
    lobby = await ann.slash("holdem", pace="quick", clock=20, chips=5000)
    assert list(lobby.buttons) == ["Join", "Leave", "Start", "Add computer"] and not lobby.private
    for words in ("20 seconds", "every 4 hands", "5,000 chips", "folded hands stay secret"):
        assert words in lobby.text
    assert "You have a seat" in ann.sees()[-1].text
    assert "two players" in (await ann.press(lobby, "Start")).text
    for _ in "12":
        assert "You have a seat" in (await bob.press(lobby, "Join")).text
    assert "2 of 9:** Ann, Bob" in room.look(lobby).text
    assert "Only Ann" in (await bob.press(lobby, "Start")).text
    assert "Any player starts" in (await ann.press(lobby, "Leave")).text
    assert query(room.path, "SELECT user_id FROM players") == [(bob.id,)]
    assert "no seat" in (await ann.press(lobby, "Leave")).text
    assert [sum(seen.private for seen in member.sees()) for member in (ann, bob)] == [1, 1]


async def test_the_command_seats_you_in_an_open_lobby_and_says_if_your_options_were_not_used(
    room, ann, bob, cy
):
    lobby = await ann.slash("holdem")
    assert "own options" not in (await bob.slash("holdem")).text
    told = await cy.slash("holdem", clock=45)
    assert told.private and "own options" in told.text and "3 of 9" in room.look(lobby).text


async def test_a_lobby_lapses_and_leaves_no_record(room, ann):
    lobby = await ann.slash("holdem")
    await room.env.advance_time(1799)
    assert room.look(lobby).buttons
    await room.env.advance_time(1)
    assert "closed" in room.look(lobby).text and not room.look(lobby).buttons
    assert [count(room.path, t) for t in ("players", "holdem_events", "matches")] == [0, 0, 0]


@pytest.mark.parametrize("has_begun", [False, True])
async def test_when_the_only_person_leaves_the_next_command_opens_a_new_table(room, ann, has_begun):
    night, lobby = Night(room, ann), await ann.slash("holdem", computers=8, clock=600)
    if has_begun:
        await ann.press(lobby, "Start")
    await night.press(ann, "More…", "Leave", *["Yes"] * has_begun)
    assert "Seated, 5 of 9" in (await ann.slash("holdem", computers=4)).text


async def test_a_game_leaves_one_live_message_and_a_recap_with_its_commitment(room, night):
    assert list(night.table.buttons) == ["My seat", "More…"] and night.table.alt_text
    for _ in range(3):
        await night.move("Fold")
        await night.move("Fold")
        await night.wait(6)
    assert [seen.id for seen in night.public] == [night.lobby.id]
    await night.play_to_the_end()
    recap, results = night.public
    assert commitment(night.stored().seed) in recap.text and not (recap.buttons or recap.alt_text)
    assert "wins!" in results.text


async def test_with_everyone_away_it_pauses_until_a_press(room, night, ann):
    await night.wait(200)
    assert "Paused" in night.table.text and "Paused" in night.seat(ann).text
    await night.press(ann, "I'm back")
    assert "Paused" not in night.table.text + night.seat(ann).text


@pytest.mark.parametrize("jump", [3600, -3600])
async def test_a_jump_of_the_clock_folds_nobody(room, night, jump):
    slow = night.to_act
    await night.wait(40)
    with room.clock_jumped(jump):
        await night.wait(44)
        assert night.to_act is slow
        await night.wait(3)
        assert night.to_act is not slow


async def test_a_lost_gateway_folds_nobody(room, night):
    slow = night.to_act
    await room.announce("shard_disconnect", 0)
    await night.wait(300)
    await room.announce("shard_resumed", 0)
    await night.wait(44)
    assert night.to_act is slow
    await night.wait(1)
    assert night.to_act is not slow


async def test_the_next_hand_does_not_wait_for_a_retry_once_discord_is_back(room, night):
    room.env.inject_error("*", "/*", status=429, times=None)
    with room.retries_at_once():
        await night.wait(100)
    room.env.backend.faults.clear()
    await night.move("Fold")
    await night.move("Fold")
    await night.wait(12)
    assert "Hand 2" in night.table.text


async def test_a_newcomer_joins_late_and_a_leaver_confirms(room, night, bob):
    dee = await night.join("Dee")
    assert "dealt in from the next hand" in night.seat(dee).text
    assert "**Dee**: 1,500 · in from next hand" in night.table.text
    await night.press(bob, "More…", "Leave")
    assert night.stored().entrant_of(bob.player).is_in
    assert "You have left" in (await night.press(bob, "Yes")).text
    while night.to_act:
        await night.move("Fold")
    await night.wait(6 + PUBLIC_LAG)
    assert "Bob" not in night.table.text and "**Dee**: 1,480 · bet 20" in night.table.text
    assert "twice" in (await bob.press_id(night.table, "holdem-join:1")).text


async def test_only_a_manager_ends_a_game_and_it_earns_no_points(room, night, ann, boss):
    assert "End game" not in (await night.press(ann, "More…")).buttons
    assert "Manage Server" in (await ann.press_id(night.table, "holdem-end:1:1")).text
    await night.move("All in")
    await night.ask_for(boss, "End game", "Yes")
    assert "A manager ended it" in night.table.text and count(room.path, "totals") == 0
    assert "It is over" in night.seat(ann).text


async def test_the_opener_pauses_and_resumes_and_the_table_says_who(room, night, ann, bob):
    assert "Pause" not in (await night.press(bob, "More…")).buttons
    assert "Only whoever" in (await bob.press_id(night.seat(bob), "holdem-pause:1:1")).text
    menu = layout(await night.press(ann, "More…"))
    assert menu[-2:] == [["Pause 5 minutes (2 left)"], ["Back", "Players", "Leave"]]
    assert "stops after this hand" in (await night.press(ann, "Pause")).text
    await night.move("Fold")
    await night.move("Fold")
    await night.wait(60)
    assert all("Paused by **Ann**" in seen.text for seen in (night.table, night.seat(bob)))
    await night.press(ann, "More…", "Resume")
    assert "**Ann** resumed play" in night.table.text and night.to_act


async def test_an_openers_two_pauses_end_by_themselves_and_outlast_a_restart(room, ann, bob):
    night = await Night(room, ann, bob).start()
    for hand, label in enumerate(["Pause 5 minutes (2 left)", "Pause 5 minutes (1 left)"], 1):
        await night.press(ann, "More…", label)
        await night.move("Fold")
        await night.wait(10)
        goes_on = f"Play goes on by itself <t:{int(night.stored().since) + 300}:R>"
        assert goes_on in night.seat(bob).text and goes_on in night.table.text
        await night.wait(295)
        assert night.to_act and night.hand.number == hand + 1
    await room.restart()
    menu = await ann.press(night.table, "More…")
    assert menu.buttons["Pause 5 minutes (0 left)"].disabled
    assert "both of your pauses" in (await ann.press_id(menu, "holdem-pause:1:1")).text


async def test_seats_say_that_a_long_pause_gives_no_points_and_it_gives_none(room, ann, bob, boss):
    night = await Night(room, ann, bob).start()
    await night.ask_for(boss, "Pause")
    await night.move("Fold")
    await night.wait(10)
    query(room.path, "UPDATE holdem_seats SET chosen_hands = 5")
    assert (
        f"it ends <t:{int(night.stored().since) + 1800}:R>, with no points" in night.seat(bob).text
    )
    await night.wait(1800)
    assert "earn no points" in night.table.text and count(room.path, "totals") == 0


async def test_a_manager_removes_a_player_after_a_question(room, night, ann, bob, boss):
    for button in ("holdem-whom:1", "holdem-remove:1:2"):
        assert "Manage Server" in (await ann.press_id(night.seat(ann), button)).text
    await boss.choose(await night.ask_for(boss, "Remove…"), "Choose a player", "Bob")
    assert "Remove Bob?" in night.seat(boss).text and night.stored().entrant_of(bob.player).is_in
    await night.press(boss, "Yes")
    assert "**Boss** removed **Bob**" in night.table.text and "removed you" in night.seat(bob).text
    await night.play_to_the_end()
    assert str(boss.id) not in dump(room.path)


async def test_an_onlooker_moves_the_table_down_at_most_once_a_minute(room, night):
    before, dee = night.table, room.join("Dee")
    again = await dee.slash("holdem")
    assert again.text == before.text and "newer message" in room.look(before).text
    link = await dee.slash("holdem")
    assert link.private and f"/{again.id})" in link.text
    await night.wait(60)
    assert not (await dee.slash("holdem")).private and count(room.path, "holdem_events") == 1


async def test_a_player_has_one_seat_and_is_free_as_soon_as_they_leave(room, night, ann):
    with room.env.time_context():
        await room.env.bot.get_channel(room.channel.id).delete()
    room.channel = room.server.create_text_channel("other")
    refused = await ann.slash("holdem")
    assert refused.private and count(room.path, "holdem_events") == 1
    await ann.press(await ann.press(refused, "Leave it"), "Yes")
    assert "Seated, 1 of 9" in (await ann.slash("holdem")).text
    await night.wait(100)
    assert not [seen for seen in night.public if "Game 1" in seen.text]


async def test_a_deleted_table_is_posted_again(room, night):
    await room.delete(night.table)
    await night.move("Call")
    await night.wait(PUBLIC_LAG)
    assert "called 20" in night.table.text


async def test_a_game_works_where_only_tokens_reach_the_channel(room, ann, bob):
    room.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    night = await Night(room, ann, bob).start()
    await night.wait(15)
    assert night.pings
    await night.move("Fold")
    await room.restart()
    await night.wait(6)
    assert "Hand 1" in night.table.text
    await ann.actor.click(night.table.message, label="My seat")
    await bob.actor.click(night.table.message, label="My seat")
    assert "Hand 2" in night.table.text
    assert "wins!" in (await night.play_to_the_end()).text


async def test_a_player_deleted_in_mid_hand_leaves_and_cannot_come_back(room, night):
    gone = night.to_act
    await gone.press(await gone.slash("forget-me"), "Delete")
    await night.wait(PUBLIC_LAG)
    assert "Deleted player left and folded" in night.table.text
    assert "cannot join it again" in (await gone.press_id(night.table, "holdem-join:1")).text
    assert gone.player.name not in night.table.text and str(gone.id) not in dump(room.path)
    end = await night.play_to_the_end()
    assert "**3rd** Deleted player · left · played too little" in end.text
    assert "fewer than 5 hands" in end.text
    assert sum(seat.chips for seat in night.stored().contestants) == 3000


async def test_resetting_the_server_takes_a_running_game_with_it(room, night, ann, boss):
    table = night.table
    await boss.press(await boss.slash("reset"), "Delete")
    await night.wait(3)
    assert "no longer here" in room.look(table).text and "no longer here" in night.seat(ann).text
    assert not any(count(room.path, t) for t in ("holdem_events", "holdem_hands", "matches"))


async def test_a_second_click_on_start_changes_nothing(room, night, ann):
    before = night.stored()
    await ann.press_id(night.lobby, "holdem-start:1")
    assert night.stored() == before
