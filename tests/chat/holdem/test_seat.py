"""Each player's one private message."""

import re

import pytest
from discord import ButtonStyle

from bot.poker.cards import DECK
from tests.support.simcord_room.night import PUBLIC_LAG, Night, enabled, layout


def uploads(room):
    return sum("'filename': 'picture.png'" in str(r.json) for r in room.env.http_requests)


async def test_a_seat_says_all_that_its_player_needs_without_its_picture(room, night):
    raiser = await night.move("Raise to 40")
    member = night.to_act
    seat, deadline = night.seat(member), int(room.env.now().timestamp()) + 45
    hole = night.stored().tables[0].view(night.members.index(member) + 1).hole
    assert seat.text.startswith(f"Your turn, ending <t:{deadline}:R>\n")
    assert f"\n{hole[0].symbol} {hole[1].symbol} · " in seat.text and seat.alt_text
    for words in (
        "Pot **70**",
        "You have **1,490** (74 BB) · **30** to call",
        f"{raiser.player.name} raised to 40.",
    ):
        assert words in seat.text
    assert "Blinds 10/20, 15/30 in 8 hands" in seat.text
    assert layout(seat) == [
        ["Fold", "Call 30", "All in"],
        ["Raise to 80", "Raise to 120"],
        ["Raise to 160", "Raise…"],
        ["More…", "Last hand", "Ranks"],
    ]
    waiting = night.seat(raiser)
    assert waiting.text.startswith(f"It is **{member.player.name}**'s turn.")
    assert layout(waiting) == [
        ["Check/Fold", "Check", "All in"],
        ["2×", "3×"],
        ["4×", "Raise…"],
        ["More…", "Last hand", "Ranks"],
    ]
    await night.move("Call")
    await night.move("Call")
    seat = night.seat(night.to_act)
    assert len(seat.cards("Board")) == 3 and layout(seat)[1:3] == [
        ["Bet 60", "Bet 90"],
        ["Bet 120", "Bet…"],
    ]


async def test_no_name_can_pass_for_the_readers_turn(room):
    night = await Night(room, room.join("Your turn"), room.join("You")).start()
    for _ in range(3):
        firsts = [night.seat(member).text.startswith("Your turn") for member in night.members]
        assert firsts.count(True) == 1
        await night.move("Call", "Check")
    assert "You (no. 2)" in night.seat(night.members[0]).text.replace("\\", "")


async def test_the_last_moves_say_their_street_and_keep_the_bet_in_sight(room):
    night = await Night(room, *(room.join(f"P{n}") for n in range(6))).start()
    raiser = await night.move("Raise to 60")
    for _ in range(4):
        await night.move("Fold")
    assert f"{raiser.player.name} raised to 60." in night.seat(night.to_act).text
    await night.move("Call")
    await night.move("Check")
    assert re.search(r"called 40\.\n\*Flop:\* P\d checked\.", night.seat(raiser).text)


async def test_it_is_edited_in_place_from_hand_to_hand_and_keeps_the_result_in_sight(night):
    for _ in "12":
        await night.move("Fold")
    ids = [night.seat(member).id for member in night.members]
    await night.wait(5)
    assert all("won 20.**" in night.seat(member).text for member in night.members)
    await night.wait(1)
    for member in night.members:
        assert re.search(r"Last hand:\* \w+ won 20\.\nHand 2", night.seat(member).text)
    assert [night.seat(member).id for member in night.members] == ids and len(night.public) == 1


async def test_more_stays_open_through_the_next_deal_until_the_players_turn(night):
    for _ in "12":
        await night.move("Fold")
    for member in night.members:
        await night.press(member, "More…")
    await night.wait(6)
    assert night.hand.number == 2
    for member in night.members:
        assert ("Leave" in night.seat(member).buttons) == (member is not night.to_act)


async def test_a_buried_seat_comes_back_as_the_newest_message_on_its_turn(room, night, ann):
    for _ in range(5):
        await night.wait(2.1)  # or no token's limit is ever reset
        await ann.actor.send(room.channel, "gl all")
        await night.move("Call", "Check")
        member = night.to_act
        assert member.sees()[-1].id == night.seat(member).id


async def test_a_press_brings_down_a_buried_seat(room, night, ann):
    member = night.waiting
    await ann.actor.send(room.channel, "gl all")
    await night.press(member, "Check/Fold")
    assert member.sees()[-1].id == night.seat(member).id


async def test_my_seat_and_the_command_bring_it_back_after_a_restart(room, night, ann):
    before = night.seat(ann)
    assert (await ann.slash("holdem")).text == before.text == night.seat(ann).text
    await room.restart()
    again = await ann.press(night.table, "My seat")
    assert again.private and again.text.splitlines()[1:] == before.text.splitlines()[1:]


