"""Makes the replies of /daily. Only `shared` is public, and it shows no cards."""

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

# This carries the attempt's number, the position's index, a card's place, and whether to mark it.
MARK = Control[int, int, int, bool]("daily-mark", is_move=True)
# This carries the attempt's number, the position's index, and the marks that the message shows.
KEEP = Control[int, int, int]("daily-keep", is_move=True)
# These two carry the attempt's number.
NEXT = Control[int]("daily-next", is_move=True)
SHARE = Control[int]("daily-share")
TODAY = Control[()]("daily")

_PRACTICE = "**Practice:** only a first try, finished on its day, is on the board."


def current(progress: Progress) -> Reply:
    """Shows the next position to answer, or the score if all have been answered."""
    attempt = progress.attempt
    if attempt.is_finished:
        embed = markup.embed(
            _title(attempt), *_summary(progress), colour=markup.COLOURS[Outcome.WON]
        )
        return Reply(embed, controls=_final_buttons(progress))
    index = len(attempt.answers)
    marks = attempt.marks
    hand, house = attempt.positions[index]
    lines = [
        "Which swap gives the best chance to beat the house? You have one try.",
        markup.suited_hand("You", hand),
        markup.suited_hand("House", house),
        swap_views.plan(hand, marks),
    ]
    if attempt.is_practice:
        lines.insert(0, _PRACTICE)
    embed = markup.embed(_title(attempt, index), *lines)
    cards = swap_views.card_buttons(
        hand,
        marks,
        lambda label, place, is_marked: MARK.button(label, attempt.number, index, place, is_marked),
    )
    label = f"Swap {count(marks.bit_count(), 'card')}" if marks else "Swap"
    keep = KEEP.button(
        label, attempt.number, index, marks, style=ButtonStyle.primary, disabled=not marks, row=1
    )
    picture = CardRows(
        swap_views.choosing_row(hand, marks), CardRow("House", house, strength(house))
    )
    return Reply(embed, picture=picture, controls=[*cards, keep])


def verdict(progress: Progress, index: int, review: Review) -> Reply:
    """Shows how the answer to one position compares with the best choice."""
    attempt = progress.attempt
    hand, house = attempt.positions[index]
    embed = markup.embed(
        _title(attempt, index),
        f"{_square(review.accuracy)} **{markup.chance(review.accuracy)} accuracy**",
        markup.suited_hand("House", house),
        swap_views.advice(hand, review),
    )
    # Two choices can be equally good. If the player made one of them, it is shown as the best.
    best = review.best if review.accuracy < 1 else review.chosen
    picture = CardRows(
        _row_of_kept("You kept", hand, review.chosen.kept),
        _row_of_kept("Best to keep", hand, best.kept),
    )
    if attempt.is_finished:
        embed.add_field(name="Your day", value="\n".join(_summary(progress)))
        buttons = _final_buttons(progress)
    else:
        buttons = [NEXT.button("Next", attempt.number, style=ButtonStyle.primary)]
    return Reply(embed, picture=picture, controls=buttons)


def shared(progress: Progress, player: Player) -> Reply:
    title = _title(progress.attempt)
    embed = markup.embed(title, *_score_lines(progress), colour=discord.Colour.gold())
    embed.set_author(name=markup.author(player))
    return Reply(embed, controls=[TODAY.button("Play today's")], is_shared=True)


def squares(attempt: Attempt) -> str:
    return "".join(_square(answer.accuracy) for answer in attempt.answers)


def _row_of_kept(heading: str, hand: Cards, kept: Cards) -> CardRow:
    swaps = [place for place, card in enumerate(hand) if card not in kept]
    caption = count(len(kept), "card") if kept else "nothing"
    return CardRow(heading, hand, strength(hand), None, Ribbon.SWAP, swaps, caption)


def _square(accuracy: float) -> str:
    if accuracy == 1:
        return "🟩"
    if accuracy >= 0.8:
        return "🟨"
    return "🟥"


def _title(attempt: Attempt, index: int | None = None) -> str:
    title = f"Daily, {attempt.day.day} {attempt.day:%B}"
    if index is None:
        return title
    return f"{title} · {index + 1} of {len(attempt.positions)}"


def _score_lines(progress: Progress) -> list[str]:
    attempt = progress.attempt
    score = f"{squares(attempt)} **Score: {attempt.score}** of 100"
    if attempt.is_practice:
        return [score, _PRACTICE]
    return [score, f"Run: {count(progress.days_in_a_row, 'day')} in a row"]


def _summary(progress: Progress) -> list[str]:
    """Returns the lines of the score, and a line that says when the next puzzle comes."""
    if progress.next_puzzle_at:
        next_puzzle = f"The next puzzle comes <t:{progress.next_puzzle_at}:R>."
    else:
        next_puzzle = "A new puzzle is out."
    return [*_score_lines(progress), next_puzzle]


def _final_buttons(progress: Progress) -> list[Button]:
    share = SHARE.button("Share", progress.attempt.number, style=ButtonStyle.primary)
    if progress.next_puzzle_at:
        return [share]
    return [share, TODAY.button("Play today's")]
