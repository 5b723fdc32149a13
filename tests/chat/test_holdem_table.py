import re

import pytest

from bot.poker.cards import DECK
from bot.poker.dealer import commitment
from tests.holdem import Night
from tests.records import count, dump, query


@pytest.fixture
async def night(room, ann, bob, cy):
    return await Night(room, ann, bob, cy).start()


async def test_the_lobby_seats_people_and_only_its_opener_starts_it(room, ann, bob):
    lobby = await ann.slash("holdem", pace="quick", clock=20)
    assert list(lobby.buttons) == ["Join", "Leave", "Start", "Add computer"] and not lobby.private
    for words in ("20 seconds", "every 4 hands", "can see every card"):
        assert words in lobby.text
    assert "two players" in (await ann.press(lobby, "Start")).text
    for _ in "12":
        assert "2 of 9:** Ann, Bob" in (await bob.press(lobby, "Join")).text
    assert "Only Ann" in (await bob.press(lobby, "Start")).text
    assert "Any player starts" in (await ann.press(lobby, "Leave")).text
    assert query(room.path, "SELECT user_id FROM players") == [(bob.id,)]
    assert "no seat" in (await ann.press(lobby, "Leave")).text


async def test_a_lobby_lapses_and_leaves_no_record(room, ann):
    lobby = await ann.slash("holdem")
    await room.env.advance_time(1799)
    assert room.look(lobby).buttons
    await room.env.advance_time(1)
    assert "closed" in room.look(lobby).text and not room.look(lobby).buttons
    assert [count(room.path, t) for t in ("players", "holdem_games", "matches")] == [0, 0, 0]


async def test_the_table_says_all_that_a_player_needs_without_its_picture(room, night):
    raiser = (await night.move("Raise to 40")).player.name
    table, name = night.table, night.to_act.player.name
    deadline = int(room.env.now().timestamp()) + 45
    assert f"**{name}** to act, 30 to call. Time is up <t:{deadline}:R>." in table.text
    assert f"**{raiser}**: 1,460 · button · bet 40" in table.text and "Pot: **70**" in table.text
    assert f"{raiser} raised to 40." in table.text and table.alt_text
    assert "Blinds 10/20, then 15/30 in 8 hands" in table.text
    layout = [[button.label for button in row.children] for row in table.message.components]
    assert layout == [
        ["Call 30", "My cards"],
        ["Raise to 60", "Raise to 90", "Raise to 140", "Raise…"],
        ["Fold", "All in", "More…"],
    ]
    await night.move("Call")
    await night.move("Call")
    assert len(night.table.cards("Board")) == 3 and night.label("Check") and night.label("Bet…")
    assert commitment(night.stored().seed) in room.look(night.lobby).text


async def test_the_last_moves_say_which_street_they_were_on(night):
    await night.move("Call")
    caller, checker = [(await night.move(move)).player.name for move in ("Call", "Check")]
    await night.move("Bet 20")
    moves = f"*Before the flop:* {caller} called 10. {checker} checked.\n*Flop:* {caller} bet 20."
    assert moves in night.table.text


async def test_a_press_on_an_old_view_never_makes_a_move(night):
    await night.move("Call")
    await night.move("Call")
    big_blind, check = night.to_act, night.table.buttons["Check"].custom_id
    await night.move("Check")
    await night.move("Bet 60")
    assert night.to_act is big_blind
    before = night.stored()
    refused = await big_blind.press_id(night.table, check)
    assert refused.private and "nothing was done" in refused.text and night.stored() == before


async def test_anyone_else_is_told_whose_turn_it_is(room, night):
    before, name = night.stored(), night.to_act.player.name
    for member in (night.waiting, room.join("Dee")):
        for label in ("Fold", "Raise…"):
            refused = await member.press(night.table, label)
            assert refused.private and f"**{name}**'s turn" in refused.text
    assert night.stored() == before and list(refused.buttons) == ["Join"]


async def test_a_typed_amount_raises_and_a_bad_one_costs_no_turn(room, night):
    member = night.to_act
    for typed in ("39", "1.200", "<@1> *lots*"):
        refused = await member.type_in(night.table, "Raise…", typed)
        assert refused.private and "from 40 to 1,500" in refused.text and "<@1>" not in refused.text
    form = await member.actor.click(night.table.message, label="Raise…")
    await room.restart()
    await member.actor.submit_modal(form, {"text": "1.2k"})
    assert "raised to 1,200" in night.table.text


