"""Runs the loop that keeps one match's messages true: read the scene, plan, and start the writes.

Three alarms drive the loop. Each runs when it is woken, and many wakes merge into one more run.

- `_reading` reads the whole scene after the match has changed.
- `_planning` makes a plan, and starts its urgent writes. It is woken by each new scene, each
  finished write and each message in the channel, and at the time that the last plan asked for.
- `_queueing` waits in the slow lane, and then starts a few of the writes that could wait.
"""

import asyncio
import logging
import math
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from bot.alarm import Alarm
from bot.chat.live import answers
from bot.chat.live.plan import plan
from bot.chat.live.scene import ReadScene
from bot.chat.live.sent import PUBLIC, Slot
from bot.chat.live.slow_lane import SlowLane
from bot.chat.live.wanted import SceneMerger
from bot.chat.live.writer import Writer
from bot.chat.live.writes import Plan, Urgency, Write
from bot.chat.reply import Overlay, Place, Show
from bot.chat.routes.budget import Budgets, Limits
from bot.chat.routes.channel_route import ChannelRoute
from bot.chat.routes.failures import NoRoom, Undelivered
from bot.chat.routes.interaction_route import InteractionRoute
from bot.poker.language import speaking
from bot.store import matches

log = logging.getLogger(__name__)

_READ_RETRY_SECONDS = 30
_DAY_SECONDS = 24 * 60 * 60
_WRITES_PER_SLOW_LANE_PASS = 3


