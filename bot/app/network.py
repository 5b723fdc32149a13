"""How the bot reaches Discord, and what to say when it cannot."""

import ssl
import sys
from functools import cache

import aiohttp
import discord
import truststore

from bot.chat.routes.wire import seconds_blocked

UNREACHABLE = (OSError, aiohttp.ClientError, discord.DiscordException)


def connector() -> aiohttp.TCPConnector:
    """It trusts the system's certificates. As discord.py's own, it has no limit of connections."""
    return aiohttp.TCPConnector(ssl=trust_on(sys.platform), limit=0)


@cache
def trust_on(platform: str) -> ssl.SSLContext:
    """truststore has macOS and Windows check a certificate themselves.

    Elsewhere it only loads OpenSSL's certificates again for each connection, and with OpenSSL 3.0
    to 3.3 each load slows every later handshake.
    """
    if platform in ("darwin", "win32"):
        return truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    return ssl.create_default_context()


def blocked_for(error: BaseException) -> float | None:
    """The seconds for which Cloudflare turns this computer away, if that is what the error says."""
    if isinstance(error, discord.HTTPException):
        return seconds_blocked(error.status, error.response.headers)
    return None


def what_to_check(error: BaseException) -> str:
    if isinstance(error, aiohttp.ClientSSLError):
        return "Its certificate is not trusted. Check this computer's date, updates and proxy."
    if blocked_for(error) is not None:
        return "Cloudflare has blocked this computer for a time. Try again later."
    return "Check the network."