async def test_a_form_sent_after_its_turn_has_passed_does_nothing(night):
    member = night.to_act
    form = await member.actor.click(night.table.message, label="Raise…")
    await night.move("Call")
    before = night.stored()
    await member.actor.submit_modal(form, {"text": "100"})
    assert night.stored() == before


async def test_moves_are_free_of_the_rate_limit(room, night):
    await room.restart(hands_per_minute=1)
    member = night.to_act
    await member.slash("odds")
    assert "you have" in (await member.press(night.table, "My cards")).text
    assert "raised to 60" in (await member.type_in(night.table, "Raise…", "60")).text
    await night.to_act.slash("odds")
    await night.move("Fold")
    assert "folded" in night.table.text


async def test_cards_come_unasked_follow_the_board_and_make_way_for_the_next(night):
    first = night.table
    for hand_number in (1, 2):
        hand = night.stored().hand
        for entry, hole in zip(hand.entries, hand.cards.holes, strict=True):
            [seen] = night.cards_of(night.members[entry - 1])
            assert seen.text.startswith(f"## {hole[0].symbol} {hole[1].symbol}\nHand {hand_number}")
        folders = [await night.move("Fold") for _ in "12"]
        assert "you folded" in night.cards_of(folders[0])[0].text
        await night.wait(5)
        assert "won 20.**" in night.table.text
        await night.wait(1)
    shrunk = night.room.look(first)
    assert re.fullmatch(r"Hand 1: \w+ won 20\.", shrunk.text)
    assert not (shrunk.buttons or shrunk.alt_text) and len(night.public) == 4


async def test_my_cards_works_after_a_restart_and_names_the_hand(room, night, ann):
    await room.restart()
    for _ in range(3):
        await night.move("Call", "Check")
    mine = await ann.press(night.table, "My cards")
    assert mine.private and re.search(r"you have .*(high|pair|kind|flush|straight)", mine.text)


async def test_a_slow_player_is_pinged_once_and_then_times_out_and_is_away(room, night):
    slow = night.to_act
    await night.wait(14)
    assert not night.pings
    await night.wait(1)
    await room.restart()
    await night.wait(44)
    assert night.pings == [[slow.id]] and night.to_act is slow
    await night.wait(1)
    assert not night.pings and f"{slow.player.name} ran out of time and folded" in night.table.text
    assert "folded · away" in night.table.text
    assert "away" not in (await slow.press(night.table, "I'm back")).text


async def test_a_ping_goes_when_its_player_moves(night):
    await night.wait(15)
    assert night.pings
    await night.move("Call")
    assert not night.pings


async def test_with_everyone_away_it_pauses_until_a_press(room, night, ann):
    await night.wait(200)
    paused = night.table
    assert "Paused" in paused.text
    await ann.actor.click(paused.message, label="I'm back")
    assert night.table.id != paused.id and "Paused" not in night.table.text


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


async def test_a_player_whose_table_could_not_be_sent_gets_a_new_clock(room, night):
    slow = night.to_act
    room.env.inject_error("*", "/*", status=429, times=None)
    with room.retries_at_once():
        await night.wait(100)
    assert not night.stored().hand.betting.actions
    room.env.backend.faults.clear()
    await night.wait(40)
    assert night.to_act is slow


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
    dee = room.join("Dee")
    await dee.press(await dee.press(night.table, "More…"), "Join")
    assert "**Dee**: 1,500 · in from next hand" in night.table.text
    asked = await bob.press(await bob.press(night.table, "More…"), "Leave")
    assert "leaving" not in night.table.text
    await bob.press(asked, "Leave the game")
    assert "leaving" in night.table.text
    while night.to_act:
        await night.move("Fold")
    await night.wait(6)
    assert "Bob" not in night.table.text and "**Dee**: 1,480 · bet 20" in night.table.text
    assert "twice" in (await bob.press_id(night.table, "holdem-join:1")).text