class Delivery:
    def __init__(
        self,
        writer: Writer,
        read_scene: ReadScene,
        route: Callable[[int], ChannelRoute],
        slow_lane: SlowLane,
    ) -> None:
        self._writer = writer
        self._read_scene = read_scene
        self._route = route
        self._slow_lane = slow_lane
        self._clock = writer.server.clock
        self._ledger = writer.ledger
        self._sent = writer.ledger.sent
        self._wanted = writer.wanted
        self._merger = SceneMerger(self._wanted, self._ledger, self._clock)

        self._reading = Alarm(self._clock, self._read_whole)
        self._planning = Alarm(self._clock, self._start_urgent_writes)
        self._queueing = Alarm(self._clock, self._start_lesser_writes)

        self._writes_under_way: dict[Slot, asyncio.Future[None]] = {}
        # A slot is listed once for each answer that is being made, or waits to be made, in it.
        self._slots_being_answered: list[Slot] = []
        self._answer_locks: dict[Slot, asyncio.Lock] = {}
        # These tokens wait for the next read, after which the match's channel is known.
        self._offered_tokens: list[InteractionRoute] = []
        # Each caller of `settled` waits for one of these timers to end or to be cancelled.
        self._settle_timers: list[asyncio.Task[None]] = []
        self._is_scene_stale = False
        # A delivery opens when it loads the match's stored messages, at its first read. It never
        # opens if the match had already been cleared away.
        self.is_open = False

    def refresh(self, token: InteractionRoute | None = None) -> None:
        """Has the scene read again soon. A token, if given, is kept as a way to reach its user."""
        if token:
            self._offered_tokens.append(token)
        self._is_scene_stale = True
        self._reading.wake()

    def clear_retries(self) -> None:
        """Lets the next plan repeat each failed write at once, as is right after an outage."""
        self._ledger.clear_retries()

    async def settled(self, at_most: float = _DAY_SECONDS) -> None:
        """Waits until the messages say what they should, or nothing more can be done for them.

        It stops waiting after `at_most` seconds, even if some writes are still failing.
        """
        timer = asyncio.create_task(self._clock.sleep(at_most))
        self._settle_timers.append(timer)
        self._planning.wake()
        await asyncio.wait([timer])

    def close(self) -> None:
        if self._writer.channel:
            self._writer.channel.watchers.remove(self._planning.wake)
        for alarm in (self._reading, self._planning, self._queueing):
            alarm.stop()
        self._announce_settled()

    def reached_at(self, turn_key: str) -> float | None:
        """Returns the wall time at which a turn was shown to its player, or None if it was not."""
        for user_id, view in self._wanted.private.items():
            if view.turn and view.turn.key == turn_key:
                reached = self._sent.readers[user_id].reached
                if reached and reached.turn == view.turn:
                    return reached.wall_time
                return None
        return None

    def cannot_reach(self, message_id: int) -> bool:
        """Returns whether this is the public message, and the bot has failed to update it."""
        public = self._sent.public
        if public is None or public.id != message_id or PUBLIC in self._sent.under_way:
            return False
        was_last_edit_refused = public.view is not None and public.shown is None
        if was_last_edit_refused or PUBLIC in self._sent.retries:
            return True
        are_edits_refused = self._clock.elapsed() < self._budgets.edit.refused_until
        return are_edits_refused and public.view is not self._wanted.public

    # Answering an interaction

    async def answer(self, token: InteractionRoute, show: Show) -> None:
        """Reads the scene, and makes the one write that answers an interaction.

        The plan then brings the match's other messages up to date.
        """
        is_on_pressed_seat = show.place is Place.PRESSED and token.pressed_privately
        is_private = show.place is Place.PRIVATE or is_on_pressed_seat
        slot: Slot = token.user_id if is_private else PUBLIC
        reader = self._ledger.reader(token.user_id)
        async with self._answering(slot, token):
            if is_private:
                self._ledger.set_watching(reader, show.watching)
            await self._read(show.part)
            # A planned write of an older view must finish first, or it could arrive last and stay.
            if write := self._writes_under_way.get(slot):
                await asyncio.wait([write])
            if self._should_show_in_channel_of(token, show):
                self._move_to(token.channel)
            if is_private:
                self._ledger.set_overlay(reader, _overlay_of(show))
                await answers.with_seat(self._writer, reader, token, show)
            elif show.place is Place.BOTTOM:
                await answers.at_bottom(self._writer, token, show)
            else:
                await answers.in_place(self._writer, token)

    @asynccontextmanager
    async def _answering(self, slot: Slot, token: InteractionRoute) -> AsyncIterator[None]:
        """Holds a slot for an answer. Other answers wait, and the plan starts nothing in it."""
        self._slots_being_answered.append(slot)
        self._ledger.slot_taken(slot)
        try:
            async with self._answer_locks.setdefault(slot, asyncio.Lock()):
                yield
            self._ledger.write_succeeded(slot)
        finally:
            self._slots_being_answered.remove(slot)
            if slot not in self._slots_being_answered:
                del self._answer_locks[slot]
            self._keep_token(token)
            self._release(slot)

    def _should_show_in_channel_of(self, token: InteractionRoute, show: Show) -> bool:
        """Returns whether this interaction decides which channel the match is shown in."""
        if show.place is Place.BOTTOM:
            return True
        is_press_on_public = token.pressed_id is not None and not token.pressed_privately
        return is_press_on_public and self._writer.channel is None

    # Reading the scene

    async def _read_whole(self) -> float | None:
        """Reads the whole scene. If that fails, returns the seconds until the next attempt."""
        try:
            await self._read()
        except Exception:
            log.exception("Could not read %s; trying again", self._writer.match)
            return _READ_RETRY_SECONDS
        # The match may have changed again during the read.
        self._is_scene_stale = self._reading.is_wanted
        return None

    async def _read(self, part: int | None = None) -> None:
        """Reads the scene of one part, or of the whole match, and merges it into `Wanted`."""
        match = self._writer.match
        server = self._writer.server
        if not self.is_open:
            post = await server.read(matches.post, match)
            # Another read may have opened the delivery in the meantime.
            if post and not self.is_open:
                self._open(post)
        if not self._merger.has_had_whole_scene:
            part = None
        read_number = self._merger.begin_read()
        with speaking(server.language):
            scene = await self._read_scene(server, match, part)
            while self._offered_tokens:
                self._keep_token(self._offered_tokens.pop(0))
            self._merger.merge(scene, read_number, is_whole=part is None)
        self._planning.wake()

    def _open(self, post: matches.Post) -> None:
        self.is_open = True
        self._ledger.restore(post)
        self._move_to(self._route(post.channel_id) if post.channel_id else None)

    # Planning and writing

    async def _start_urgent_writes(self) -> float | None:
        """Plans, and returns the seconds until the next plan is due, if one is."""
        planned = self._plan()
        for write in planned.writes:
            if write.urgency < Urgency.LESSER:
                self._start(write)
            else:
                self._queueing.wake()
        has_work = planned.writes or planned.is_waiting or self._sent.under_way
        if not has_work and not self._is_scene_stale:
            self._announce_settled()
        wait = planned.look_again_at - self._clock.elapsed()
        return None if math.isinf(wait) else wait

    async def _start_lesser_writes(self) -> None:
        """Waits in the slow lane and only then plans, so that updates merge while they wait."""
        await self._slow_lane.wait()
        for write in self._plan().writes[:_WRITES_PER_SLOW_LANE_PASS]:
            self._start(write)
        self._planning.wake()

    def _plan(self) -> Plan:
        if not self.is_open:
            # The messages that the match already has are not known, and would be posted again.
            return Plan()
        self._record_pinged_turns()
        channel = self._writer.channel
        if channel:
            self._ledger.set_may_embed(channel.may_embed)
        # A view is worded when it is first needed, which may be while planning.
        with speaking(self._writer.server.language):
            planned = plan(self._wanted, self._sent, self._budgets, self._clock.elapsed())
        if not channel:
            planned.writes = [write for write in planned.writes if write.token]
        return planned

    def _record_pinged_turns(self) -> None:
        """Counts a turn as having reached its player once a ping for it has been posted."""
        posted_keys = self._sent.posted_ping_keys()
        if not posted_keys:
            return
        for user_id, view in self._wanted.private.items():
            if view.turn and view.turn.key in posted_keys:
                self._ledger.turn_reached(self._sent.readers[user_id], view.turn)

    def _start(self, write: Write) -> None:
        if write.slot not in self._sent.under_way:
            self._ledger.slot_taken(write.slot)
            self._writes_under_way[write.slot] = asyncio.create_task(self._make(write))

    async def _make(self, write: Write) -> None:
        """Makes one planned write. If it fails, its slot waits a while before the next attempt."""
        slot = write.slot
        seat_view = self._wanted.private.get(slot) if isinstance(slot, int) else None
        turn = seat_view.turn if seat_view else None
        retry = self._sent.retries.get(slot)
        earlier_failures = retry.failures if retry else 0
        try:
            with speaking(self._writer.server.language):
                await self._writer.make(write)
            self._ledger.write_succeeded(slot)
        except NoRoom:
            # The budgets tell the next plan how long to wait.
            pass
        except Undelivered as failure:
            failure.report(f"an update of {self._writer.match}")
            self._ledger.write_failed(slot, earlier_failures, turn)
        except Exception:
            log.exception("Could not show %s", self._writer.match)
            self._ledger.write_failed(slot, earlier_failures, turn)
        finally:
            del self._writes_under_way[slot]
        self._release(slot)

    def _release(self, slot: Slot) -> None:
        """Frees the slot unless an answer or a write still holds it, and has a new plan made."""
        if slot not in self._slots_being_answered and slot not in self._writes_under_way:
            self._ledger.slot_freed(slot)
        self._planning.wake()

    def _announce_settled(self) -> None:
        while self._settle_timers:
            self._settle_timers.pop().cancel()

    # The channel

    def _keep_token(self, token: InteractionRoute) -> None:
        """Keeps a token as the way to reach its user, if it can send to the match's channel."""
        if token.channel is self._writer.channel and token.is_usable:
            self._ledger.token_received(token)

    def _move_to(self, channel: ChannelRoute | None) -> None:
        previous = self._writer.channel
        if channel is previous:
            return
        if previous:
            previous.watchers.remove(self._planning.wake)
        if channel:
            channel.watchers.append(self._planning.wake)
        self._writer.channel = channel
        self._ledger.moved_to(channel.screen if channel else None)

    @property
    def _budgets(self) -> Budgets:
        if self._writer.channel:
            return self._writer.channel.budgets
        return Budgets(Limits())


def _overlay_of(show: Show) -> Overlay | None:
    if show.overlay:
        return show.overlay
    if show.note:
        return Overlay(show.note)
    return None
