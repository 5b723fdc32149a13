"""Describes a finished five-card hand for /history and /verify."""

import discord

from bot.chat import markup
from bot.chat.reply import Reply
from bot.games.parts import HistoryEntry
from bot.poker.dealer import commitment
from bot.poker.hand import Hand
from bot.store.hands import HistoryPosition

DECIDES = (
    "The seed and Discord's interaction id decide every card. The commitment is the start of the "
    "seed's SHA-256."
)


def entry(hand: Hand, command: str, *lines: str) -> HistoryEntry:
    heading = f"Hand {hand.number}: you {hand.outcome} at {command}"
    return HistoryEntry(HistoryPosition(hand.played_at, hand.number), heading, lines)


def dealt_and_final(name: str, hand: Hand) -> str:
    dealt = markup.cards(hand.dealt)
    if hand.dealt == hand.cards:
        return f"**{name}** was dealt {dealt} and kept them."
    return f"**{name}** was dealt {dealt} and ended with {markup.cards(hand.cards)}."


def proof(hand: Hand, cards: list[str], how_to_check: str, options: str = "") -> Reply:
    """Returns the answer to /verify. `options` are added to the command that deals it again."""
    command = f"pokerbot verify {hand.seed.hex()} {hand.interaction_id}{options}"
    embed = markup.embed(f"Hand {hand.number}", *cards, "", how_to_check)
    return Reply(with_seed(embed, hand.seed, hand.interaction_id, command))


def with_seed(
    embed: discord.Embed, seed: bytes, interaction_id: int, command: str
) -> discord.Embed:
    """Adds the fields with which anyone can check a deal, and returns the embed."""
    for name, value in (
        ("Commitment", commitment(seed)),
        ("Seed", seed.hex()),
        ("Interaction id", interaction_id),
        ("Deal it again on any computer", command),
    ):
        embed.add_field(name=name, value=f"`{value}`", inline=False)
    return embed
