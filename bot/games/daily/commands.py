"""/daily and its buttons."""

import secrets
from dataclasses import replace

from discord import app_commands

from bot.chat.call import Call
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
async def daily(call: Call) -> Reply:
    """Three hands of draw a day, the same for everyone here. All skill, no luck."""
    return await _begin(call)


@views.TODAY.handler
async def play_today(call: Call) -> Reply:
    return replace(await _begin(call), private=True)


@views.MARK.handler
async def mark(call: Call, number: int, index: int, place: int, going: bool) -> Reply:
    progress = await call.write(
        store.play, call.player, number, call.now, lambda attempt: attempt.mark(index, place, going)
    )
    return replace(views.current(progress), in_place=True)


@views.KEEP.handler
async def keep(call: Call, number: int, index: int, marks_seen: int) -> Reply:
    attempt = (await call.read(store.find, call.player, number, call.now)).attempt
    review = await _review(call, attempt, index, marks_seen)
    answer = Answer(marks_seen, review.accuracy)
    progress = await call.write(
        store.play, call.player, number, call.now, lambda attempt: attempt.answer(index, answer)
    )
    answers = progress.attempt.answers
    if index >= len(answers):
        return replace(views.current(progress), text=MARKS_CHANGED, in_place=True)
    if answers[index] != answer:  # the one try was made on another message
        review = await _review(call, attempt, index, answers[index].marks)
    return replace(views.verdict(progress, index, review), in_place=True)


@views.NEXT.handler
async def go_on(call: Call, number: int) -> Reply:
    progress = await call.read(store.find, call.player, number, call.now)
    return replace(views.current(progress), in_place=True)


@views.SHARE.handler
async def share(call: Call, number: int) -> Reply:
    return views.shared(await call.write(store.share, call.player, number, call.now), call.player)


async def _begin(call: Call) -> Reply:
    """The day's first player waits while its positions are found."""
    fresh: list[Position] = []
    while not (progress := await call.write(store.begin, call.player, call.now, fresh)):
        fresh += [await call.think(find_position, secrets.randbelow) for _ in range(POSITIONS)]
    return views.current(progress)


async def _review(call: Call, attempt: Attempt, index: int, marks: Marks) -> Review:
    hand, house = attempt.positions[index]
    return await call.think(coach.review, hand, house, kept(hand, marks))
