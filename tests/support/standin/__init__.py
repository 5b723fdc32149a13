"""A stand-in for Discord, which an unmodified discord.py bot can use.

It is built in three steps, and each class adds to the one before. `Api` in `api.py` answers the
bot's requests and keeps the messages. `Gateway` in `gateway.py` sends the bot its events. `StandIn`
in `interactions.py` adds what members do, such as typing a command or pressing a button.

The stand-in has no socket of its own. `loopback.py` serves it to a real process, and
`tests.support.simulated_time.network` joins it to a bot in simulated time.

A member is named by a small number, `who`. `uid` turns that number into a Discord id.
"""

from tests.support.standin.interactions import StandIn
from tests.support.standin.shapes import APP, CHANNEL, GUILD, TOKEN, Reply, uid

__all__ = ["APP", "CHANNEL", "GUILD", "TOKEN", "Reply", "StandIn", "uid"]
