"""Names, cards and figures in Discord's markup, and the colours of embeds."""

import string
import unicodedata
from collections.abc import Iterable
from fractions import Fraction
from functools import cache, lru_cache

import discord

from bot.poker.cards import Card, Cards
from bot.poker.hand import Player
from bot.poker.ranking import Outcome, strength
from bot.poker.record import Record
from bot.text.names import legible, told_apart

NEUTRAL = discord.Colour(0x5865F2)
COLOURS = {
    Outcome.WON: discord.Colour(0x23A55A),
    Outcome.LOST: discord.Colour(0xDA373C),
    Outcome.TIED: discord.Colour(0xF0B232),
}
_ESCAPES = str.maketrans({mark: "\\" + mark for mark in string.punctuation})


@lru_cache(maxsize=2000)  # each seat names everyone at its table, at every move
def as_typed(text: str) -> str:
    """Text that Discord shows unchanged. `escape_markdown` leaves mentions and links alive."""
    escaped = text.translate(_ESCAPES)
    if any(unicodedata.bidirectional(c) in ("R", "AL", "RLO", "RLE", "RLI") for c in text):
        return f"\u2068{escaped}\u2069"  # isolated, or it would turn the figures after it around
    return escaped


def name(player: Player) -> str:
    return as_typed(legible(player.name))


def names(players: Iterable[Player]) -> dict[Player, str]:
    """For one message. Those who share a name get the end of their id as well."""
    own = {player: player.name for player in players}
    tags = {player: f"#{player.user_id % 10_000:04}" for player in own}
    return {player: as_typed(name) for player, name in told_apart(own, tags).items()}


def author(player: Player) -> str:
    """For the top of an embed, where Discord reads no markup."""
    return legible(player.name)


def cards(hand: Iterable[Card]) -> str:
    return f"`{' '.join(map(card, hand))}`"


@cache
def card(shown: Card) -> str:
    """With the suit as text: as emoji, the black ones vanish on a dark theme."""
    return shown.symbol + "\N{VARIATION SELECTOR-15}" * bool(shown.suit)


def suited_hand(who: str, hand: Cards) -> str:
    return f"{who}: {cards(hand)} **{strength(hand)}**"


def chance(exact: Fraction | float) -> str:
    """A slim chance is not rounded to none, nor a near one to certainty."""
    if 0.999 < exact < 1:
        return "over 99.9%"
    return "under 0.1%" if 0 < exact < 0.001 else f"{float(exact):.1%}"


def record_words(record: Record) -> str:
    figures = {"won": record.wins, "lost": record.losses, "tied": record.ties}
    return ", ".join(f"{figure:,}\N{NO-BREAK SPACE}{word}" for word, figure in figures.items())


def unbroken(score: str) -> str:
    """Keeps 12–7–1 on one line."""
    return score.replace("–", "\N{WORD JOINER}–\N{WORD JOINER}")


def embed(title: str, *lines: str, colour: discord.Colour = NEUTRAL) -> discord.Embed:
    return discord.Embed(title=title, description="\n".join(lines), colour=colour)


def countdown(moment: float) -> str:
    """Each reader's Discord keeps it true, with no edit."""
    return f"<t:{int(moment)}:R>"


def channel_link(server_id: int | None, channel_id: int) -> str:
    """A direct message has no server."""
    return f"https://discord.com/channels/{server_id or '@me'}/{channel_id}"


def message_link(server_id: int | None, channel_id: int, message_id: int) -> str:
    return f"{channel_link(server_id, channel_id)}/{message_id}"
