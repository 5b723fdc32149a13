"""What a game with deadlines tells the referee and the courier."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field

from bot.chat.context import ServerContext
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


ReadScene = Callable[[ServerContext, Match], Awaitable[Scene]]
Advance = Callable[[ServerContext, Match, float], Awaitable[bool]]
"""Does whatever is due, if anything is. True once the match can be cleared away."""


@dataclass(frozen=True)
class MatchRules:
    scene: ReadScene
    advance: Advance
    # Makes up for a time when its players could not play.
    resume: Callable[[Sql, Match, float], Awaitable[None]]
    leave: Leave
    # Deletes what only its messages still needed.
    clear: Callable[[Sql, Match], Awaitable[None]]

    @staticmethod
    def without_players(scene: ReadScene, advance: Advance) -> "MatchRules":
        """For the bot's own timed work."""
        return MatchRules(scene, advance, nothing_to_do, _nobody_to_take_out, nothing_to_do)


async def nothing_to_do(*_: object) -> None:
    pass


async def _nobody_to_take_out(*_: object) -> list[Match]:
    return []
