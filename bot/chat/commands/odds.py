"""/odds"""

from discord import app_commands

from bot.chat import words
from bot.chat.answers import publicly
from bot.chat.context import Interaction
from bot.chat.reply import Reply
from bot.pictures.charts import OddsChart
from bot.poker.odds import odds_table


@app_commands.command()
@publicly
async def odds(interaction: Interaction) -> Reply:
    """The exact odds and points of every pick."""
    embed = words.embed(
        "Exact odds",
        "The ace (1) wins most often, so it pays least. Every pick averages 100 points a hand.",
        f"```\n{odds_table()}\n```",
    )
    return Reply(embed, picture=OddsChart())
