"""Who sees what in a server that has chosen `quiet`."""

import pytest

from bot.chat.interactions.controls import Control
from bot.chat.reply import Reply
from bot.commands.catalog import HANDLERS
from tests.support.records import query


@pytest.fixture(autouse=True)
async def quiet(room):
    await room.join("Boss", manager=True).slash("setup", quiet=True)


async def test_what_one_person_looks_up_is_private(ann):
    await ann.slash("poker", card="7")
    for command in ("leaderboard", "stats", "odds", "season"):
        answer = await ann.slash(command)
        assert answer.private and answer.embed, command
    assert (await ann.slash("classify", hand="As Ks Qs Js Ts")).private


async def test_a_new_button_answers_privately_unless_its_reply_is_shared(ann, monkeypatch):
    @Control[bool]("greet").handler
    async def greet(ctx, is_shared: bool):
        return Reply(text="Hello", is_shared=is_shared)

    monkeypatch.setitem(HANDLERS, "greet", greet)
    message = await ann.slash("poker", card="7")
    assert (await ann.press_id(message, "greet:0")).private
    assert not (await ann.press_id(message, "greet:1")).private


async def test_settings_that_another_program_deletes_stop_applying(room, ann):
    query(room.path, "DELETE FROM servers")
    # Moving the clock makes it tick.
    with room.clock_jumped(1):
        await ann.slash("stats")
    assert not (await ann.slash("odds")).private


async def test_a_challenge_is_public(ann):
    assert not (await ann.slash("duel")).private
