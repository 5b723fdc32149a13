"""Describes a finished five-card hand for /history and /verify."""

import discord

from bot.chat import markup
from bot.chat.reply import Reply
from bot.games.parts import HistoryEntry
from bot.poker.dealer import commitment
from bot.poker.hand import Hand
from bot.poker.language import Sentence, say
from bot.poker.ranking import Outcome
from bot.store.hands import HistoryPosition

YOU = Sentence("You", context="labels the player's cards, in a picture, so keep it short")
HOUSE = Sentence("House", context="labels the bot's cards, in a picture, so keep it short")
BEST_HAND = Sentence("Best hand", context="labels the best cards that a player has had")
DECIDES = Sentence(
    "The seed and Discord's interaction id decide every card. The commitment is the start of the "
    "seed's SHA-256."
)
_HEADINGS = {
    Outcome.WON: Sentence("Hand {number}: you won at {command}"),
    Outcome.LOST: Sentence("Hand {number}: you lost at {command}"),
    Outcome.TIED: Sentence("Hand {number}: you tied at {command}"),
}


def entry(hand: Hand, command: str, *lines: str) -> HistoryEntry:
    heading = _HEADINGS[hand.outcome](number=hand.number, command=command)
    return HistoryEntry(HistoryPosition(hand.played_at, hand.number), heading, lines)


def dealt_and_final(name: str, hand: Hand) -> str:
    dealt = markup.cards(hand.dealt)
    if hand.dealt == hand.cards:
        return say("**{name}** was dealt {dealt} and kept them.", name=name, dealt=dealt)
    final = markup.cards(hand.cards)
    return say(
        "**{name}** was dealt {dealt} and ended with {final}.", name=name, dealt=dealt, final=final
    )


def proof(hand: Hand, cards: list[str], how_to_check: str, options: str = "") -> Reply:
    """Returns the answer to /verify. `options` are added to the command that deals it again."""
    command = f"pokerbot verify {hand.seed.hex()} {hand.interaction_id}{options}"
    embed = markup.embed(say("Hand {number}", number=hand.number), *cards, "", how_to_check)
    return Reply(with_seed(embed, hand.seed, hand.interaction_id, command))


def with_seed(
    embed: discord.Embed, seed: bytes, interaction_id: int, command: str
) -> discord.Embed:
    """Adds the fields with which anyone can check a deal, and returns the embed."""
    for name, value in (
        (say("Commitment", context="the hash of a secret seed"), commitment(seed)),
        (say("Seed", context="the random number that decides a deal"), seed.hex()),
        (
            say("Interaction id", context="Discord's number for a command or a press"),
            interaction_id,
        ),
        (say("Deal it again on any computer"), command),
    ):
        embed.add_field(name=name, value=f"`{value}`", inline=False)
    return embed
