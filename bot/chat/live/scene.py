"""What a game with deadlines gives to delivery and to the referee.

This is the only module of the folder that a game needs.
"""

from collections.abc import Awaitable, Callable, Collection, Hashable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from bot.chat.context import ServerContext
from bot.chat.reply import Button, Reply
from bot.poker.outage import Outage
from bot.store.matches import Match
from bot.store.sql import Sql

# A ping's sentence is given this as its `mentions`, since who shares its message is not yet known.
MENTIONS = "{mentions}"


class Ping(NamedTuple):
    """A public message that mentions a user, so that Discord notifies them.

    A ping is posted once, and is deleted when it is no longer needed. Pings that have the same text
    can share one message.
    """

    # No other ping of the match may have the same key.
    key: str
    # This is a whole sentence, with `MENTIONS` where the users are named.
    text: str
    button: Button


@dataclass(frozen=True)
class View:
    """What one message should say, and how soon."""

    # This is called only when the message is about to be written.
    render: Callable[[], Reply]
    # The moment is any value that changes when something important happens, such as a new street.
    # A view of a new moment is written without waiting for the lag.
    moment: Hashable = None
    # Within one moment, this many seconds are left between two writes, so that small changes merge.
    lag: float = 0
    # If this is true, the bot may send a missing message without waiting for a command or a press.
    unasked: bool = False
    # A view that becomes final closes any question that is open on the seat.
    is_final: bool = False
    # A public message that shows play is edited often, so it is replaced before it is an hour old.
    shows_play: bool = False

    # The remaining fields apply only to a seat.

    # If this is true, the reply's text is left out while an overlay is shown.
    text_gives_way: bool = False
    # This is set while it is the user's turn. The ping is posted if the seat cannot show the turn.
    turn: Ping | None = None
    # A turn with no clock is not sent again once it has been shown, so the user can read in peace.
    has_no_clock: bool = False
    # When the user's time is running out, the turn's ping is posted whatever the seat shows.
    is_time_short: bool = False
    # These pings are posted whatever the seat shows.
    pings: Sequence[Ping] = ()
    # The seat says this when its token is about to expire, and it can no longer be updated.
    asleep: Reply | None = None
    # This is set while play is going on. The ping is posted for a user who was waiting for play to
    # start or resume, if no seat can show them that it has.
    resume_ping: Ping | None = None

    @staticmethod
    def of(reply: Reply, *, unasked: bool = False) -> "View":
        return View(lambda: reply, unasked=unasked)

    @property
    def is_waiting_for_play(self) -> bool:
        """Returns whether this is the seat of a player for whom play is not going on."""
        return self.unasked and self.asleep is not None and self.resume_ping is None


@dataclass(frozen=True)
class Scene:
    """What all of a match's messages should say now.

    A large match has *parts*, such as the tables of a tournament. The scene of one part gives None
    for the public message and for each seat outside that part, and those are left as they are.
    """

    public: View | None
    # This returns a seat's view, given the user's id and the part that they watch, if any.
    private: Callable[[int, int | None], View | None] = lambda user_id, watching: None
    # These users have a seat's view even if they have not pressed anything.
    players: Collection[int] = ()
    # When the page number rises, as from play to results, a new public message is posted.
    page: int = 0
    # The previous page's message then shrinks to this line. With no recap, it shrinks to a link.
    recap: str | None = None
    # This text is kept after such a link.
    footnote: str = ""


class DeadlineChecks(NamedTuple):
    """What a game asks the referee before it lets a deadline cost a player anything."""

    # Given the key of a turn's ping, this returns the wall time at which the turn reached its
    # player, or None if it has not.
    reached_at: Callable[[str], float | None]
    # This waits until every press that has been made so far in the server has been applied.
    wait_for_presses: Callable[[], Awaitable[None]]
    # This returns whether there has been no outage since the referee called the game. Ask it inside
    # the transaction, because an outage can begin while the transaction waits for its turn.
    saw_no_outage: Callable[[], bool]


ReadScene: TypeAlias = Callable[[ServerContext, Match, int | None], Awaitable[Scene]]
"""Returns the scene of the given part of a match, or of the whole match if the part is None."""

Advance: TypeAlias = Callable[[ServerContext, Match, float, DeadlineChecks], Awaitable[bool]]
"""Does whatever is due at the given time, and returns whether the match can be cleared away."""


@dataclass(frozen=True)
class MatchRules:
    """The functions by which the referee and the courier work with the matches of one game."""

    scene: ReadScene
    advance: Advance
    # This makes up for a time in which the match's players could not play.
    resume: Callable[[Sql, Match, Outage], Awaitable[None]]
    # Once a finished match's last messages are out, this deletes the data that only they needed.
    clear: Callable[[Sql, Match], Awaitable[None]]
    # This frees the players and the channel of an unreadable match, without loading or deleting it.
    set_aside: Callable[[Sql, Match], Awaitable[None]]
