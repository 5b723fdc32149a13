"""What a match's messages show now, and the ways that are left to reach them.

Plain records: the delivery keeps them, and the plan only reads them. Times are elapsed time.
"""

import math
from collections import deque
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.chat.live.scene import Ping, View
from bot.chat.reply import Overlay, Reply
from bot.chat.routes.budget import Token
from bot.chat.routes.screen import Screen
from bot.pictures.canvas import Picture
from bot.store.matches import Posting

PUBLIC, PINGS, STORE = "public", "pings", "store"
Slot = str | int  # one of those, a seat's user id, or the id of a message that is to go


@dataclass(eq=False)
class Message:
    id: int
    posted_at: float
    is_private: bool = False  # then only a token can reach it
    token: Token | None = None  # the newest that can edit it
    view: View | None = None  # that it has been brought up to, or that nothing could bring it to
    shown: Reply | None = None  # None when that is not known
    picture: Picture | None = None  # the one that has been uploaded to it
    written_at: float = -math.inf
    is_asleep: bool = False  # it says that it has stopped updating
    is_archived: bool = False  # in a thread that only a new post can open

    def live_token(self, now: float) -> Token | None:
        return self.token if self.token and now < self.token.ends_at else None


@dataclass(eq=False)
class Reader:
    """One user, and their one private message: their seat."""

    user_id: int
    seat: Message | None = None
    token: Token | None = None  # their newest from this channel
    overlay: Overlay | None = None
    watching: int | None = None
    has_had_seat: bool = False
    has_waited: bool = False  # for play to start or go on, and has not been shown that it did
    replaced: deque[int] = field(default_factory=lambda: deque(maxlen=4))  # their earlier seats

    # Of their present turn.
    turn_since: float = 0
    moves_down: int = 0  # how often chat has had their seat sent anew
    send_has_failed: bool = False  # only its answer may have been lost, so it is not sent again
    reached: tuple[Ping, float] | None = None  # with the wall time

    def live_token(self, now: float) -> Token | None:
        return self.token if self.token and now < self.token.ends_at else None


class Leftover(NamedTuple):
    message: Message
    line: str | None = None  # that it shrinks to. With none it is deleted


class Retry(NamedTuple):
    at: float
    failures: int
    moment: Hashable = None  # a write for a later turn does not wait for it


@dataclass
class Sent:
    screen: Screen = field(default_factory=Screen)  # of its channel
    may_embed: bool = True  # through that channel
    public: Message | None = None
    page: int = 0
    given_up: View | None = None  # the public view that could not be posted
    readers: dict[int, Reader] = field(default_factory=dict)
    pings: dict[Message, tuple[str, ...]] = field(default_factory=dict)  # with the keys in each
    leftovers: list[Leftover] = field(default_factory=list)
    unconfirmed: list[Posting] = field(default_factory=list)
    is_stored: bool = True

    under_way: set[Slot] = field(default_factory=set)  # one write at a time, so none overtakes
    retries: dict[Slot, Retry] = field(default_factory=dict)


@dataclass
class Wanted:
    """A match's scene, as the latest look at each of its parts left it."""

    public: View | None = None
    private: dict[int, View] = field(default_factory=dict)
    page: int = 0
    recap: str | None = None
    footnote: str = ""
