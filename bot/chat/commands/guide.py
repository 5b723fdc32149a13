"""/help"""

from discord import app_commands

from bot.chat import words
from bot.chat.answers import privately
from bot.chat.context import Interaction
from bot.chat.reply import Reply

_GUIDE = """\
`/poker` Pick a card from 1 (ace, the highest) to 13 (king). You get four more and the house \
gets five. Best first: four of a kind, full house, three of a kind, pair, high card. At equal \
rank the higher card wins, and there are no kickers.

`/leaderboard` Who leads this server
`/classify` Name any five suited cards"""


@app_commands.command(name="help")
@privately
async def guide(interaction: Interaction) -> Reply:
    """The rules and the commands."""
    return Reply(words.embed("How to play", _GUIDE))
