"""/draw, its buttons and its coach."""

import asyncio
from dataclasses import replace

import discord
from discord import app_commands

from bot.chat import swapping, words
from bot.chat.answers import publicly
from bot.chat.context import Interaction, now, player, source_id
from bot.chat.reply import Reply, action
from bot.pictures.table import Row, Table
from bot.poker import coach
from bot.poker.cards import Cards
from bot.poker.coach import Review
from bot.poker.draw import Draw
from bot.poker.hand import Hand
from bot.poker.ranking import strength
from bot.poker.swapping import kept
from bot.store import draws
from bot.store.draws import Seat


@app_commands.command()
@publicly
async def draw(interaction: Interaction) -> Reply:
    """Swap cards to beat the house's face-up hand."""
    return await deal(interaction)


@action("draw")
async def deal(interaction: Interaction) -> Reply:
    database, me = interaction.client.database, player(interaction)
    return await _show(
        await draws.deal(database, me, interaction.id, source_id(interaction), now())
    )


@action("draw-mark", free=True)
async def mark(interaction: Interaction, number: str, place: str, going: str) -> Reply:
    database, me = interaction.client.database, player(interaction)
    seat = await draws.mark(database, me, int(number), int(place), going == "1")
    return replace(await _show(seat), in_place=True)


@action("draw-swap", free=True)
async def swap(interaction: Interaction, number: str, marks_seen: str) -> Reply:
    database, review = interaction.client.database, None
    seat = await draws.find(database, player(interaction), int(number))
    if isinstance(hand := seat.hand, Draw) and hand.marks == int(marks_seen):
        review = await _review(hand.hand, hand.house, kept(hand.hand, hand.marks))
        seat = await draws.finish(database, hand, review, now())
    note = swapping.MARKS_CHANGED if isinstance(seat.hand, Draw) else None
    return replace(await _show(seat, review), text=note, in_place=True)


async def _review(hand: Cards, house: Cards, keeping: Cards) -> Review:
    """In a thread, and outside any transaction, so that nobody else waits for the coach."""
    return await asyncio.to_thread(coach.review, hand, house, keeping)


async def _show(seat: Seat, review: Review | None = None) -> Reply:
    hand = seat.hand
    if isinstance(hand, Draw):
        reply = _open_hand(hand)
    else:
        if review is None or review.chosen.kept != hand.kept:  # another press ended the hand
            review = await _review(hand.dealt, hand.house, hand.kept)
        reply = _showdown(hand, review)
    assert reply.embed
    reply.embed.set_author(name=hand.player.name)
    reply.embed.set_footer(text=words.footer(hand.number, seat.next_commitment))
    return reply


def _open_hand(draw: Draw) -> Reply:
    embed = words.embed(
        "Swap cards to beat the house",
        words.suited_hand("You", draw.hand),
        words.suited_hand("House", draw.house),
        swapping.plan(draw.hand, draw.marks),
    )
    table = Table(
        swapping.choosing_row(draw.hand, draw.marks), Row("House", draw.house, strength(draw.house))
    )
    buttons = swapping.controls(mark, swap, draw.number, draw.hand, draw.marks)
    return Reply(embed, picture=table, buttons=buttons)


def _showdown(hand: Hand, review: Review) -> Reply:
    embed = words.embed(
        hand.outcome.sentence,
        words.suited_hand("You", hand.cards),
        words.suited_hand("House", hand.house),
        colour=words.COLOURS[hand.outcome],
    )
    embed.add_field(name=f"Coach: {review.accuracy:.1%} accuracy", value=_advice(review))
    table = Table(
        swapping.drawn_row("You", hand.dealt, hand.cards, hand.outcome),
        Row("House", hand.house, strength(hand.house), hand.outcome.opposite),
    )
    again = deal.button("Play again", style=discord.ButtonStyle.primary)
    return Reply(embed, picture=table, buttons=[again])


def _advice(review: Review) -> str:
    chosen, best = review
    if not best.wins:
        return "No choice could have won this hand."
    yours = f"You kept {_keep(chosen.kept, 'nothing')}: {words.chance(chosen.chance)} to win."
    if chosen.chance == best.chance:
        return f"{yours} That was the best choice."
    return f"{yours}\nBest was {_keep(best.kept, 'to swap all five')}: {words.chance(best.chance)}."


def _keep(cards: Cards, none: str) -> str:
    return words.cards(cards) if cards else none
