"""The ways that Discord fails to take a message."""

import logging

import discord

log = logging.getLogger(__name__)

TOO_LATE, ANSWERED = 10062, 40060
TOKEN_EXPIRED = (50027, 10015)
ARCHIVED, OLD_MESSAGE = 50083, 30046
MESSAGE_GONE, CHANNEL_GONE = 10008, 10003
NO_ACCESS = 50001
NO_UPLOADS = (400001, 50013)  # restricted for the server, or no Attach Files in the channel
_BAD_REQUEST = 50035
_SERVICE_BUSY = 40062


class Undelivered(Exception):
    def __init__(self, cause: Exception | str) -> None:
        # aiohttp's own words can quote the address, which holds an interaction's token.
        safe = isinstance(cause, str | discord.HTTPException)
        super().__init__(str(cause) if safe else type(cause).__name__)
        self.code = cause.code if isinstance(cause, discord.HTTPException) else 0

    def report(self, what: str) -> None:
        """Only a request that Discord finds malformed is the bot's own fault."""
        level = logging.ERROR if self.code == _BAD_REQUEST else logging.WARNING
        hint = ". Is a second copy of the bot running with this token?" * (self.code == ANSWERED)
        log.log(level, "Discord did not take %s: %s%s", what, self, hint)


class Interrupted(Undelivered):
    """No answer came. It may have arrived, and is worth sending again later."""


class Refused(Undelivered):
    """Final for this route: no permission, an archived thread, an expired token."""


class Gone(Undelivered):
    """The message has been deleted."""


class NoRoom(Undelivered):
    """It was not taken, since a rate limit has no room for it yet."""

    def __init__(self, seconds: float) -> None:
        super().__init__("a rate limit is spent")
        self.seconds = seconds


class RateLimited(NoRoom):
    """By Discord's own word: a 429."""

    def __init__(self, seconds: float, code: int, scope: str) -> None:
        super().__init__(seconds)
        self.code, self.is_global = code, scope == "global"
        # The others are brief, and say nothing of how fast the bot may use this route.
        self.was_too_fast = scope == "user" and code != _SERVICE_BUSY


class Blocked(Undelivered):
    """It was not taken, since Cloudflare turns away all that this computer sends for a time."""

    def __init__(self, seconds: float) -> None:
        super().__init__(f"Cloudflare has blocked this computer for {seconds:.0f} s")
        self.seconds = seconds