async def test_a_picture_is_uploaded_only_when_it_has_changed(room, night):
    member, before = night.waiting, uploads(room)
    seat = await night.press(member, "Check/Fold", "More…", "Back")
    assert uploads(room) == before and seat.alt_text and seat.embed.image.url
    await night.move("Call")
    assert uploads(room) > before


async def test_last_hand_tells_it_move_by_move_with_no_hidden_card(night):
    hand, folder = night.hand, await night.move("Fold")
    await night.move("Fold")
    await night.wait(6)
    told = await night.press(folder, "Last hand")
    own = hand.cards.holes[hand.entries.index(night.members.index(folder) + 1)]
    assert f"{folder.player.name} folded" in told.text and "won 20" in told.text
    assert {card for card in DECK if card.symbol in told.text} == set(own)
    assert "Hand 2" in (await night.press(folder, "Back")).text


async def test_a_move_in_advance_shows_outlives_a_restart_and_is_seen_by_nobody_else(room, night):
    first = night.to_act
    second = night.members[night.hand.entries[0] - 1]
    others = [each.text for each in first.sees()]
    seat = await night.press(second, "Call 10")
    assert "You will call 10" in seat.text and seat.buttons["Call 10"].style is ButtonStyle.success
    assert "You will" not in (await night.press(second, "Call 10")).text
    await night.press(second, "Call 10")
    await night.wait(PUBLIC_LAG)
    assert [each.text for each in first.sees()] == others
    await room.restart()
    await first.press(night.seat(first), "Call")
    assert len(night.hand.betting.actions) == 2


async def test_a_press_on_an_old_view_never_makes_a_move(night):
    await night.move("Call")
    await night.move("Call")
    big_blind = night.to_act
    check = night.seat(big_blind).buttons["Check"].custom_id
    await night.move("Check")
    early_check = night.seat(big_blind).buttons["Check"].custom_id
    await night.move("Bet 60")
    assert night.to_act is big_blind
    before = night.stored()
    for stale in (check, early_check):
        await big_blind.press_id(night.seat(big_blind), stale)
        assert "nothing was done" in night.seat(big_blind).text and night.stored() == before


@pytest.mark.parametrize("how", ["All in", "typed", "size"])
async def test_a_whole_stack_asks_once_more_in_place_of_the_moves(night, how):
    member = night.to_act
    seat = night.seat(member)
    if how == "All in":
        await member.press(seat, how)
    elif how == "typed":
        await member.type_in(seat, "Raise…", "1500")
    else:
        await member.press_id(seat, "holdem-move:1:1:0:1500")
    asked = night.seat(member)
    assert layout(asked) == [["Cancel"], ["Yes, all in for 1,500"]]
    assert asked.text.startswith("Your turn") and not night.hand.betting.actions
    await member.press(asked, "Yes")
    assert night.hand.betting.actions[0].all_in
    await night.press(night.to_act, "Call 1,490 (all in)")
    assert len(night.hand.betting.actions) == 1
    await night.press(night.to_act, "Yes, all in for 1,490")
    assert len(night.hand.betting.actions) == 2


async def test_folding_when_checking_is_free_asks_and_the_question_ends_with_the_turn(night):
    await night.move("Call")
    await night.move("Call")
    member = night.to_act
    assert "check for free" in (await night.press(member, "Fold")).text
    await night.wait(45)
    assert not enabled(night.seat(member), "Yes") and not any(night.hand.betting.folded)


async def test_a_typed_amount_raises_and_a_bad_one_is_refused_inside_the_seat(room, night):
    member = night.to_act
    for typed in ("39", "1.200", "<@1> *lots*"):
        await member.type_in(night.seat(member), "Raise…", typed)
        refused = night.seat(member).text
        assert refused.startswith("Your turn") and "from 40 to 1,500" in refused
    assert "<@1>" not in refused
    form = await member.actor.click(night.seat(member).message, label="Raise…")
    await room.restart()
    await member.actor.submit_modal(form, {"text": "1.2k"})
    assert "You raised to 1,200" in night.seat(member).text


async def test_a_form_sent_after_its_turn_has_passed_does_nothing(night):
    member = night.to_act
    form = await member.actor.click(night.seat(member).message, label="Raise…")
    await night.move("Call")
    before = night.stored()
    await member.actor.submit_modal(form, {"text": "100"})
    assert night.stored() == before


