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

`/odds` Each pick's chance and points. Your first 20 hands of a day score
`/leaderboard` Who leads, today or of all time
`/stats` `/history` Your record, luck and hands
`/verify` Check that a deal was fair
`/classify` Name any five suited cards
`/forget-me` Delete your data
`/reset` Clear records (needs Manage Server)"""


@app_commands.command(name="help")
@privately
async def guide(interaction: Interaction) -> Reply:
    """The rules and the commands."""
    return Reply(words.embed("How to play", _GUIDE))
