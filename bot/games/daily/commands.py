"""/daily and its buttons."""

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
async def mark(ctx: Context, number: int, index: int, place: int, going: bool) -> Reply:
    ctx.coach_worker.get_ready()  # a swap follows a mark
    progress = await ctx.write(
        store.play, ctx.player, number, ctx.now, lambda attempt: attempt.mark(index, place, going)
    )
    return replace(views.current(progress), in_place=True)


@views.KEEP.handler
async def keep(ctx: Context, number: int, index: int, marks_seen: int) -> Reply:
    progress = await ctx.read(store.find, ctx.player, number, ctx.now)
    attempt = progress.attempt
    review = await _review(ctx, attempt, index, marks_seen)
    answer = Answer(marks_seen, review.accuracy)
    progress = await ctx.write(
        store.play, ctx.player, number, ctx.now, lambda attempt: attempt.answer(index, answer)
    )
    answers = progress.attempt.answers
    if index >= len(answers):
        return replace(views.current(progress), text=MARKS_CHANGED, in_place=True)
    if answers[index] != answer:  # the one try was made on another message
        review = await _review(ctx, attempt, index, answers[index].marks)
    return replace(views.verdict(progress, index, review), in_place=True)


@views.NEXT.handler
async def go_on(ctx: Context, number: int) -> Reply:
    progress = await ctx.read(store.find, ctx.player, number, ctx.now)
    return replace(views.current(progress), in_place=True)


@views.SHARE.handler
async def share(ctx: Context, number: int) -> Reply:
    return views.shared(await ctx.write(store.share, ctx.player, number, ctx.now), ctx.player)


async def _begin(ctx: Context) -> Reply:
    """The day's first player waits while its positions are found."""
    fresh: list[Position] = []
    while not (progress := await ctx.write(store.begin, ctx.player, ctx.now, fresh)):
        fresh += [
            await ctx.run_apart(find_position, Random(secrets.randbits(128)).randrange)
            for _ in range(POSITIONS)
        ]
    return views.current(progress)


async def _review(ctx: Context, attempt: Attempt, index: int, marks: Marks) -> Review:
    hand, house = attempt.positions[index]
    return await ctx.run_coach(coach.review, hand, house, kept(hand, marks))
