"""/help"""

from discord import app_commands

from bot.chat import words
from bot.chat.call import Call
from bot.chat.reply import Reply
from bot.chat.slash import privately
from bot.games.catalog import GAMES

_RECORDS = (
    "`/leaderboard` `/stats` `/history`\n"
    "`/verify` Check that a deal was fair\n"
    "`/classify` Name any five cards\n"
    "`/forget-me` Delete your data\n"
    "`/reset` Clear records, for managers"
)


@app_commands.command(name="help")
@privately
async def guide(call: Call) -> Reply:
    """The rules and the commands."""
    embed = words.embed("How to play")
    for game in GAMES:
        embed.add_field(name=game.title, value=game.help, inline=False)
    return Reply(embed.add_field(name="Records", value=_RECORDS, inline=False))
