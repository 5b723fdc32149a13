"""What the daily puzzle looks like. Only `shared` is public, and it has no cards."""

from dataclasses import replace

import discord
from discord import ButtonStyle

from bot.chat import markup
from bot.chat.interactions.controls import Control
from bot.chat.reply import Button, Reply
from bot.games import swap_views
from bot.games.daily.store import Progress
from bot.pictures.card_rows import CardRow, CardRows
from bot.pictures.faces import Ribbon
from bot.poker.cards import Cards
from bot.poker.coach import Review
from bot.poker.daily import Attempt
from bot.poker.hand import Player
from bot.poker.ranking import Outcome, strength
from bot.text.english import count

# Each takes the attempt's number first.
MARK = Control[int, int, int, bool](
    "daily-mark", is_move=True
)  # the position, a place, whether it goes
KEEP = Control[int, int, int]("daily-keep", is_move=True)  # the position, and the marks shown
NEXT = Control[int]("daily-next", is_move=True)
SHARE = Control[int]("daily-share")
TODAY = Control[()]("daily")


def current(progress: Progress) -> Reply:
    attempt = progress.attempt
    if attempt.is_finished:
        embed = markup.embed(_title(attempt), *_score(progress), colour=markup.COLOURS[Outcome.WON])
        return Reply(embed, controls=_afterwards(progress))
    index, marks = len(attempt.answers), attempt.marks
    hand, house = attempt.positions[index]
    embed = markup.embed(
        _title(attempt, index),
        *_practice(attempt),
        "Which swap gives the best chance to beat the house? You have one try.",
        markup.suited_hand("You", hand),
        markup.suited_hand("House", house),
        swap_views.plan(hand, marks),
    )
    cards = swap_views.card_buttons(
        hand,
        marks,
        lambda label, place, going: MARK.button(label, attempt.number, index, place, going),
    )
    label = f"Swap {count(marks.bit_count(), 'card')}" if marks else "Swap"
    keep = KEEP.button(
        label, attempt.number, index, marks, style=ButtonStyle.primary, disabled=not marks, row=1
    )
    table = CardRows(swap_views.choosing_row(hand, marks), CardRow("House", house, strength(house)))
    return Reply(embed, picture=table, controls=[*cards, keep])


def verdict(progress: Progress, index: int, review: Review) -> Reply:
    attempt = progress.attempt
    hand, house = attempt.positions[index]
    embed = markup.embed(
        _title(attempt, index),
        f"{_square(review.accuracy)} **{markup.chance(review.accuracy)} accuracy**",
        markup.suited_hand("House", house),
        swap_views.advice(hand, review),
    )
    best = review.best if review.accuracy < 1 else review.chosen  # two keeps can be as good
    rows = _keeping("You kept", hand, review.chosen.kept), _keeping("Best to keep", hand, best.kept)
    reply = Reply(embed, picture=CardRows(*rows))
    if not attempt.is_finished:
        return replace(
            reply, controls=[NEXT.button("Next", attempt.number, style=ButtonStyle.primary)]
        )
    embed.add_field(name="Your day", value="\n".join(_score(progress)))
    return replace(reply, controls=_afterwards(progress))


def shared(progress: Progress, player: Player) -> Reply:
    attempt = progress.attempt
    embed = markup.embed(_title(attempt), *_score(progress)[:2], colour=discord.Colour.gold())
    return Reply(
        embed.set_author(name=markup.author(player)), controls=[TODAY.button("Play today's")]
    )


def squares(attempt: Attempt) -> str:
    return "".join(_square(answer.accuracy) for answer in attempt.answers)


def _keeping(heading: str, hand: Cards, kept: Cards) -> CardRow:
    swaps = [place for place, card in enumerate(hand) if card not in kept]
    caption = count(len(kept), "card") if kept else "nothing"
    return CardRow(heading, hand, strength(hand), None, Ribbon.SWAP, swaps, caption)


def _practice(attempt: Attempt) -> list[str]:
    why = "**Practice:** only a first try, finished on its day, is on the board."
    return [why] if attempt.is_practice else []


def _square(accuracy: float) -> str:
    return "🟩" if accuracy == 1 else "🟨" if accuracy >= 0.8 else "🟥"


def _title(attempt: Attempt, index: int | None = None) -> str:
    which = "" if index is None else f" · {index + 1} of {len(attempt.positions)}"
    return f"Daily, {attempt.day.day} {attempt.day:%B}{which}"


def _score(progress: Progress) -> list[str]:
    attempt, run, next_at = progress
    return [
        f"{squares(attempt)} **Score: {attempt.score}** of 100",
        *(_practice(attempt) or [f"Run: {count(run, 'day')} in a row"]),
        f"The next puzzle comes <t:{next_at}:R>." if next_at else "A new puzzle is out.",
    ]


def _afterwards(progress: Progress) -> list[Button]:
    share = SHARE.button("Share", progress.attempt.number, style=ButtonStyle.primary)
    return [share] if progress.next_puzzle_at else [share, TODAY.button("Play today's")]
