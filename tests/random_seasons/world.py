"""Holds the bot, its members and its troubles together, and has every check watch them."""

import asyncio
import hashlib
import logging
import random
import re
import sqlite3
from collections import deque
from contextlib import asynccontextmanager, contextmanager
from contextvars import Context
from datetime import UTC, datetime
from typing import NamedTuple

from tests.random_seasons.checks.books import Books
from tests.random_seasons.checks.moves import Moves
from tests.random_seasons.checks.recaps import Recaps
from tests.random_seasons.checks.screens import Screens
from tests.random_seasons.checks.stakes import Stakes
from tests.random_seasons.checks.stored import Stored
from tests.random_seasons.members import Member
from tests.random_seasons.troubles import Troubles
from tests.support.host.simulated import BACKUPS, SimulatedHost
from tests.support.languages.proofreader import proofreading
from tests.support.player import label
from tests.support.standin import uid

_MANAGER = 99
_TOKEN_SAFE_SECONDS = 13 * 60


class Failure(AssertionError):
    pass


class Seat(NamedTuple):
    user_id: int
    message_id: int
    pressed_at: float


class World:
    def __init__(self, host, seed, members):
        self.host, self.seed, self.chance = host, seed, random.Random(f"world {seed}")
        self.began_at = host.now()
        self.stored, self.troubles = Stored(), Troubles(self)
        self.screens, self.moves = Screens(self), Moves(self)
        self.books, self.stakes, self.recaps = Books(self), Stakes(self), Recaps(self)
        self.members = [Member(self, who) for who in range(1, members + 1)]
        self.manager = Member(self, _MANAGER, is_manager=True)
        self.unhushed = asyncio.Event()
        self.unhushed.set()
        self.interactions, self.steps = 0, deque(maxlen=60)
        # This digest of every step shows whether a seed repeats itself.
        self.digest = hashlib.sha256()
        self._failed = asyncio.get_running_loop().create_future()
        self._tasks, self._seats, self._deleted_at = {}, {}, float("-inf")
        host.watchers.append(self._guarded(self._shown))
        host.on_interaction = self._asked
        host.disk.after_commit = self._guarded(self._committed)
        host.on_record = self._guarded(self._logged)

    @staticmethod
    @asynccontextmanager
    async def open(seed, start, members):
        async with SimulatedHost(seed, start) as host:
            await host.run(backups=BACKUPS)
            world = World(host, seed, members)
            try:
                yield world
            finally:
                await world.cancel(*world._tasks)
                world.stored.close()

    async def run(self, story):
        """Runs a story until it ends. Raises `Failure` as soon as a check fails."""
        asyncio.get_running_loop().set_exception_handler(
            lambda _, about: self._fail(about.get("exception") or Exception(about["message"]))
        )
        await asyncio.wait([self.start(story), self._failed], return_when=asyncio.FIRST_COMPLETED)
        if self._failed.done():
            error, steps = self._failed.result()
            raise Failure(f"Seed {self.seed} failed after:\n{steps}\n\n{error!r}") from error

    @contextmanager
    def proofread(self, code_by_server):
        """Fails at the first screen that is not wholly in its server's language, or is too long."""
        with proofreading(self.host, code_by_server) as proofreader:
            proofreader.on_fault = lambda fault: self._fail(AssertionError(fault))
            yield

    def start(self, work):
        task = asyncio.create_task(work, context=Context())
        self._tasks[task] = None
        task.add_done_callback(self._ended)
        return task

    async def cancel(self, *tasks):
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    @contextmanager
    def hushed(self):
        """Keeps the members from acting until the block ends."""
        self.unhushed.clear()
        yield
        self.unhushed.set()

    def note(self, step):
        self.steps.append(f"{datetime.fromtimestamp(self.host.now(), UTC):%a %d %b %T} {step}")
        self.digest.update(self.steps[-1].encode())

    def server(self, server_id):
        return self.host.bot._server(server_id)

    @property
    def has_just_deleted(self):
        """Returns whether a message on its way could still show something just deleted."""
        return self.host.elapsed() - self._deleted_at < 120

    def live_seats(self, event):
        """Yields the event's seats that the bot can still edit, and that no menu covers."""
        since = max(self.troubles.last_start, self.host.elapsed() - _TOKEN_SAFE_SECONDS)
        for seat in self._seats.get(event, {}).values():
            message = self.host.messages.get(seat.message_id)
            if message and seat.pressed_at > since and not label(message, "Back", "Stop watching"):
                yield seat

    def forget_old_messages(self):
        """Drops old chat and private messages, so that a long season stays quick and small."""
        host = self.host
        # A second tap on a recent message may still be on its way.
        recently = host.elapsed() - 60
        host.replies = {key: each for key, each in host.replies.items() if each.sent > recently}
        host.requests.clear()
        host.messages = {key: m for key, m in host.messages.items() if not (m.chat or m.private)}

    def _asked(self, reply, data):
        self.interactions += 1
        self.moves.note_interaction(reply, data)
        if data.get("custom_id", "").startswith(("forget:", "reset:")):
            self._deleted_at = self.host.elapsed()

    def _committed(self):
        self.moves.check_commit()
        self.stakes.check_commit()
        self.recaps.check_commit()

    def _shown(self, message):
        self.screens.check(message)
        self.stakes.check_message(message)
        self.recaps.check_message(message)
        self.moves.note_message(message)
        readers = [int(user) - uid(0) for user in re.findall(r"<@(\d+)>", message.text)]
        if message.private:
            readers = [message.who]
            if event := re.search(r"holdem-more:(\d+)", str(message.controls)):
                self._note_seat(int(event[1]), message)
        for who in readers:
            if who <= len(self.members):
                self.members[who - 1].notice(message)

    def _note_seat(self, event, message):
        if press := self.host.replies.get(f"t{message.id}"):
            seat = Seat(uid(message.who), message.message_id, press.sent)
            self._seats.setdefault(event, {})[message.who] = seat

    def _logged(self, record):
        if record.levelno >= logging.WARNING:
            self.note(f"The bot logs: {record.getMessage()}")
        error = record.exc_info and record.exc_info[1]
        is_the_disks = self.host.elapsed() - self.troubles.last_disk_fault < 1
        if record.levelno < logging.ERROR or "Attempting a reconnect" in record.msg:
            return
        if not (is_the_disks and isinstance(error, sqlite3.OperationalError)):
            raise AssertionError(f"the bot logged an error: {record.getMessage()}") from error

    def _guarded(self, check):
        """Wraps a check that runs inside the bot's calls, where the bot would catch its error."""

        def run(*arguments):
            try:
                check(*arguments)
            except Exception as error:
                self._fail(error)

        return run

    def _ended(self, task):
        del self._tasks[task]
        if not task.cancelled() and task.exception():
            self._fail(task.exception())

    def _fail(self, error):
        if not self._failed.done():
            self._failed.set_result((error, "\n".join(self.steps)))
