"""What a game with deadlines tells the referee and the courier."""

from collections.abc import Awaitable, Callable, Collection, Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from bot.chat.context import ServerContext
from bot.chat.reply import Button, Reply
from bot.poker.outage import Outage
from bot.store.matches import Match
from bot.store.sql import Sql


class Ping(NamedTuple):
    """Sent once, and removed when no view has it. Those that read alike can share a message."""

    key: str  # no other ping of the match has it
    text: str  # after the mentions
    button: Button


@dataclass(frozen=True)
class View:
    """What one message should say, and how soon."""

    render: Callable[[], Reply]
    moment: Hashable = None  # when this changes, the message is written at once
    lag: float = 0  # otherwise, the seconds to leave between two writes
    unasked: bool = False  # whether it is sent without a press, if it is missing
    is_final: bool = False
    shows_play: bool = False  # then it is posted afresh before it is an hour old

    # For a private message.
    text_gives_way: bool = False  # to any overlay
    turn: Ping | None = None  # a decision waits for its reader; sent if it cannot reach them
    is_time_short: bool = False
    pings: Sequence[Ping] = ()
    asleep: Reply | None = None  # what it says once its token is about to run out
    resume_ping: Ping | None = None

    @staticmethod
    def of(reply: Reply, *, unasked: bool = False) -> "View":
        return View(lambda: reply, unasked=unasked)


@dataclass(frozen=True)
class Scene:
    """All that a match's messages should say now. Its delivery makes it so.

    A large match has *parts*. The scene of one part gives None for whatever lies outside it.
    """

    public: View | None
    # From a user's id and the part that they watch, if any.
    private: Callable[[int, int | None], View | None] = lambda user_id, watching: None
    players: Collection[int] = ()  # the users who have a private view even before they press
    page: int = 0  # a later page gets a new public message
    recap: str | None = None  # the line that the message before then shrinks to, if not a link
    footnote: str = ""  # kept after that link


class DeadlineChecks(NamedTuple):
    """What the referee knows of whether a match's players could play."""

    # When the turn with this ping's key reached its player, or None if it has not.
    reached_at: Callable[[str], float | None]
    # Before a deadline costs a player anything: waits until each press made so far has counted.
    wait_for_presses: Callable[[], Awaitable[None]]
    # To be asked inside the change itself, which may have waited through one.
    saw_no_outage: Callable[[], bool]


ReadScene: TypeAlias = Callable[[ServerContext, Match, int | None], Awaitable[Scene]]
"""Of one part, or with None, of the whole."""
Advance: TypeAlias = Callable[[ServerContext, Match, float, DeadlineChecks], Awaitable[bool]]
"""Does whatever is due, if anything is. True once the match can be cleared away."""


@dataclass(frozen=True)
class MatchRules:
    scene: ReadScene
    advance: Advance
    # Makes up for a time when its players could not play.
    resume: Callable[[Sql, Match, Outage], Awaitable[None]]
    # Deletes what only its messages still needed.
    clear: Callable[[Sql, Match], Awaitable[None]]
    # Frees its players and its channel, without loading it or deleting any of it.
    set_aside: Callable[[Sql, Match], Awaitable[None]]
