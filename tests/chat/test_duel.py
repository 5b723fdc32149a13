import re

import discord
import pytest

from bot.poker.cards import spell, unspell
from bot.poker.dealer import commitment, top_of_deck
from bot.poker.ranking import strength
from tests.support.records import assert_totals_match_a_recount, count, dump, query
from tests.support.simcord_room.room import Seen


async def begin(challenger, opponent):
    return await opponent.press(await challenger.slash("duel", opponent=opponent), "Accept")


async def swap(member, table, *places):
    hand = await member.press(table, "My hand")
    for place in places:
        hand = await member.press(hand, place)
    return await member.press(hand, "Draw")


async def play_out(challenger, opponent):
    table = await begin(challenger, opponent)
    await swap(challenger, table)
    await swap(opponent, table)
    return challenger.room.look(table)


def pinged(seen):
    return [user.id for user in seen.message.mentions]


async def test_a_whole_duel_with_a_restart_at_each_step(room, ann, bob):
    challenge = await ann.slash("duel", opponent=bob)
    await room.restart()
    table = await bob.press(challenge, "Accept")
    assert table.id == challenge.id and not table.private
    await room.restart()
    anns, bobs = await ann.press(table, "My hand"), await bob.press(table, "My hand")
    assert anns.private and bobs.private
    for place in (3, 4):
        await room.restart()
        bobs = await bob.press(bobs, place)
    await room.restart()
    assert not (await bob.press(bobs, "Draw")).buttons
    assert "**Ann** is choosing.\n**Bob** drew 2 cards." in room.look(table).text
    await room.restart()
    anns = await ann.press(anns, 0)
    own_ending = await ann.press(anns, "Draw")

    end = room.look(table)
    [(seed, interaction)] = query(room.path, "SELECT DISTINCT seed, interaction_id FROM hands")
    deck = spell(top_of_deck(seed, interaction)).split()
    assert commitment(seed) in challenge.text
    assert (set(anns.cards("You")), set(bobs.cards("You"))) == (set(deck[:5]), set(deck[5:10]))
    finals = {"Ann": end.cards("Ann drew 1 card"), "Bob": end.cards("Bob drew 2 cards")}
    assert set(finals["Ann"]) == {*anns.cards("You")[1:], deck[10]}
    assert set(finals["Bob"]) == {*bobs.cards("You")[:3], *deck[15:17]}
    winner = max(finals, key=lambda name: strength(unspell(" ".join(finals[name]))))
    assert f"**{winner} wins!**" in end.text and own_ending.text == end.text
    assert f"Head to head: Ann {int(winner == 'Ann')}, Bob {int(winner == 'Bob')}" in end.text
    assert end.alt_text

    assert seed.hex() in (await bob.slash("verify")).text
    assert (await bob.slash("history")).cards("Ann") == finals["Ann"]
    assert "Duels: " in (await bob.slash("stats")).text
    assert f"**1.** {winner} · 1 win" in (await bob.slash("leaderboard", by="duels")).text
    assert "Nobody" in (await bob.slash("leaderboard", by="wins")).text
    assert_totals_match_a_recount(room.path)


async def test_nothing_that_others_receive_gives_away_a_hidden_card(room, ann, bob, cy):
    table = await begin(ann, bob)
    await swap(ann, table, 0, 1)
    [(seed, interaction)] = query(room.path, "SELECT seed, interaction_id FROM duels")
    deck = top_of_deck(seed, interaction)
    await bob.press(await bob.press(table, "My hand"), 0)
    assert "`/duel`" in (await cy.press(table, "My hand")).text
    for member, own in ((bob, deck[5:10]), (cy, ())):
        await member.slash("verify", hand=1)
        for command in ("verify", "history", "stats"):
            await member.slash(command)
        seen = [Seen(message) for message in room.channel.history(viewer=member.actor)]
        everything = str([(s.text, s.alt_text, s.buttons) for s in seen])
        assert {card for card in deck if card.symbol in everything} == set(own)
        assert seed.hex() not in everything
        assert sum(len(s.message.attachments) for s in seen) == (1 if own else 0)
    buttons = (await bob.press(table, "My hand")).buttons.values()
    assert all(re.fullmatch(r"duel-\w+(:\d+)+", button.custom_id) for button in buttons)


