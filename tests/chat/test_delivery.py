"""A match's messages stay true, and one referee keeps its deadlines."""

import asyncio
import time

import pytest

from bot.chat.routes.interaction_route import InteractionRoute
from bot.games.duel import store
from tests.chat.test_duel import begin, swap
from tests.support.records import count, query


async def test_whoever_draws_first_sees_the_result_in_their_private_message(room, ann, bob):
    table = await begin(ann, bob)
    waiting = await swap(ann, table)
    await swap(bob, table)
    assert "Head to head" in ann.look(waiting).text


async def test_a_second_look_at_your_hand_removes_the_first(room, ann, bob):
    table = await begin(ann, bob)
    looks = [await ann.press(table, "My hand") for _ in "12"]
    assert [seen.id for seen in ann.sees() if seen.private] == [looks[1].id]


async def test_draw_on_a_view_of_other_marks_swaps_nothing(room, ann, bob):
    hand = await ann.press(await ann.press(await begin(ann, bob), "My hand"), 0)
    assert "marks have changed" in (await ann.press_id(hand, "duel-swap:1:0")).text
    assert query(room.path, "SELECT challenger_drawn FROM duels") == [(0,)]


async def test_a_duel_posted_again_leaves_a_pointer_and_goes_on_in_the_new_message(room, ann, bob):
    first = await begin(ann, bob)
    second = await bob.slash("duel", opponent=ann)
    pointer = room.look(first)
    assert f"/{room.server.id}/{room.channel.id}/{second.id}" in pointer.text
    assert not pointer.buttons and "choosing" not in pointer.text
    await room.restart()
    await swap(ann, second)
    assert "stood pat" in room.look(second).text and room.look(first).text == pointer.text


async def test_a_challenge_whose_message_was_deleted_is_posted_again(room, ann, bob):
    await room.delete(await ann.slash("duel", opponent=bob))
    again = await ann.slash("duel", opponent=bob)
    assert not again.private and not again.message.mentions
    await room.env.advance_time(600)
    assert "lapsed" in room.look(again).text


async def test_any_press_mends_a_message_that_nothing_else_can_reach(room, ann, bob, cy):
    table = await begin(ann, bob)
    hand = await ann.press(table, "My hand")
    room.env.inject_error("PATCH", "/channels/*", status=403, code=50001, times=None)
    await room.restart()
    await ann.press(hand, "Draw")
    assert "stood pat" not in room.look(table).text
    await cy.press(table, "My hand")
    assert "two other players" in cy.sees()[-1].text
    assert "stood pat" in room.look(table).text


async def test_a_token_that_discord_has_dropped_gives_way_to_the_channel(room, ann, bob):
    table = await begin(ann, bob)
    room.env.inject_error("PATCH", "/webhooks/*", status=404, code=10015, times=None)
    await swap(ann, table)
    assert "stood pat" in room.look(table).text


async def test_an_older_view_never_arrives_after_a_newer_one(room, ann, bob, monkeypatch):
    challenge, edit = await ann.slash("duel", opponent=bob), InteractionRoute.edit
    arrived = []

    async def overtaken(token, message_id, payload, *spare, **named):
        if "duel is on" in payload.reply.embed.title:
            match = store.match_of(room.server.id, 1)
            late = int(room.env.now().timestamp()) + 600
            await room.database.write(1, lambda sql: store.play(sql, 1, late, lambda d: d.at(late)))
            room.env.bot._courier.delivery(match).refresh()
            await asyncio.to_thread(time.sleep, 0.2)
        await edit(token, message_id, payload, *spare, **named)
        arrived.append(payload.reply.embed.title)

    monkeypatch.setattr(InteractionRoute, "edit", overtaken)
    await bob.press(challenge, "Accept")
    assert arrived == ["The duel is on", "Showdown"]


async def test_the_referee_tries_again_after_a_failed_write(room, ann, bob, errors):
    table = await begin(ann, bob)
    query(room.path, "CREATE TRIGGER no BEFORE INSERT ON hands BEGIN SELECT raise(FAIL, 'no'); END")
    await room.env.advance_time(610)
    assert len(errors()) == 1 and count(room.path, "hands") == 0
    query(room.path, "DROP TRIGGER no")
    await room.env.advance_time(5 + 600)  # its players may have been held up too
    assert "Head to head" in room.look(table).text


async def test_an_earlier_deadline_wakes_the_referee(room, ann, bob, cy, monkeypatch):
    await ann.slash("duel", opponent=bob)
    monkeypatch.setattr(store, "TIME_LIMIT", 30)
    short = await cy.slash("duel", opponent=bob)
    await room.env.advance_time(30)
    assert "lapsed" in room.look(short).text


async def test_a_clock_that_jumps_forward_takes_no_time_from_a_challenge(room, ann, bob):
    challenge = await ann.slash("duel", opponent=bob)
    with room.clock_jumped(3600):
        await room.env.advance_time(599)
        assert "lapsed" not in room.look(challenge).text
        await room.env.advance_time(1)
        assert "lapsed" in room.look(challenge).text


@pytest.mark.parametrize("refers", [True, False])
async def test_a_lapsed_challenge_spares_whoever_any_table_refers_to(room, ann, bob, refers):
    await ann.slash("duel", opponent=bob)
    key = "FOREIGN KEY (sitter, server_id) REFERENCES players ON DELETE CASCADE"
    query(room.path, f"CREATE TABLE seats (sitter, server_id, {key})")
    if refers:
        query(room.path, "INSERT INTO seats VALUES (?, ?)", bob.id, room.server.id)
    await room.env.advance_time(600)
    assert query(room.path, "SELECT user_id FROM players") == [(bob.id,)] * refers
