"""The kinds of write that a plan can ask for, and the `Plan` that collects them."""

import math
from dataclasses import dataclass, field
from enum import IntEnum

from bot.chat.live.scene import Ping, View
from bot.chat.live.sent import Leftover, Message, Reader, Slot
from bot.chat.routes.budget import Token
from bot.store.matches import Posting


class Urgency(IntEnum):
    """How soon a write must start. A lower value goes first."""

    # The write shows a player their turn, or is a ping. It starts at once.
    TURN = 0
    # The write stores or finds a post, so that no post is repeated. It starts at once.
    RECORD = 1
    # The write passes through the slow lane, and so gives way when the bot is busy.
    LESSER = 2


@dataclass(frozen=True, kw_only=True)
class Write:
    slot: Slot
    urgency: Urgency = Urgency.LESSER
    # A write to Discord that has no token goes through the channel.
    token: Token | None = None
    # The write must leave this many of the token's requests for more urgent writes.
    spare: int = 0


@dataclass(frozen=True, kw_only=True)
class EditSeat(Write):
    """Edits a seat to show the view or, with `to_sleep`, to say that it has stopped updating."""

    reader: Reader
    view: View
    to_sleep: bool = False


@dataclass(frozen=True, kw_only=True)
class SendSeat(Write):
    """Sends a new seat. The reader's previous seat becomes a leftover."""

    reader: Reader
    view: View


@dataclass(frozen=True, kw_only=True)
class EditPublic(Write):
    """Edits the public message. The edit of an old message counts against a stricter limit."""

    message: Message
    view: View
    is_old: bool = False


@dataclass(frozen=True, kw_only=True)
class PostPublic(Write):
    """Posts a new public message. The previous one becomes a leftover."""

    view: View


@dataclass(frozen=True, kw_only=True)
class PostPings(Write):
    """Posts one message that mentions several users, whose pings all have the same text."""

    pings_by_user: dict[int, Ping]


@dataclass(frozen=True, kw_only=True)
class Remove(Write):
    """Deletes or shrinks a replaced message or an outdated ping."""

    leftover: Leftover


@dataclass(frozen=True, kw_only=True)
class Find(Write):
    """Searches the channel for a post that may or may not have arrived."""

    posting: Posting


@dataclass(frozen=True, kw_only=True)
class Save(Write):
    """Stores the ids of the match's public messages in the database."""


@dataclass
class Plan:
    # These writes can be made now. The most urgent comes first.
    writes: list[Write] = field(default_factory=list)
    # A new plan is needed at this time, even if nothing else has happened.
    look_again_at: float = math.inf
    # This is true if a write has been held back, so that the messages are not yet settled.
    is_waiting: bool = False