async def test_yourself_a_bot_and_a_direct_message_are_refused(room, ann, bob):
    for reply in (
        await ann.slash("duel", opponent=ann),
        await ann.slash("duel", opponent=room.join("Robot", bot=True)),
        await ann.slash("duel", opponent=room.env.create_user("Outsider")),
        await ann.direct("duel", opponent=ann.actor.user),
    ):
        assert reply.private and not reply.buttons
    assert count(room.path, "players") == 0


async def test_each_button_of_a_challenge_is_for_one_person(room, ann, bob, cy):
    challenge = await ann.slash("duel", opponent=bob)
    for member, buttons in ((ann, "Accept Decline"), (bob, "Withdraw"), (cy, "Accept Withdraw")):
        for button in buttons.split():
            assert (await member.press(challenge, button)).private
    assert room.look(challenge).text == challenge.text


@pytest.mark.parametrize("ending", ["declined", "withdrawn", "lapsed"])
async def test_a_challenge_that_is_not_accepted_leaves_no_record(room, ann, bob, ending):
    challenge = await ann.slash("duel", opponent=bob)
    await room.env.advance_time(590)
    assert room.look(challenge).buttons
    if ending != "lapsed":
        member, button = (bob, "Decline") if ending == "declined" else (ann, "Withdraw")
        assert ending in (await member.press(challenge, button)).text
    await room.env.advance_time(10)
    assert ending in room.look(challenge).text and not room.look(challenge).buttons
    assert [count(room.path, table) for table in ("duels", "players", "hands")] == [0, 0, 0]


async def test_a_lapsed_challenge_takes_no_other_records_with_it(room, ann, bob):
    await ann.slash("poker", card="1")
    await bob.slash("draw")
    await ann.slash("duel", opponent=bob)
    await room.env.advance_time(600)
    assert [count(room.path, table) for table in ("duels", "draws", "hands")] == [0, 1, 1]


async def test_a_challenge_pings_only_the_opponent_and_not_twice_in_ten_minutes(room, ann, bob):
    for wait, expected in ((0, [bob.id]), (590, []), (600, [bob.id])):
        await room.env.advance_time(wait)
        await room.restart()
        challenge = await ann.slash("duel", opponent=bob)
        assert pinged(challenge) == expected
        assert not pinged(await ann.press(challenge, "Withdraw"))


async def test_one_challenge_at_a_time_with_a_way_to_withdraw_it(room, ann, bob, cy):
    challenge = await ann.slash("duel", opponent=bob)
    refused = await ann.slash("duel", opponent=cy)
    assert refused.private and "already" in refused.text
    await ann.press(refused, "Withdraw")
    assert "withdrawn" in room.look(challenge).text
    assert not (await ann.slash("duel", opponent=cy)).private


async def test_walking_away_stands_pat_whatever_was_marked(room, ann, bob):
    challenge = await ann.slash("duel", opponent=bob)
    await room.env.advance_time(300)
    table = await bob.press(challenge, "Accept")
    await swap(ann, table, 4)
    marked = await bob.press(await bob.press(table, "My hand"), 0)
    assert "your marks are dropped" in marked.text
    await room.env.advance_time(590)
    assert count(room.path, "hands") == 0
    await room.env.advance_time(10)
    end = room.look(table)
    assert end.cards("Bob ran out of time and kept all five") == marked.cards("You")
    assert (await bob.press_id(marked, "duel-swap:1:1")).text == end.text
    assert count(room.path, "hands") == 2


async def test_a_duel_that_ran_out_while_the_bot_was_off_gets_its_time_again(room, ann, bob):
    table = await begin(ann, bob)
    await room.env.restart_bot(discord.AutoShardedClient(intents=discord.Intents(guilds=True)))
    await room.env.advance_time(3600)
    assert count(room.path, "hands") == 0
    await room.restart()
    await room.env.advance_time(599)
    assert "is choosing" in room.look(table).text
    await room.env.advance_time(1)
    assert "Showdown" in room.look(table).text and count(room.path, "hands") == 2


