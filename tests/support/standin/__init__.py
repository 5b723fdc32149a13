"""A stand-in for Discord's gateway and REST API, for an unmodified discord.py bot.

`Discord` serves a real process on loopback, and `tests.random_seasons` joins the same stand-in to a
bot in simulated time.

    async with Discord() as discord:
        await discord.start(["pokerbot", "run"], folder)
        reply = await discord.slash("poker", who=1, card="7")
        again = await discord.press(reply, "Play again", who=1)
        status = await discord.stop(signal.SIGTERM)
"""

from tests.support.standin.loopback import Discord
from tests.support.standin.shapes import APP, CHANNEL, GUILD, TOKEN, Reply, uid

__all__ = ["APP", "CHANNEL", "GUILD", "TOKEN", "Discord", "Reply", "uid"]
