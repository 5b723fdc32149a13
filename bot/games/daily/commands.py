"""Handles /daily and its buttons.

In the handlers, `number` names the attempt, `index` one of its positions, and `place` a card.
"""

import secrets
from dataclasses import replace
from random import Random

from discord import app_commands

from bot.chat.context import Context
from bot.chat.interactions.slash import privately
from bot.chat.reply import Reply
from bot.games.daily import store, views
from bot.games.swap_views import MARKS_CHANGED
from bot.poker import coach
from bot.poker.coach import Review
from bot.poker.daily import POSITIONS, Answer, Attempt, Position, find_position
from bot.poker.swapping import Marks, kept


@app_commands.command()
@privately
async def daily(ctx: Context) -> Reply:
    """Three hands of draw a day, the same for everyone here. All skill, no luck."""
    return await _begin(ctx)


@views.TODAY.handler
async def play_today(ctx: Context) -> Reply:
    return replace(await _begin(ctx), private=True)


@views.MARK.handler
async def mark(ctx: Context, number: int, index: int, place: int, is_marked: bool) -> Reply:
    # The coach's process is slow to start, and the answer that needs it will come soon.
    ctx.coach_worker.get_ready()
    progress = await ctx.write(
        store.play,
        ctx.player,
        number,
        ctx.now,
        lambda attempt: attempt.mark(index, place, is_marked),
    )
    return replace(views.current(progress), in_place=True)


@views.KEEP.handler
async def keep(ctx: Context, number: int, index: int, marks_seen: int) -> Reply:
    """Records the answer to a position, if the marks are still those that the player saw."""
    progress = await ctx.read(store.find, ctx.player, number, ctx.now)
    attempt = progress.attempt
    review = await _review(ctx, attempt, index, marks_seen)
    answer = Answer(marks_seen, review.accuracy)
    progress = await ctx.write(
        store.play, ctx.player, number, ctx.now, lambda attempt: attempt.answer(index, answer)
    )
    answers = progress.attempt.answers
    if index >= len(answers):
        return replace(views.current(progress), text=MARKS_CHANGED(), in_place=True)
    if answers[index] != answer:
        # The player has answered this position already, on another message. That answer stands.
        review = await _review(ctx, attempt, index, answers[index].marks)
    return replace(views.verdict(progress, index, review), in_place=True)


@views.NEXT.handler
async def next_position(ctx: Context, number: int) -> Reply:
    progress = await ctx.read(store.find, ctx.player, number, ctx.now)
    return replace(views.current(progress), in_place=True)


@views.SHARE.handler
async def share(ctx: Context, number: int) -> Reply:
    return views.shared(await ctx.write(store.share, ctx.player, number, ctx.now), ctx.player)


async def _begin(ctx: Context) -> Reply:
    """Shows the player's attempt. For the day's first player, it first makes the puzzle."""
    fresh: list[Position] = []
    while not (progress := await ctx.write(store.begin, ctx.player, ctx.now, fresh)):
        for _ in range(POSITIONS):
            chance = Random(secrets.randbits(128))
            fresh.append(await ctx.run_apart(find_position, chance.randrange))
    return views.current(progress)


async def _review(ctx: Context, attempt: Attempt, index: int, marks: Marks) -> Review:
    hand, house = attempt.positions[index]
    return await ctx.run_coach(coach.review, hand, house, kept(hand, marks))