async def test_a_deleted_message_leaves_nobody_stuck(room, ann, bob):
    table = await begin(ann, bob)
    hand = await ann.press(table, "My hand")
    with room.env.time_context():
        await table.message.delete()
    await ann.press(hand, "Draw")
    back = await bob.slash("duel", opponent=ann)
    assert "**Ann** stood pat" in back.text and not pinged(back)
    await swap(bob, back)
    assert "Showdown" in room.look(back).text


async def test_a_deleted_channel_does_not_stop_the_showdown(room, ann, bob):
    await begin(ann, bob)
    with room.env.time_context():
        await room.env.bot.get_channel(room.channel.id).delete()
    await room.env.advance_time(600)
    assert (count(room.path, "hands"), count(room.path, "duels")) == (2, 0)


async def test_a_message_that_the_bot_may_not_edit_is_mended_by_its_next_press(room, ann, bob):
    table = await begin(ann, bob)
    room.env.inject_error("PATCH", "/channels/*", status=403, code=50001, times=None)
    await room.restart()  # which loses the tokens
    await room.env.advance_time(600)
    assert room.look(table).text == table.text
    assert "Showdown" in (await ann.press(table, "My hand")).text


async def test_rematch_is_a_new_challenge_from_either_player(room, ann, bob, cy):
    end = await play_out(ann, bob)
    assert (await cy.press(end, "Rematch")).private
    challenge = await bob.press(end, "Rematch")
    assert challenge.id != end.id and pinged(challenge) == [ann.id]
    crossed = await ann.press(end, "Rematch")
    assert crossed.private
    await ann.press(crossed, "Accept")
    assert "The duel is on" in room.look(challenge).text


async def test_only_three_duels_a_day_between_two_people_count(room, ann, bob, cy):
    for pair in [(ann, bob), (bob, ann)] * 2:
        end = await play_out(*pair)
    assert "first 3 duels" in end.text
    await play_out(ann, cy)
    await room.env.advance_time(24 * 3600)
    await play_out(ann, bob)
    points = query(room.path, "SELECT points FROM hands WHERE outcome = 'won' ORDER BY id")
    assert points == [(1,), (1,), (1,), (0,), (1,), (1,)]
    board = await ann.slash("leaderboard", by="duels")
    assert sum(map(int, re.findall(r"\.\*\* \w+ · (\d) win", board.text))) == 5


async def test_deleting_a_player_settles_their_duel_and_blanks_their_side(room, ann, bob, cy):
    earlier = await play_out(ann, bob)
    table = await begin(ann, bob)
    await swap(bob, table, 0)
    challenge = await ann.slash("duel", opponent=cy)
    await ann.press(await ann.slash("forget-me"), "Delete")

    assert query(room.path, "SELECT user_id, number FROM hands") == [(bob.id, 1), (bob.id, 2)]
    assert not {str(ann.id), str(cy.id)} & set(re.findall(r"\d+", dump(room.path)))
    for seen in (room.look(earlier), room.look(table), await bob.slash("history")):
        assert "deleted" in seen.text and "Ann" not in seen.text
    assert not room.look(challenge).buttons
    assert_totals_match_a_recount(room.path)


async def test_a_challenge_to_anyone_goes_to_the_first_other_member_to_accept(room, ann, bob, cy):
    challenge = await ann.slash("duel")
    assert not pinged(challenge) and list(challenge.buttons) == ["Accept", "Withdraw"]
    assert "your own" in (await ann.press(challenge, "Accept")).text
    assert (await cy.press(challenge, "Withdraw")).private and count(room.path, "players") == 1
    await room.restart()
    table = await bob.press(challenge, "Accept")
    assert (await cy.press_id(table, "duel-accept:1")).private
    await swap(ann, table)
    assert "**Bob** stood pat" in (await swap(bob, table)).text


