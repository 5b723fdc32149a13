"""Writes names, cards and figures in Discord's markup, and builds embeds."""

import string
import unicodedata
from collections.abc import Iterable
from fractions import Fraction
from functools import cache, lru_cache

import discord

from bot.poker.cards import Card, Cards
from bot.poker.hand import Player
from bot.poker.language import say, say_count
from bot.poker.ranking import Outcome, strength
from bot.poker.record import Record
from bot.text.figures import number
from bot.text.names import end_of_id, legible, told_apart

NEUTRAL = discord.Colour(0x5865F2)
COLOURS = {
    Outcome.WON: discord.Colour(0x23A55A),
    Outcome.LOST: discord.Colour(0xDA373C),
    Outcome.TIED: discord.Colour(0xF0B232),
}
_ESCAPES = str.maketrans({mark: "\\" + mark for mark in string.punctuation})
# These are Unicode's classes of the characters that make text run from right to left.
_RIGHT_TO_LEFT = "R", "AL", "RLO", "RLE", "RLI"


# This is cached because every seat names everyone at its table again after each move.
@lru_cache(maxsize=2000)
def as_typed(text: str) -> str:
    """Escapes text so that Discord shows it exactly as it was typed.

    discord.py's `escape_markdown` is not enough, because it leaves mentions and links working.
    """
    escaped = text.translate(_ESCAPES)
    if any(unicodedata.bidirectional(character) in _RIGHT_TO_LEFT for character in text):
        # Unless it is isolated, such text also reverses the order of the figures that follow it.
        return f"\N{FIRST STRONG ISOLATE}{escaped}\N{POP DIRECTIONAL ISOLATE}"
    return escaped


def name(player: Player) -> str:
    return as_typed(legible(player.name))


def names(players: Iterable[Player]) -> dict[Player, str]:
    """Returns the names for one message. Players who share a name get the end of their id too."""
    plain_names = told_apart({player: player.name for player in players}, end_of_id)
    return {player: as_typed(name) for player, name in plain_names.items()}


def author(player: Player) -> str:
    """Returns a name for an embed's author line, where Discord reads no markup."""
    return legible(player.name)


def cards(hand: Iterable[Card]) -> str:
    return f"`{' '.join(map(card, hand))}`"


@cache
def card(shown: Card) -> str:
    """Returns a card with its suit marked as text, since black emoji vanish on a dark theme."""
    if shown.suit:
        return f"{shown.symbol}\N{VARIATION SELECTOR-15}"
    return shown.symbol


def suited_hand(who: str, hand: Cards) -> str:
    return f"{who}: {cards(hand)} **{strength(hand)}**"


def chance(exact: Fraction | float) -> str:
    """Returns a percentage, which is 0% or 100% only if the chance is exactly that."""
    if 0.999 < exact < 1:
        return say("over {chance:.1%}", chance=0.999)
    if 0 < exact < 0.001:
        return say("under {chance:.1%}", chance=0.001)
    return number(float(exact), ".1%")


def record_words(record: Record) -> str:
    counts = (
        say_count("{count:,} won", "{count:,} won", record.wins),
        say_count("{count:,} lost", "{count:,} lost", record.losses),
        say_count("{count:,} tied", "{count:,} tied", record.ties),
    )
    return ", ".join(count.replace(" ", "\N{NO-BREAK SPACE}") for count in counts)


def unbroken(score: str) -> str:
    """Returns a score such as 12–7–1 in a form that is never split across lines."""
    return score.replace("–", "\N{WORD JOINER}–\N{WORD JOINER}")


def embed(title: str, *lines: str, colour: discord.Colour = NEUTRAL) -> discord.Embed:
    return discord.Embed(title=title, description="\n".join(lines), colour=colour)


def countdown(moment: float) -> str:
    """Returns a time such as “in 2 minutes”, which Discord keeps up to date without an edit."""
    return f"<t:{int(moment)}:R>"


def channel_link(server_id: int | None, channel_id: int) -> str:
    """Returns a link to a channel. A direct message has no `server_id`."""
    server = server_id if server_id else "@me"
    return f"https://discord.com/channels/{server}/{channel_id}"


def message_link(server_id: int | None, channel_id: int, message_id: int) -> str:
    return f"{channel_link(server_id, channel_id)}/{message_id}"
