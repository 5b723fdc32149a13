"""A handler only writes. The bot finds out by itself which jobs and matches need attention."""

import asyncio
import re
from pathlib import Path

import pytest

import bot
from bot.chat.interactions.controls import Control
from bot.chat.live.delivery import Delivery
from bot.chat.reply import Reply
from bot.commands.catalog import HANDLERS
from bot.games.duel import store as duels
from bot.poker.refusal import Refusal
from bot.store import deletion, jobs, matches
from bot.store.jobs import JobAdded
from bot.store.matches import Match
from tests.support.records import count, server_context
from tests.support.simcord_room.night import Night


@pytest.fixture
def press_handled_by(ann, monkeypatch):
    async def press(function):
        monkeypatch.setitem(HANDLERS, "new", Control[()]("new").handler(function))
        return await ann.press_id(await ann.slash("odds"), "new")

    return press


async def test_a_job_that_a_handler_adds_is_done_at_once(room, press_handled_by):
    async def add_a_job(ctx):
        await ctx.write(jobs.add, deletion.JOB, due=0)
        return Reply(text="Added.")

    assert (await press_handled_by(add_a_job)).text == "Added."
    assert count(room.path, "jobs") == 0


@pytest.mark.parametrize("error", [None, Refusal("The rest cannot be done."), ValueError()])
async def test_a_match_that_a_handler_changes_is_shown_whatever_the_handler_answers(
    room, ann, bob, press_handled_by, errors, error
):
    challenge = await bob.slash("duel")

    async def accept(ctx):
        await ctx.write(duels.play, 1, ctx.now, lambda duel: duel.accept(ctx.player, 5, ctx.now))
        if error:
            raise error
        return Reply(text="Accepted.")

    assert "Ann" not in room.look(challenge).text
    await press_handled_by(accept)
    assert "Ann" in room.look(challenge).text
    assert len(errors()) == (1 if isinstance(error, ValueError) else 0)


async def test_a_deadline_that_a_handler_brings_forward_is_kept(room, bob, press_handled_by):
    await bob.slash("duel")

    async def remove_the_duel(ctx):
        match = duels.match_of(ctx.server_id, 1)
        await ctx.write(duels.clear, match)
        await ctx.write(matches.schedule, match, ctx.time)
        return Reply(text="Removed.")

    await press_handled_by(remove_the_duel)
    assert count(room.path, "matches") == 0


async def test_a_move_does_not_have_its_match_read_again(room, ann, bob, monkeypatch):
    night = await Night(room, ann, bob).start()
    refreshes = []
    monkeypatch.setattr(Delivery, "refresh", lambda *arguments: refreshes.append(arguments))
    before = night.hand
    await night.move("Call")
    assert night.hand != before
    assert refreshes == []


async def test_a_write_keeps_only_its_own_notes_and_only_those_that_were_committed(database):
    first, failing, last = (server_context(database) for _ in range(3))
    attempts = []

    async def start_a_match(sql):
        attempts.append(Match("any", 9, len(attempts) + 1))
        await matches.schedule(sql, attempts[-1], 0)

    async def fail_halfway(sql):
        await matches.schedule(sql, Match("any", 9, 99), 0)
        raise ValueError

    await asyncio.gather(
        first.write(start_a_match),
        failing.write(fail_halfway),
        last.write(jobs.add, "any", due=0),
        return_exceptions=True,
    )
    assert len(attempts) == 2
    assert (first.notes, failing.notes, last.notes) == ([attempts[1]], [], [JobAdded()])


def test_no_handler_writes_around_its_context():
    """The notes of such a write would reach nobody."""
    source = Path(bot.__file__).parent
    assert [
        file.relative_to(source).as_posix()
        for file in source.rglob("*.py")
        if re.search(r"\.database\.write\(", file.read_text("utf-8"))
    ] == ["chat/context.py"]
