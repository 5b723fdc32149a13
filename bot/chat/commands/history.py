"""/history, and its page buttons."""

from dataclasses import replace

from discord import app_commands

from bot.chat import words
from bot.chat.answers import privately
from bot.chat.context import Interaction, player
from bot.chat.reply import Reply, action
from bot.poker.hand import Game, Hand
from bot.store import hands
from bot.store.database import Transaction

_PAGE_SIZE = 5  # at four lines a hand, a phone's screen


@app_commands.command()
@privately
async def history(interaction: Interaction) -> Reply:
    """Your recent hands in this server."""
    return await _show(interaction, 1)


@action("history")
async def turn_page(interaction: Interaction, page: str) -> Reply:
    return replace(await _show(interaction, int(page)), in_place=True)


async def _show(interaction: Interaction, page: int) -> Reply:
    skip = (page - 1) * _PAGE_SIZE
    async with interaction.client.database.read() as sql:
        found = await hands.recent(sql, player(interaction), _PAGE_SIZE + 1, skip=skip)
        embed = words.embed("Your hands")
        for hand in found[:_PAGE_SIZE]:
            heading, lines = await _entry(sql, hand)
            embed.add_field(name=heading, value="\n".join(lines), inline=False)
    if not found:
        return Reply(text="No hands here yet. Type `/poker` to play one.")
    embed.set_footer(text=f"Page {page} · /verify checks a hand by its number")
    return Reply(embed, buttons=turn_page.pager(page=page, more=len(found) > _PAGE_SIZE))


async def _entry(sql: Transaction, hand: Hand) -> tuple[str, list[str]]:
    show = words.pick_hand if hand.game is Game.PICK else words.suited_hand
    match hand.game:
        case Game.PICK:
            detail, other = f"{hand.points} points", show("House", hand.house)
        case Game.DRAW:
            detail, other = f"draw, {hand.accuracy:.1%} accuracy", show("House", hand.house)
        case Game.DUEL:
            detail, other = "duel", words.DELETED_SIDE
            for side in await hands.numbered(sql, hand.player.server_id, hand.number):
                if side.player != hand.player:
                    other = show(words.name(side.player), side.cards)
    lines = [show("You", hand.cards), other, f"<t:{hand.played_at}:R>"]
    return f"Hand {hand.number}: {hand.outcome} · {detail}", lines
