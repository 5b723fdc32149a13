"""Slows down a bot that keeps restarting.

Discord allows a limited number of logins a day, and resets the token of a bot that uses them all.
"""

import logging

import discord

from bot.clock import Clock

log = logging.getLogger(__name__)

# These are kept for the reconnections that a running bot needs.
_SPARE_LOGINS = 50


async def wait_for_turn(client: discord.AutoShardedClient, clock: Clock) -> None:
    """Waits if over half of the day's logins are used, so that the rest last until the reset."""
    limits = await client.fetch_session_start_limits()
    if limits.remaining < limits.total / 2:
        seconds_until_reset = limits.reset_after / 1000
        usable_logins = max(1, limits.remaining - _SPARE_LOGINS)
        wait = seconds_until_reset / usable_logins
        log.warning(
            "The bot has been restarting: %d of today's logins are left. Waiting %.0f s to connect",
            limits.remaining,
            wait,
        )
        await clock.sleep(wait)
