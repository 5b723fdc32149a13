"""The ways in which Discord can fail to take a request."""

import logging

import discord

log = logging.getLogger(__name__)

# These are the error codes in Discord's answers.
CHANNEL_GONE = 10003
MESSAGE_GONE = 10008
_UNKNOWN_WEBHOOK = 10015
TOO_LATE = 10062
OLD_MESSAGE = 30046
ANSWERED = 40060
_SERVICE_BUSY = 40062
NO_ACCESS = 50001
_MISSING_PERMISSIONS = 50013
_INVALID_TOKEN = 50027
_BAD_REQUEST = 50035
ARCHIVED = 50083
_SERVER_UPLOADS_RESTRICTED = 400001

TOKEN_EXPIRED = (_INVALID_TOKEN, _UNKNOWN_WEBHOOK)
NOT_ALLOWED = (NO_ACCESS, _MISSING_PERMISSIONS)
NO_UPLOADS = (_SERVER_UPLOADS_RESTRICTED, _MISSING_PERMISSIONS)


class Undelivered(Exception):
    """A request failed. The subclass says how, and `code` is Discord's error code or 0."""

    def __init__(self, cause: Exception | str) -> None:
        if isinstance(cause, str | discord.HTTPException):
            super().__init__(str(cause))
        else:
            # The text of an aiohttp error can quote the URL, which holds an interaction's token.
            super().__init__(type(cause).__name__)
        self.code = cause.code if isinstance(cause, discord.HTTPException) else 0

    def report(self, what: str) -> None:
        """Logs the failure. Only a malformed request is the bot's own fault, and so an error."""
        level = logging.ERROR if self.code == _BAD_REQUEST else logging.WARNING
        if self.code == ANSWERED:
            hint = "Is a second copy of the bot running with this token?"
            log.log(level, "Discord did not take %s: %s. %s", what, self, hint)
        else:
            log.log(level, "Discord did not take %s: %s", what, self)


class Interrupted(Undelivered):
    """No clear answer came. The request may have arrived, and is worth sending again later."""


class Refused(Undelivered):
    """This route will not work, as with a missing permission or an expired token."""


class Gone(Undelivered):
    """The message has been deleted."""


class NoRoom(Undelivered):
    """The request was not taken, because a rate limit has no room for another `seconds`."""

    def __init__(self, seconds: float) -> None:
        super().__init__("a rate limit is spent")
        self.seconds = seconds


class RateLimited(NoRoom):
    """Discord itself said that there is no room, by answering with a 429."""

    def __init__(self, seconds: float, code: int, scope: str) -> None:
        super().__init__(seconds)
        self.code = code
        self.is_global = scope == "global"
        # Any other kind of 429 is brief, and says nothing of how fast the bot may use this route.
        self.was_too_fast = scope == "user" and code != _SERVICE_BUSY


class Blocked(Undelivered):
    """The request was not taken, because Cloudflare is turning this computer away for a time."""

    def __init__(self, seconds: float) -> None:
        super().__init__(f"Cloudflare has blocked this computer for {seconds:.0f} s")
        self.seconds = seconds
