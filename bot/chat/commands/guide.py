"""/help"""

from discord import app_commands

from bot.chat import words
from bot.chat.answers import privately
from bot.chat.context import Interaction
from bot.chat.reply import Reply

_SECTIONS = {
    "Pick a card": (
        "`/poker` takes a card from 1 (the ace, highest) to 13 (king) and deals you four more "
        "against the house's five. Four of a kind beats a full house, then three of a kind, a "
        "pair and a high card. At equal rank the higher card wins; there are no kickers. "
        "`/odds` shows what each pick pays."
    ),
    "Real poker": (
        "`/draw` Swap once to beat the house's open hand, then hear the coach\n"
        "`/duel` Challenge a friend: hidden cards, one swap, 10 minutes\n"
        "`/classify` Name any five cards"
    ),
    "Records": (
        "`/leaderboard` `/stats` `/history`\n"
        "`/verify` Check that a deal was fair\n"
        "`/forget-me` Delete your data\n"
        "`/reset` Clear records, for managers"
    ),
}


@app_commands.command(name="help")
@privately
async def guide(interaction: Interaction) -> Reply:
    """The rules and the commands."""
    embed = words.embed("How to play")
    for heading, text in _SECTIONS.items():
        embed.add_field(name=heading, value=text, inline=False)
    return Reply(embed)
