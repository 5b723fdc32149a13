"""How a finished five-card hand reads in /history and /verify."""

from bot.chat import words
from bot.chat.reply import Reply
from bot.games.parts import Entry
from bot.poker.dealer import commitment
from bot.poker.hand import Hand
from bot.store.hands import Moment

COMPARE = "Compare it with the footer of the player's hand before this one, if there was one."


def entry(hand: Hand, detail: str, *lines: str) -> Entry:
    heading = f"Hand {hand.number}: {hand.outcome} · {detail}"
    return Entry(Moment(hand.played_at, hand.number), heading, lines)


def proof(hand: Hand, how_to_check: str, options: str = "") -> Reply:
    command = f"pokerbot verify {hand.seed.hex()} {hand.interaction_id}{options}"
    embed = words.embed(
        f"Hand {hand.number}",
        "The seed and Discord's interaction id decide every card. The commitment is the start of "
        f"the seed's SHA-256. {how_to_check}",
    )
    embed.add_field(name="Seed", value=f"`{hand.seed.hex()}`", inline=False)
    embed.add_field(name="Interaction id", value=f"`{hand.interaction_id}`", inline=False)
    embed.add_field(name="Commitment", value=f"`{commitment(hand.seed)}`", inline=False)
    embed.add_field(name="Deal it again on any computer", value=f"`{command}`", inline=False)
    return Reply(embed)
