"""Makes the bot's connections, and says what a host should check when one fails."""

import ssl
import sys
from functools import cache

import aiohttp
import discord
import truststore

from bot.chat.routes.wire import seconds_blocked

UNREACHABLE = (OSError, aiohttp.ClientError, discord.DiscordException)


def connector() -> aiohttp.TCPConnector:
    """Returns a connector that trusts the system's certificates.

    Like discord.py's own connector, it allows any number of connections at once.
    """
    return aiohttp.TCPConnector(ssl=ssl_context(sys.platform), limit=0)


@cache
def ssl_context(platform: str) -> ssl.SSLContext:
    """Returns the TLS settings for a value of `sys.platform`.

    On macOS and Windows, truststore asks the system to check each certificate. On other systems,
    truststore would only load OpenSSL's certificates again for each connection. That is avoided,
    because with OpenSSL 3.0 to 3.3 each load slows down every later handshake.
    """
    if platform in ("darwin", "win32"):
        return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    return ssl.create_default_context()


def blocked_for(error: BaseException) -> float | None:
    """Returns the length in seconds of a block by Cloudflare, or None if the error is not one."""
    if isinstance(error, discord.HTTPException):
        return seconds_blocked(error.status, error.response.headers)
    return None


def what_to_check(error: BaseException) -> str:
    if isinstance(error, aiohttp.ClientSSLError):
        return "Its certificate is not trusted. Check this computer's date, updates and proxy."
    if blocked_for(error) is not None:
        return "Cloudflare has blocked this computer for a time. Try again later."
    return "Check the network."
