"""/history, and its page buttons."""

from dataclasses import replace

from discord import app_commands

from bot.chat import markup
from bot.chat.context import Context
from bot.chat.interactions.controls import Control, pager
from bot.chat.interactions.slash import privately
from bot.chat.reply import Reply
from bot.games.catalog import GAMES
from bot.games.parts import HOW_TO_START, HistoryEntry
from bot.poker.hand import Player
from bot.store import players
from bot.store.hands import LATEST, HistoryPosition
from bot.store.sql import Sql

TURN = Control[int, int, int]("hands")  # the newest entry when page 1 was shown, and the page


_PAGE_SIZE = 5  # at four lines a hand, a phone's screen


@app_commands.command()
@privately
async def history(ctx: Context) -> Reply:
    """Your recent hands in this server."""
    return await _show(ctx, LATEST, 1)


@TURN.handler
async def turn_page(ctx: Context, time: int, number: int, page: int) -> Reply:
    return replace(await _show(ctx, HistoryPosition(time, number), page), in_place=True)


async def _show(ctx: Context, top: HistoryPosition, page: int) -> Reply:
    """Pages count from a fixed top, so that playing on does not shift them."""
    skip = (page - 1) * _PAGE_SIZE
    found = await ctx.read(_entries, ctx.player, top, skip + _PAGE_SIZE + 1)
    if not found[skip:] and (top, page) != (LATEST, 1):
        return replace(
            await _show(ctx, LATEST, 1), text="The hands on that page have been deleted."
        )
    if not found:
        return Reply(text=f"No hands here yet. {HOW_TO_START}")
    embed = markup.embed("Your hands")
    for entry in found[skip : skip + _PAGE_SIZE]:
        lines = *entry.lines, f"<t:{entry.moment.time}:R>"
        embed.add_field(name=entry.heading, value="\n".join(lines), inline=False)
    embed.set_footer(text=f"Page {page} · /verify checks a hand by its number")
    more = len(found) > skip + _PAGE_SIZE
    turning = pager(lambda label, to: TURN.button(label, *found[0].moment, to), page, more)
    own = (entry.button for entry in found[skip : skip + _PAGE_SIZE] if entry.button)
    return Reply(embed, controls=[*turning, *(replace(button, row=1) for button in own)])


async def _entries(
    sql: Sql, player: Player, until: HistoryPosition, limit: int
) -> list[HistoryEntry]:
    """Of every game, newest first."""
    if not await players.is_visible(sql, player):
        return []
    found = [entry for game in GAMES for entry in await game.history(sql, player, until, limit)]
    return sorted(found, key=lambda entry: entry.moment, reverse=True)[:limit]
