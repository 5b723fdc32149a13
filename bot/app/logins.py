"""Keeps a crash loop from spending the day's logins, after which Discord resets the token."""

import logging

import discord

from bot.clock import Clock

log = logging.getLogger(__name__)

_SPARE = 50  # kept for the reconnections that a running bot needs


async def wait_for_turn(client: discord.AutoShardedClient, clock: Clock) -> None:
    """Once half are gone, the rest are spread over the time until Discord gives more."""
    limits = await client.fetch_session_start_limits()
    if limits.remaining < limits.total / 2:
        wait = limits.reset_after / 1000 / max(1, limits.remaining - _SPARE)
        log.warning(
            "The bot has been restarting: %d of today's logins are left. Waiting %.0f s to connect",
            limits.remaining,
            wait,
        )
        await clock.sleep(wait)
