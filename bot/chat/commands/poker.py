"""/poker, and its Play again button."""

import discord
from discord import app_commands

from bot.chat import words
from bot.chat.answers import publicly
from bot.chat.context import Interaction, now, player, source_id
from bot.chat.reply import Reply, action
from bot.poker import pick
from bot.poker.cards import NAMES, NUMBERED, Card, Cards
from bot.poker.reading import read_pick
from bot.store.picks import Played, Request


@app_commands.command()
@app_commands.describe(card="Your first card: 1 (ace) to 13 (king)")
@publicly
async def poker(interaction: Interaction, card: app_commands.Range[str, None, 100]) -> Reply:
    """Pick a card and play five against the house."""
    # Discord can send a suggestion's label in place of its value.
    labelled = {_suggestion(choice): choice for choice in NUMBERED.values()}
    return await _play(interaction, labelled.get(card.strip()) or read_pick(card))


@poker.autocomplete("card")
async def suggest(_: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    typed = typed.strip().lower()
    return [
        app_commands.Choice(name=_suggestion(card), value=str(card))
        for card in NUMBERED.values()
        if _suggestion(card).startswith(typed) or NAMES[card.rank].startswith(typed)
    ]


@action("poker")
async def play_again(interaction: Interaction, card: str) -> Reply:
    return await _play(interaction, read_pick(card))


async def _play(interaction: Interaction, card: Card) -> Reply:
    request = Request(player(interaction), card, interaction.id, source_id(interaction), now())
    return _show(await interaction.client.pick_table.play(request))


def _show(played: Played) -> Reply:
    hand = played.hand
    embed = words.embed(
        hand.outcome.sentence,
        _side("You", hand.cards),
        _side("House", hand.house),
        f"Record: {words.record_words(played.record)}",
        colour=words.COLOURS[hand.outcome],
    )
    embed.set_author(name=hand.player.name)
    again = play_again.button("Play again", hand.cards[0], style=discord.ButtonStyle.primary)
    return Reply(embed, buttons=[again])


def _side(who: str, cards: Cards) -> str:
    return f"{who}: {words.cards(cards)} **{pick.label(cards)}** {pick.plain_words(cards)}"


def _suggestion(card: Card) -> str:
    return str(card) if card.face.isdigit() else f"{card} ({NAMES[card.rank]})"
