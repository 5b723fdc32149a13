"""How the bot reaches Discord, and what to say when it cannot."""

import ssl

import aiohttp
import discord
import truststore

UNREACHABLE = (OSError, aiohttp.ClientError, discord.DiscordException)


def connector() -> aiohttp.TCPConnector:
    """It trusts the system's certificates. As discord.py's own, it has no limit of connections."""
    return aiohttp.TCPConnector(ssl=truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT), limit=0)


def what_to_check(error: BaseException) -> str:
    if isinstance(error, aiohttp.ClientSSLError):
        return "Its certificate is not trusted. Check this computer's date, updates and proxy."
    return "Check the network."
