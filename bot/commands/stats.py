"""/stats, which shows one player's record in every game that is on."""

import discord
from discord import app_commands

from bot.chat import markup
from bot.chat.context import Context
from bot.chat.interactions.slash import publicly
from bot.chat.reply import Reply
from bot.games.catalog import games_on, how_to_start
from bot.games.parts import GameParts, Stats
from bot.poker.hand import Player
from bot.poker.language import Sentence, say
from bot.poker.refusal import Refusal
from bot.store import players
from bot.store.sql import Sql

_NO_HANDS = Sentence("{name} has not finished a hand here yet.")


@app_commands.command()
@app_commands.describe(player="Whose record to see; yours by default")
@publicly
async def stats(ctx: Context, player: discord.User | None = None) -> Reply:
    """A player's record, rank, streaks and luck."""
    who = ctx.named(player) if player else ctx.player
    sections = await ctx.read(_sections, who, games_on(ctx.settings))
    if not sections:
        raise Refusal(f"{_NO_HANDS()} {how_to_start(ctx.settings)}", name=markup.author(who))
    embed = markup.embed(say("Stats", context="title of a player's statistics")).set_author(
        name=markup.author(who)
    )
    for title, section in sections.items():
        embed.add_field(name=title, value="\n".join(section.lines), inline=False)
    # An embed has room for only one picture.
    first_chart = next((section.chart for section in sections.values() if section.chart), None)
    if who != ctx.player:
        return Reply(embed, picture=first_chart)
    buttons = [button for section in sections.values() for button in section.buttons]
    return Reply(embed, picture=first_chart, controls=buttons)


async def _sections(sql: Sql, player: Player, games: list[GameParts]) -> dict[str, Stats]:
    """Returns the stats of each game that the player has played, by the game's title."""
    if not await players.is_visible(sql, player):
        return {}
    return {game.title(): section for game in games if (section := await game.stats(sql, player))}