async def test_a_challenge_to_anyone_lapses_and_leaves_no_record(room, ann):
    challenge = await ann.slash("duel")
    await room.env.advance_time(600)
    assert "lapsed" in room.look(challenge).text and count(room.path, "players") == 0


async def test_a_challenger_pings_only_three_people_who_do_not_answer(room, ann):
    pings = []
    for n in range(5):
        if n == 4:
            await room.env.advance_time(600)
        challenge = await ann.slash("duel", opponent=room.join(f"P{n}"))
        pings.append(len(pinged(challenge)))
        await ann.press(challenge, "Withdraw")
    assert pings == [1, 1, 1, 0, 1]


async def test_the_challengers_own_rematch_pings_once(room, ann, bob):
    await ann.press(await ann.slash("duel", opponent=bob), "Withdraw")
    end = await play_out(ann, bob)
    for expected in ([bob.id], []):
        rematch = await ann.press(end, "Rematch")
        assert pinged(rematch) == expected
        await ann.press(rematch, "Withdraw")


async def test_duel_brings_back_the_duel_with_that_opponent_before_a_challenge(ann, bob, cy):
    await ann.slash("duel", opponent=cy)
    await begin(bob, ann)
    assert "The duel is on" in (await ann.slash("duel", opponent=bob)).text


async def test_a_loser_who_keeps_being_deleted_feeds_only_three_wins(room, ann, bob, monkeypatch):
    monkeypatch.setattr(
        "bot.poker.duel.top_of_deck", lambda *_: unspell("As Ad Ah Ac Kd 2c 3d 4h 5s 7c")
    )
    for _ in range(5):
        await play_out(ann, bob)
        await bob.press(await bob.slash("forget-me"), "Delete")
    assert query(room.path, "SELECT points FROM hands") == [(1,)] * 3 + [(0,)] * 2


async def test_a_winner_who_keeps_being_deleted_scores_only_three_wins(room, ann, bob, monkeypatch):
    monkeypatch.setattr(
        "bot.poker.duel.top_of_deck", lambda *_: unspell("As Ad Ah Ac Kd 2c 3d 4h 5s 7c")
    )
    points = []
    for _ in range(4):
        await play_out(ann, bob)
        points += query(room.path, "SELECT points FROM hands WHERE outcome = 'won'")
        await ann.press(await ann.slash("forget-me"), "Delete")
    assert points == [(1,), (1,), (1,), (0,)]
    await room.env.advance_time(24 * 3600)
    await play_out(ann, bob)
    assert query(room.path, "SELECT points FROM hands WHERE outcome = 'won'") == [(1,)]


async def test_two_duellists_with_one_name_can_be_told_apart(room):
    first, second = room.join("Alex"), room.join("Alex")
    end = await play_out(first, second)
    assert all(f"{each.id % 10_000:04}" in end.embed.description for each in (first, second))


async def test_the_command_with_no_opponent_brings_back_your_duel(room, ann, bob):
    await begin(ann, bob)
    assert "The duel is on" in (await bob.slash("duel")).text and count(room.path, "duels") == 1


async def test_whoever_is_deleted_before_you_have_drawn_loses_whatever_the_cards(room, ann, bob):
    for _ in range(8):
        table = await begin(ann, bob)
        await swap(bob, table, 0)
        await bob.press(await bob.slash("forget-me"), "Delete")
    assert query(room.path, "SELECT outcome FROM hands") == [("won",)] * 8
    assert "Ann won, as the other player has gone" in room.look(table).text


async def test_a_showdown_says_what_decided_it_and_verify_labels_the_cards(
    room, ann, bob, pokerbot
):
    while " decides: " not in (await play_out(ann, bob)).text:
        assert count(room.path, "hands") < 40
    proof = await ann.slash("verify")
    [command] = re.findall("`pokerbot (verify .* --game duel)`", proof.text)
    [(dealt,)] = query(
        room.path, "SELECT dealt FROM hands WHERE user_id = ? ORDER BY id DESC LIMIT 1", bob.id
    )
    assert f"\nOpponent: {dealt}\nOpponent's replacements" in pokerbot(*command.split()).out
