"""What an interaction says about who, where and when."""

from typing import TYPE_CHECKING, TypeAlias

import discord

from bot.poker.hand import Player

if TYPE_CHECKING:
    from bot.app.client import PokerBot

Interaction: TypeAlias = discord.Interaction["PokerBot"]
Person: TypeAlias = discord.User | discord.Member


def player(interaction: Interaction, person: Person | None = None) -> Player:
    """The caller, or someone that they named, in this server."""
    person = person or interaction.user
    return Player(person.id, interaction.guild_id or interaction.user.id, person.display_name)


def source_id(interaction: Interaction) -> int:
    """What asked for a hand: the message that the button is on, or else the command itself."""
    return interaction.message.id if interaction.message else interaction.id


def now() -> int:
    return int(discord.utils.utcnow().timestamp())