async def test_only_a_manager_ends_a_game_and_it_earns_no_points(room, night, ann):
    assert "End game" not in (await ann.press(night.table, "More…")).buttons
    assert "Manage Server" in (await ann.press_id(night.table, "holdem-end:1:1")).text
    await night.move("All in")
    await night.ask_for(room.join("Boss", manager=True), "End game", "End the game")
    assert night.table.text.count("**1st**") == 3 and "A manager ended it" in night.table.text
    assert count(room.path, "totals") == 0 and not night.cards_of(ann)


async def test_holdem_again_brings_the_table_to_the_bottom(room, night):
    before = night.table
    again = await room.join("Dee").slash("holdem")
    assert again.text == before.text and "newer message" in room.look(before).text
    await night.move("Call")
    assert night.table.id == again.id and count(room.path, "holdem_games") == 1


async def test_a_player_has_one_seat_and_a_deleted_channel_does_not_keep_it(room, night, ann):
    with room.env.time_context():
        await room.env.bot.get_channel(room.channel.id).delete()
    room.channel = room.server.create_text_channel("other")
    refused = await ann.slash("holdem")
    assert refused.private and count(room.path, "holdem_games") == 1
    await ann.press(await ann.press(refused, "Leave it"), "Leave the game")
    await night.wait(100)
    assert "Seated, 1 of 9" in (await ann.slash("holdem")).text


async def test_a_deleted_table_is_posted_again_before_anyone_times_out(room, night):
    slow = night.to_act
    await room.delete(night.table)
    await night.wait(15)
    assert night.to_act is slow


async def test_a_game_works_where_only_tokens_reach_the_channel(room, ann, bob):
    room.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    night = await Night(room, ann, bob).start()
    await night.wait(15)
    assert night.pings
    await night.move("Fold")
    await room.restart()
    await night.wait(6)
    assert "Hand 1" in night.table.text
    await ann.actor.click(night.table.message, label="My cards")
    assert "Hand 2" in night.table.text
    assert "wins!" in (await night.play_to_the_end()).text


async def test_a_player_deleted_in_mid_hand_leaves_and_play_goes_on(room, night):
    gone = night.to_act
    await gone.press(await gone.slash("forget-me"), "Delete")
    assert "Deleted player left and folded" in night.table.text
    assert gone.player.name not in night.table.text and str(gone.id) not in dump(room.path)
    assert "**3rd** Deleted player" in (await night.play_to_the_end()).text
    assert sum(seat.chips for seat in night.stored().game.seats) == 3000


async def test_resetting_the_server_takes_a_running_game_with_it(room, night):
    table, boss = night.table, room.join("Boss", manager=True)
    await boss.press(await boss.slash("reset"), "Delete")
    assert "no longer here" in room.look(table).text
    assert not any(count(room.path, t) for t in ("holdem_games", "holdem_hands", "matches"))


async def test_nothing_that_others_receive_gives_away_a_card_or_the_seed(room, night, pokerbot):
    dee = room.join("Dee")
    for move in ("Call", "Call", "Check", "Bet 20", "Fold", "Fold"):
        await night.move(move)
    stored = night.stored()
    holes = dict(zip(stored.hand.entries, stored.hand.cards.holes, strict=True))
    for entry, member in enumerate((*night.members, dee), 1):
        await member.slash("verify", hand=1)
        for command in ("verify", "history", "stats"):
            await member.slash(command)
        await member.press(night.table, "My cards")
        received = str([(s.text, s.alt_text, s.buttons) for s in member.sees()])
        assert {c for c in DECK if c.symbol in received} == {
            *holes.get(entry, ()),
            *stored.hand.board,
        }
    assert stored.seed.hex() not in str(room.env.http_requests) + repr(stored)
    assert pokerbot("export", "--format", "phh").out == ""
    assert re.fullmatch(
        r"(holdem-\w+(:\d+)+ ?)+", " ".join(b.custom_id for b in night.table.buttons.values())
    )


async def test_a_second_click_on_start_leaves_the_lobbys_commitment(room, night, ann):
    line = room.look(night.lobby).text
    assert (await ann.press_id(night.lobby, "holdem-start:1")).text == line
    assert "Commitment" in line and night.stored().game.hand_number == 1
