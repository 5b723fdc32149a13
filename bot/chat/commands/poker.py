"""/poker, and its Play again button."""

from functools import cache

import discord
from discord import app_commands

from bot.chat import words
from bot.chat.answers import publicly
from bot.chat.context import Interaction, now, player, source_id
from bot.chat.reply import Reply, action
from bot.pictures.faces import Ribbon
from bot.pictures.table import Row, Table
from bot.poker import pick
from bot.poker.boards import count
from bot.poker.cards import NAMES, NUMBERED, Card
from bot.poker.hand import Hand
from bot.poker.odds import odds
from bot.poker.reading import read_pick
from bot.poker.record import Record
from bot.store.picks import Played, Request


@app_commands.command()
@app_commands.describe(card="Your first card: 1 (ace) to 13 (king)")
@publicly
async def poker(interaction: Interaction, card: app_commands.Range[str, None, 100]) -> Reply:
    """Pick a card and play five against the house."""
    # Discord can send a suggestion's label in place of its value.
    return await _play(interaction, _suggestions().get(card.strip()) or read_pick(card))


@poker.autocomplete("card")
async def suggest(_: Interaction, typed: str) -> list[app_commands.Choice[str]]:
    typed = typed.strip().lower()
    return [
        app_commands.Choice(name=label, value=str(card))
        for label, card in _suggestions().items()
        if label.startswith(typed) or NAMES[card.rank].startswith(typed)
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
        words.pick_hand("You", hand.cards),
        words.pick_hand("House", hand.house),
        _points(hand, played.today),
        f"Record: {words.record_words(played.record)}",
        colour=words.COLOURS[hand.outcome],
    )
    embed.set_author(name=hand.player.name)
    embed.set_footer(text=words.footer(hand.number, played.next_commitment))
    again = play_again.button("Play again", hand.cards[0], style=discord.ButtonStyle.primary)
    table = Table(
        Row("You", hand.cards, pick.rank(hand.cards), hand.outcome, Ribbon.PICK, marked=[0]),
        Row("House", hand.house, pick.rank(hand.house), hand.outcome.opposite),
    )
    return Reply(embed, picture=table, buttons=[again])


def _points(hand: Hand, today: Record) -> str:
    won = f"**+{hand.points} points**" if hand.points else "0 points"
    return f"{won} · {count(today.scoring_hands_left, 'scoring hand')} left today"


@cache
def _suggestions() -> dict[str, Card]:
    return {_label(card): card for card in NUMBERED.values()}


def _label(card: Card) -> str:
    named = str(card) if card.face.isdigit() else f"{card} ({NAMES[card.rank]})"
    return f"{named} · {odds()[card].win:.2%} to win · {odds()[card].points} points"
