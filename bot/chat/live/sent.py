"""The record of what a match's messages show now, and of the tokens that can still reach them.

Only the `Ledger` changes these records. Their collections have read-only types, so mypy rejects a
change in place, and `tests/chat/test_ledger.py` rejects an assignment from any other module.

Times are the clock's elapsed seconds, unless a field says otherwise.
"""

import math
from collections.abc import Hashable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from typing import NamedTuple

from bot.chat.live.scene import Ping, View
from bot.chat.reply import Overlay, Reply
from bot.chat.routes.budget import Token
from bot.chat.routes.screen import Screen
from bot.pictures.canvas import Picture
from bot.store.matches import Posting

# A slot names the target of a write, and each slot has one write at a time. It is one of the three
# names below, the user id of a seat, or the message id of a leftover.
Slot = str | int
PUBLIC = "public"
PINGS = "pings"
STORE = "store"


@dataclass(eq=False)
class Message:
    """A message that the bot has sent for a match."""

    id: int
    posted_at: float
    # A private message can be reached only through a token.
    is_private: bool = False
    # This is the newest token that can edit the message.
    token: Token | None = None
    # The message counts as up to date while this is the wanted view. It is the last view written,
    # or one that Discord refused for good.
    view: View | None = None
    # This is the content that Discord has, or None if the content is not known.
    shown: Reply | None = None
    # This picture has been uploaded to the message.
    picture: Picture | None = None
    written_at: float = -math.inf
    # A seat that is asleep says that it has stopped updating.
    is_asleep: bool = False
    # A message in an archived thread cannot be edited until a new post opens the thread.
    is_archived: bool = False

    def live_token(self, now: float) -> Token | None:
        return _unless_expired(self.token, now)


class TurnReached(NamedTuple):
    """The time at which a player was first shown a turn, by their seat or by a ping."""

    turn: Ping
    wall_time: float


@dataclass(eq=False)
class Reader:
    """A user who plays or watches the match, and their private message, which is their seat."""

    user_id: int
    seat: Message | None = None
    # This is the user's newest token from the match's channel, which can send them a new seat.
    token: Token | None = None
    # This note or question is shown on top of the seat's view.
    overlay: Overlay | None = None
    # This is the part of the match, such as a table, that the user has chosen to watch.
    watching: int | None = None
    has_had_seat: bool = False
    # The user was waiting for play to start or resume, and has not yet been shown that it has.
    is_waiting_for_play: bool = False
    # These are the ids of the user's last few seats before the present one.
    replaced_seat_ids: Sequence[int] = ()

    # The remaining fields are about the user's latest turn.
    turn_since: float = 0
    # This counts the times that the seat has been sent again because chat had buried it.
    times_resent: int = 0
    # A seat whose sending failed may have arrived all the same, so no other is sent in this turn.
    send_has_failed: bool = False
    reached: TurnReached | None = None

    def live_token(self, now: float) -> Token | None:
        return _unless_expired(self.token, now)


class Leftover(NamedTuple):
    """A message that is no longer needed. It shrinks to `line`, or is deleted if there is none."""

    message: Message
    line: str | None = None


class Retry(NamedTuple):
    """The time at which a slot may be written again, after a number of failures in a row."""

    at: float
    failures: int
    # The failed write was to show this turn. A write that shows another turn does not wait.
    turn: Hashable = None


@dataclass
class Sent:
    """All that the plan needs to know about the messages of one match."""

    # These two describe the channel that the match is shown in.
    screen: Screen = field(default_factory=Screen)
    may_embed: bool = True

    public: Message | None = None
    # This is the page of the scene that the public message was posted for.
    page: int = 0
    # Discord refused to post this public view, so it is tried again only through a token.
    refused_view: View | None = None
    # The key is the user's id.
    readers: Mapping[int, Reader] = field(default_factory=dict)
    # Each ping message is listed with the keys of the pings in it.
    pings: Mapping[Message, tuple[str, ...]] = field(default_factory=dict)
    leftovers: Sequence[Leftover] = field(default_factory=list)
    # These public posts were attempted, and it is not yet known whether they arrived.
    unconfirmed: Sequence[Posting] = field(default_factory=list)
    # This is false while the database lacks a change to the public messages above.
    is_stored: bool = True

    # These slots have a write or an answer in progress, so the plan starts nothing in them.
    under_way: Set[Slot] = field(default_factory=set)
    retries: Mapping[Slot, Retry] = field(default_factory=dict)

    def posted_ping_keys(self) -> set[str]:
        return {key for keys in self.pings.values() for key in keys}


def _unless_expired(token: Token | None, now: float) -> Token | None:
    if token and now < token.ends_at:
        return token
    return None
