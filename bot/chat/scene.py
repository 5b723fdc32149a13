"""What a game with deadlines tells the referee and the courier."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field

from bot.chat.call import Desk
from bot.chat.reply import Reply
from bot.store.deletion import Leave
from bot.store.matches import Match
from bot.store.sql import Sql


@dataclass(frozen=True)
class Scene:
    """All that a match's messages should say now. The courier makes it so."""

    public: Reply
    private: Mapping[int, Reply] = field(default_factory=dict)  # by user id
    ping: Reply | None = None  # sent once, and removed when a scene no longer has it
    page: int = 0  # a new page gets new messages
    recap: str | None = None  # the line that the page before shrinks to
    unasked: bool = False  # whether a message that is missing is sent without a press


@dataclass(frozen=True)
class MatchRules:
    scene: Callable[[Desk, Match], Awaitable[Scene]]
    # Does whatever is due, if anything is. True once the match can be cleared away.
    advance: Callable[[Desk, Match, float], Awaitable[bool]]
    # Makes up for a time when its players could not play.
    resume: Callable[[Sql, Match, float], None]
    leave: Leave
    # Deletes what only its messages still needed.
    clear: Callable[[Sql, Match], None]