async def test_a_seat_is_free_of_the_rate_limit(room, night):
    member = night.to_act
    await room.restart(hands_per_minute=1)
    await member.slash("odds")
    seat = await member.press(night.table, "My seat")
    assert "raised to 60" in (await member.type_in(seat, "Raise…", "60")).text
    assert "Leave" in (await member.press(member.look(seat), "More…")).buttons


async def test_a_slow_player_is_pinged_once_and_then_times_out_and_is_away(room, night):
    slow = night.to_act
    await night.wait(14)
    assert not night.pings
    await night.wait(1)
    assert night.pings == [[slow.id]] and list(night.public[-1].buttons) == ["My seat"]
    ping = night.public[-1].id
    await room.restart()
    await night.wait(44)
    assert night.public[-1].id == ping and not night.hand.betting.actions
    await night.wait(1 + PUBLIC_LAG)
    assert [slow.id] not in night.pings
    assert f"{slow.player.name} ran out of time and folded" in night.table.text
    assert "folded · away" in night.table.text
    await slow.press(night.seat(slow), "More…")
    assert not night.stored().entrant_of(slow.player).away


async def test_a_ping_goes_when_its_player_moves(night):
    await night.wait(15)
    assert night.pings
    await night.move("Call")
    assert not night.pings


async def test_a_player_whose_token_has_run_out_is_pinged_at_once(room, ann, bob):
    night = Night(room, ann, bob)
    lobby = await ann.slash("holdem")
    await bob.press(lobby, "Join")
    await night.wait(15 * 60)
    await room.join("Boss", manager=True).press(lobby, "Start")
    member = night.members[night.stored().tables[0].to_act.entry - 1]
    [other] = [each for each in night.members if each is not member]
    assert sorted(night.pings) == [[ann.id], [bob.id]]  # the other hears that play has begun
    [ping] = [seen for seen in night.public if seen.text.startswith(f"<@{member.id}>")]
    assert (await member.press(ping, "My seat")).text.startswith("Your turn")
    assert night.pings == [[other.id]]


async def test_where_no_turn_can_be_shown_the_table_pauses_and_any_press_resumes_it(room, night):
    slow, table = night.to_act, night.table
    room.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    await room.restart()
    await night.wait(600)
    assert not night.hand.betting.actions
    await room.join("Dee").actor.click(table.message, label="More…")
    assert night.pings == [[slow.id]]
    await night.wait(44)
    assert not night.hand.betting.actions
    await night.wait(2)
    assert night.hand.betting.actions


async def test_a_player_whose_seat_could_not_be_sent_gets_a_new_clock(room, night):
    room.env.inject_error("*", "/*", status=429, times=None)
    with room.retries_at_once():
        await night.wait(100)
    assert not night.hand.betting.actions
    room.env.backend.faults.clear()
    await night.wait(40)
    assert not night.hand.betting.actions
    await night.wait(60)
    assert night.hand.betting.actions


async def test_with_side_pots_the_equity_says_which_pot_it_is_for(room, night):
    await night.move("Fold")
    await night.move("Fold")
    await night.wait(6)
    for _ in range(3):
        await night.move("All in", "Call")
    assert "share of the main pot" in night.seat(night.members[0]).text


async def test_nothing_that_others_receive_gives_away_a_card_or_the_seed(room, night, pokerbot):
    dee = room.join("Dee")
    for move in ("Call", "Call", "Check", "Bet 30", "Fold", "Fold"):
        await night.move(move)
    stored, hand = night.stored(), night.hand
    holes = dict(zip(hand.entries, hand.cards.holes, strict=True))
    for entry, member in enumerate((*night.members, dee), 1):
        await member.slash("verify", hand=1)
        for command in ("verify", "history", "stats"):
            await member.slash(command)
        await member.press_id(await member.press(night.table, "My seat"), "holdem-watch:1")
        received = str([(s.text, s.alt_text, s.buttons) for s in member.sees()])
        assert {c for c in DECK if c.symbol in received} - set(holes.get(entry, ())) == {
            *hand.board
        }
    assert stored.seed.hex() not in str(room.env.http_requests) + repr(stored)
    assert pokerbot("export", "--format", "phh").out == ""


async def test_in_a_busy_bot_a_turn_overtakes_the_seats_that_only_wait(room, night, monkeypatch):
    monkeypatch.setattr("bot.chat.live.slow_lane.SlowLane.wait", lambda _: room.clock.sleep(5))
    caller = await night.move("Call")
    [waiting] = set(night.members) - {caller, night.to_act}
    assert "called 20" in night.seat(night.to_act).text
    assert "called 20" not in night.seat(waiting).text
    await night.wait(6)
    assert "called 20" in night.seat(waiting).text
