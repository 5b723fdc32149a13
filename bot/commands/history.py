"""/history, which lists a player's recent hands of every game that is on."""

from dataclasses import replace

from discord import app_commands

from bot.chat import markup
from bot.chat.context import Context
from bot.chat.interactions.controls import Control, pager
from bot.chat.interactions.slash import privately
from bot.chat.reply import Reply
from bot.games.catalog import games_on, has_deals_to_verify, how_to_start
from bot.games.parts import GameParts, HistoryEntry
from bot.poker.hand import Player
from bot.poker.language import say
from bot.store import players
from bot.store.hands import LATEST, HistoryPosition
from bot.store.sql import Sql

# The arguments are the time and number of the first entry on page 1, and the page to show.
TURN = Control[int, int, int]("hands")


# Five hands of four lines each fill a phone's screen.
_PAGE_SIZE = 5


@app_commands.command()
@privately
async def history(ctx: Context) -> Reply:
    """Your recent hands in this server."""
    return await _show(ctx, LATEST, 1)


@TURN.handler
async def turn_page(ctx: Context, time: int, number: int, page: int) -> Reply:
    return replace(await _show(ctx, HistoryPosition(time, number), page), in_place=True)


async def _show(ctx: Context, top: HistoryPosition, page: int) -> Reply:
    """Returns a page. Pages are counted from `top`, so that new hands do not shift them."""
    start = (page - 1) * _PAGE_SIZE
    end = start + _PAGE_SIZE
    # One extra entry is read, to learn whether there is a next page.
    entries = await ctx.read(_entries, games_on(ctx.settings), ctx.player, top, end + 1)
    shown = entries[start:end]
    if not shown:
        if top == LATEST and page == 1:
            no_hands = say("No hands here yet.")
            return Reply(text=f"{no_hands} {how_to_start(ctx.settings)}")
        first_page = await _show(ctx, LATEST, 1)
        return replace(first_page, text=say("The hands on that page have been deleted."))
    embed = markup.embed(say("Your hands"))
    for entry in shown:
        lines = *entry.lines, f"<t:{entry.moment.time}:R>"
        embed.add_field(name=entry.heading, value="\n".join(lines), inline=False)
    if has_deals_to_verify(ctx.settings):
        embed.set_footer(text=say("Page {page} · /verify checks a hand by its number", page=page))
    else:
        embed.set_footer(text=say("Page {page}", page=page))
    page_buttons = pager(
        lambda label, to: TURN.button(label, *entries[0].moment, to), page, len(entries) > end
    )
    entry_buttons = [replace(entry.button, row=1) for entry in shown if entry.button]
    return Reply(embed, controls=[*page_buttons, *entry_buttons])


async def _entries(
    sql: Sql, games: list[GameParts], player: Player, until: HistoryPosition, limit: int
) -> list[HistoryEntry]:
    """Returns the player's entries from these games, newest first."""
    if not await players.is_visible(sql, player):
        return []
    found = [entry for game in games for entry in await game.history(sql, player, until, limit)]
    return sorted(found, key=lambda entry: entry.moment, reverse=True)[:limit]
