"""Keeps one match's messages true: it reads the scene, plans, and starts what the plan says."""

import asyncio
import logging
import math
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from itertools import count

from bot.alarm import Alarm
from bot.chat.live import answers
from bot.chat.live.plan import plan
from bot.chat.live.scene import ReadScene, Scene, View
from bot.chat.live.sent import PUBLIC, Reader, Retry, Slot
from bot.chat.live.slow_lane import SlowLane
from bot.chat.live.writer import Writer
from bot.chat.live.writes import Plan, Urgency, Write
from bot.chat.reply import Overlay, Place, Show
from bot.chat.routes.budget import Budgets, Limits
from bot.chat.routes.channel_route import ChannelRoute
from bot.chat.routes.failures import NoRoom, Undelivered
from bot.chat.routes.interaction_route import InteractionRoute
from bot.store import matches

log = logging.getLogger(__name__)

_RETRIES = (0.2, 1, 2, 4, 8, 15, 30)  # seconds, and then the last for as long as it fails
_A_DAY = 24 * 60 * 60
_LESSER_AT_ONCE = 3  # writes that start in one turn in the slow lane


class Delivery:
    def __init__(
        self,
        writer: Writer,
        read_scene: ReadScene,
        route: Callable[[int], ChannelRoute],
        slow_lane: SlowLane,
    ) -> None:
        self._writer, self._read_scene, self._route = writer, read_scene, route
        self._sent, self._wanted, self._clock = writer.sent, writer.wanted, writer.server.clock
        self._slow_lane = slow_lane
        self._reading = Alarm(self._clock, self._read_whole)
        self._planning = Alarm(self._clock, self._start_urgent)
        self._queueing = Alarm(self._clock, self._start_lesser)
        self._writing: dict[Slot, asyncio.Future[None]] = {}
        self._answers_waiting: list[Slot] = []
        self._answer_locks: dict[Slot, asyncio.Lock] = {}
        self._offered: list[InteractionRoute] = []  # tokens, until it is known where it is shown
        # Scenes can come back out of order, so each message knows which it has. None is the public.
        self._looks = count(1)
        self._last_look: dict[int | None, int] = {}
        self._until_settled: list[asyncio.Task[None]] = []
        self._is_behind = False  # the scene has changed since it was read
        self.is_open = False  # for a match that had been cleared away before the first look

    def refresh(self, token: InteractionRoute | None = None) -> None:
        self._offered += [token] if token else []
        self._is_behind = True
        self._reading.wake()

    def try_again(self) -> None:
        """After an outage, nothing need wait for its retry."""
        self._sent.retries.clear()

    async def settled(self, at_most: float = _A_DAY) -> None:
        """Waits until its messages say what they should, or nothing more can be done for them."""
        waiting = asyncio.create_task(self._clock.sleep(at_most))
        self._until_settled.append(waiting)
        self._planning.wake()
        await asyncio.wait([waiting])

    def close(self) -> None:
        if self._writer.channel:
            self._writer.channel.watchers.remove(self._planning.wake)
        for alarm in (self._reading, self._planning, self._queueing):
            alarm.stop()
        self._tell_settled()

    def reached_at(self, key: str) -> float | None:
        for user_id, view in self._wanted.private.items():
            if view.turn and view.turn.key == key:
                reached = self._sent.readers[user_id].reached
                return reached[1] if reached and reached[0] == view.turn else None
        return None

    def cannot_reach(self, message_id: int) -> bool:
        """Whether this is its public message, and the last write to that was not taken."""
        public, sent = self._sent.public, self._sent
        if not (public and public.id == message_id) or PUBLIC in sent.under_way:
            return False
        is_refused = self._clock.elapsed() < self._budgets.edit.refused_until
        has_failed = PUBLIC in sent.retries or (public.view and not public.shown)
        return bool(has_failed or (is_refused and public.view is not self._wanted.public))

    async def answer(self, token: InteractionRoute, show: Show) -> None:
        """Makes the one write that answers an interaction. The plan sees to the rest."""
        is_private = show.place is Place.PRIVATE or (
            show.place is Place.PRESSED and token.pressed_privately
        )
        reader, writer = self._reader(token.user_id), self._writer
        async with self._answering(token.user_id if is_private else PUBLIC, token):
            if is_private:
                reader.watching = show.watching
            await self._look(show.part)
            await self._write_under_way(token.user_id if is_private else PUBLIC)
            is_in_its_channel = token.pressed_id and not token.pressed_privately
            if show.place is Place.BOTTOM or (is_in_its_channel and not writer.channel):
                self._move_to(token.channel)
            if is_private:
                reader.overlay = show.overlay or (Overlay(show.note) if show.note else None)
                await answers.with_seat(writer, reader, token, show)
            elif show.place is Place.BOTTOM:
                await answers.at_bottom(writer, token, show)
            else:
                await answers.in_place(writer, token)

    @asynccontextmanager
    async def _answering(self, slot: Slot, token: InteractionRoute) -> AsyncIterator[None]:
        """Answers in one slot take turns, and the plan starts nothing there meanwhile."""
        self._answers_waiting.append(slot)
        self._sent.under_way.add(slot)
        try:
            async with self._answer_locks.setdefault(slot, asyncio.Lock()):
                yield
            self._sent.retries.pop(slot, None)
        finally:
            self._answers_waiting.remove(slot)
            if slot not in self._answers_waiting:
                del self._answer_locks[slot]
            self._offer(token)
            self._free(slot)

    async def _write_under_way(self, slot: Slot) -> None:
        """Or an older view could arrive last, and stay."""
        if write := self._writing.get(slot):
            await asyncio.wait([write])

    async def _start_urgent(self) -> float | None:
        found = self._plan()
        for write in found.writes:
            if write.urgency < Urgency.LESSER:
                self._start(write)
            else:
                self._queueing.wake()
        if not (found.writes or found.is_waiting or self._sent.under_way or self._is_behind):
            self._tell_settled()
        wait = found.look_again_at - self._clock.elapsed()
        return None if math.isinf(wait) else wait

    async def _start_lesser(self) -> None:
        """It plans afresh when its turn comes, so in a busy bot the updates merge."""
        await self._slow_lane.wait()
        for write in self._plan().writes[:_LESSER_AT_ONCE]:
            self._start(write)
        self._planning.wake()

    def _plan(self) -> Plan:
        if not self.is_open:  # then its posts are no longer known, and would be made again
            return Plan()
        sent, channel = self._sent, self._writer.channel
        pinged = {key for keys in sent.pings.values() for key in keys}
        for user_id, view in self._wanted.private.items() if pinged else ():
            if view.turn and view.turn.key in pinged:
                self._writer.note_reached(sent.readers[user_id], view.turn)
        if channel:
            sent.may_embed = channel.may_embed
        found = plan(self._wanted, sent, self._budgets, self._clock.elapsed())
        if not channel:  # then only seats can be reached
            found.writes = [write for write in found.writes if write.token]
        return found

    def _start(self, write: Write) -> None:
        if write.slot not in self._sent.under_way:
            self._sent.under_way.add(write.slot)
            self._writing[write.slot] = asyncio.create_task(self._make(write))

    async def _make(self, write: Write) -> None:
        retries, slot = self._sent.retries, write.slot
        view = self._wanted.private.get(slot) if isinstance(slot, int) else None
        failures = retries[slot].failures if slot in retries else 0
        try:
            await self._writer.make(write)
            retries.pop(slot, None)
        except NoRoom:
            pass  # the budgets know how long for
        except Exception as error:
            if isinstance(error, Undelivered):
                error.report(f"an update of {self._writer.match}")
            else:
                log.exception("Could not show %s", self._writer.match)
            wait = _RETRIES[min(failures, len(_RETRIES) - 1)]
            retries[slot] = Retry(self._clock.elapsed() + wait, failures + 1, view and view.turn)
        finally:
            del self._writing[slot]
        self._free(slot)

    def _free(self, slot: Slot) -> None:
        if slot not in self._answers_waiting and slot not in self._writing:
            self._sent.under_way.discard(slot)
        self._planning.wake()

    def _tell_settled(self) -> None:
        while self._until_settled:
            self._until_settled.pop().cancel()

    async def _read_whole(self) -> float | None:
        try:
            await self._look()
        except Exception:
            log.exception("Could not read %s; trying again", self._writer.match)
            return _RETRIES[-1]
        self._is_behind = self._reading.is_wanted
        return None

    async def _look(self, part: int | None = None) -> None:
        match, server = self._writer.match, self._writer.server
        if not self.is_open and (post := await server.read(matches.post, match)):
            self._open(post)
        part = part if None in self._last_look else None
        look = next(self._looks)
        scene = await self._read_scene(server, match, part)
        while self._offered:
            self._offer(self._offered.pop(0))
        self._want_privately(scene, look, is_whole=part is None)
        if scene.public and self._is_newest(None, look):
            wanted = self._wanted
            wanted.public, wanted.page = scene.public, scene.page
            wanted.recap, wanted.footnote = scene.recap, scene.footnote
        self._planning.wake()

    def _want_privately(self, scene: Scene, look: int, is_whole: bool) -> None:
        now = self._clock.elapsed()
        for user_id in scene.players:
            self._reader(user_id)
        for user_id, reader in list(self._sent.readers.items()):
            view = scene.private(user_id, reader.watching)
            if (view or is_whole) and self._is_newest(user_id, look):
                self._want(reader, view)
            is_reachable = reader.live_token(now) or (reader.seat and reader.seat.live_token(now))
            is_gone = not (
                user_id in scene.players or user_id in self._sent.under_way or is_reachable
            )
            if is_whole and is_gone:
                del self._sent.readers[user_id], self._last_look[user_id]
                self._wanted.private.pop(user_id, None)

    def _want(self, reader: Reader, view: View | None) -> None:
        before = self._wanted.private.pop(reader.user_id, None)
        if reader.overlay and not (before and view and _outlasts(reader.overlay, before, view)):
            reader.overlay = None
        if view is None:
            self._writer.replace_seat(reader, None)
            return
        self._wanted.private[reader.user_id] = view
        reader.has_waited |= bool(view.asleep and view.unasked and not view.resume_ping)
        if view.turn and not (before and before.turn == view.turn):
            reader.turn_since = self._clock.elapsed()
            reader.moves_down, reader.send_has_failed = 0, False

    def _is_newest(self, user_id: int | None, look: int) -> bool:
        self._last_look[user_id] = max(look, self._last_look.get(user_id, 0))
        return self._last_look[user_id] == look

    def _reader(self, user_id: int) -> Reader:
        if user_id not in self._sent.readers:
            self._sent.readers[user_id] = Reader(user_id)
        return self._sent.readers[user_id]

    def _open(self, post: matches.Post) -> None:
        if not self.is_open:  # another look may have been quicker
            self.is_open = True
            self._writer.restore(post)
            self._move_to(self._route(post.channel_id) if post.channel_id else None)

    def _offer(self, token: InteractionRoute) -> None:
        """A token sends to its own channel, so one from any other is of no use."""
        if token.channel is self._writer.channel and token.is_usable:
            self._reader(token.user_id).token = token

    def _move_to(self, channel: ChannelRoute | None) -> None:
        before = self._writer.channel
        if channel is before:
            return
        if before:
            before.watchers.remove(self._planning.wake)
        if channel:
            channel.watchers.append(self._planning.wake)
            self._sent.screen = channel.screen
        self._writer.channel = channel
        for reader in self._sent.readers.values():
            reader.token = None

    @property
    def _budgets(self) -> Budgets:
        return self._writer.channel.budgets if self._writer.channel else Budgets(Limits())


def _outlasts(overlay: Overlay, before: View, view: View) -> bool:
    """A question stays until a turn of theirs begins or ends, and a note until play moves on."""
    if view.turn != before.turn or view.is_final != before.is_final:
        return False
    return overlay.waits_for_press or view.moment == before.moment
