"""The writes that a plan is made of. One with no token goes through the channel."""

import math
from dataclasses import dataclass, field
from enum import IntEnum

from bot.chat.live.scene import Ping, View
from bot.chat.live.sent import Leftover, Message, Reader, Sent, Slot
from bot.chat.routes.budget import Token
from bot.store.matches import Posting


class Urgency(IntEnum):
    TURN = 0  # someone's clock is about to run
    RECORD = 1  # so that a restart repeats nothing
    LESSER = 2  # it gives way when the bot is busy, and leaves room in each limit


@dataclass(frozen=True, kw_only=True)
class Write:
    slot: Slot
    urgency: Urgency = Urgency.LESSER
    token: Token | None = None
    spare: int = 0  # requests of that token to leave


@dataclass(frozen=True, kw_only=True)
class EditSeat(Write):
    reader: Reader
    view: View
    to_sleep: bool = False


@dataclass(frozen=True, kw_only=True)
class SendSeat(Write):
    reader: Reader
    view: View


@dataclass(frozen=True, kw_only=True)
class EditPublic(Write):
    message: Message
    view: View
    is_old: bool = False


@dataclass(frozen=True, kw_only=True)
class PostPublic(Write):
    view: View


@dataclass(frozen=True, kw_only=True)
class PostPings(Write):
    pings: dict[int, Ping]  # by user. They read alike


@dataclass(frozen=True, kw_only=True)
class Remove(Write):
    leftover: Leftover


@dataclass(frozen=True, kw_only=True)
class Find(Write):
    posting: Posting


@dataclass(frozen=True, kw_only=True)
class Save(Write):
    pass


@dataclass
class Plan:
    writes: list[Write] = field(default_factory=list)  # to make now, the most urgent first
    look_again_at: float = math.inf
    is_waiting: bool = False  # whether a write is held back, so that the messages are not yet true

    def add(
        self, write: Write, wait: float, sent: Sent, now: float, turn: Ping | None = None
    ) -> None:
        """Unless it must wait for room, for a retry, or for the write before it."""
        if (retry := sent.retries.get(write.slot)) and (not turn or turn == retry.moment):
            wait = max(wait, retry.at - now)
        if write.slot in sent.under_way:
            self.is_waiting = True
        elif wait > 0:
            self.is_waiting = True
            self.look_at(now + wait)
        else:
            self.writes.append(write)

    def look_at(self, moment: float) -> None:
        self.look_again_at = min(self.look_again_at, moment)


def lag_left(message: Message, view: View, now: float) -> float:
    """Within one moment, changes are merged so as to keep to the view's lag."""
    is_same_moment = message.shown and message.view and message.view.moment == view.moment
    return message.written_at + view.lag - now if is_same_moment else 0
