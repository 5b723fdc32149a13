"""/history, and its page buttons."""

from dataclasses import replace

from discord import app_commands

from bot.chat import words
from bot.chat.answers import privately
from bot.chat.context import Interaction, player
from bot.chat.reply import Reply, action
from bot.poker import pick
from bot.poker.hand import Hand
from bot.store import hands

_PAGE_SIZE = 5  # at three lines a hand, a phone's screen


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
        entries = [_entry(hand) for hand in found[:_PAGE_SIZE]]
    if not found:
        return Reply(text="No hands here yet. Type `/poker` to play one.")
    embed = words.embed("Your hands", *entries)
    embed.set_footer(text=f"Page {page} · /verify checks a hand by its number")
    return Reply(embed, buttons=turn_page.pager(page=page, more=len(found) > _PAGE_SIZE))


def _entry(hand: Hand) -> str:
    points = f" +{hand.points}" if hand.points else ""
    return (
        f"**Hand {hand.number}: {hand.outcome}**{points} · <t:{hand.played_at}:R>\n"
        f"You: {words.cards(hand.cards)} {pick.label(hand.cards)}\n"
        f"House: {words.cards(hand.house)} {pick.label(hand.house)}"
    )
