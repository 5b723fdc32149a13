"""/history, and its page buttons."""

from dataclasses import replace

from discord import app_commands

from bot.chat import words
from bot.chat.call import Call
from bot.chat.controls import Control, pager
from bot.chat.reply import Reply
from bot.chat.slash import privately
from bot.games.catalog import GAMES
from bot.games.parts import Entry
from bot.poker.hand import Player
from bot.store.hands import LATEST, Moment
from bot.store.sql import Sql

TURN = Control[int]("history")  # the page

_PAGE_SIZE = 5  # at four lines a hand, a phone's screen


@app_commands.command()
@privately
async def history(call: Call) -> Reply:
    """Your recent hands in this server."""
    return await _show(call, 1)


@TURN.handler
async def turn_page(call: Call, page: int) -> Reply:
    return replace(await _show(call, page), in_place=True)


def _entries(sql: Sql, player: Player, limit: int, until: Moment = LATEST) -> list[Entry]:
    """Of every game, newest first."""
    found = [entry for game in GAMES for entry in game.history(sql, player, until, limit)]
    return sorted(found, key=lambda entry: entry.moment, reverse=True)[:limit]


async def _show(call: Call, page: int) -> Reply:
    skip = (page - 1) * _PAGE_SIZE
    found = (await call.read(_entries, call.player, skip + _PAGE_SIZE + 1))[skip:]
    if not found:
        return Reply(text="No hands here yet. Type `/poker` to play one.")
    embed = words.embed("Your hands")
    for entry in found[:_PAGE_SIZE]:
        lines = *entry.lines, f"<t:{entry.moment.time}:R>"
        embed.add_field(name=entry.heading, value="\n".join(lines), inline=False)
    embed.set_footer(text=f"Page {page} · /verify checks a hand by its number")
    buttons = pager(lambda label, to: TURN.button(label, to), page, len(found) > _PAGE_SIZE)
    return Reply(embed, controls=buttons)
