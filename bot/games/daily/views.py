"""Makes the replies of /daily. Only `shared` is public, and it shows no cards."""

import discord
from discord import ButtonStyle

from bot.chat import markup
from bot.chat.interactions.controls import Control
from bot.chat.reply import Button, Reply
from bot.games import swap_views
from bot.games.daily.store import Progress
from bot.games.hand_views import HOUSE, YOU
from bot.pictures.card_rows import CardRow, CardRows
from bot.pictures.faces import Ribbon
from bot.poker.cards import Cards
from bot.poker.coach import Review
from bot.poker.daily import Attempt
from bot.poker.hand import Player
from bot.poker.language import Sentence, say, say_count, spoken
from bot.poker.ranking import Outcome, strength

# This carries the attempt's number, the position's index, a card's place, and whether to mark it.
MARK = Control[int, int, int, bool]("daily-mark", is_move=True)
# This carries the attempt's number, the position's index, and the marks that the message shows.
KEEP = Control[int, int, int]("daily-keep", is_move=True)
# These two carry the attempt's number.
NEXT = Control[int]("daily-next", is_move=True)
SHARE = Control[int]("daily-share")
TODAY = Control[()]("daily")

_PRACTICE = Sentence("**Practice:** only a first try, finished on its day, is on the board.")
_PLAY_TODAYS = Sentence("Play today's", context="button that opens today's puzzle")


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
        say("Which swap gives the best chance to beat the house? You have one try."),
        markup.suited_hand(YOU(), hand),
        markup.suited_hand(HOUSE(), house),
        swap_views.plan(hand, marks),
    ]
    if attempt.is_practice:
        lines.insert(0, _PRACTICE())
    embed = markup.embed(_title(attempt, index), *lines)
    cards = swap_views.card_buttons(
        hand,
        marks,
        lambda label, place, is_marked: MARK.button(label, attempt.number, index, place, is_marked),
    )
    if marks:
        label = say_count("Swap {count} card", "Swap {count} cards", marks.bit_count())
    else:
        label = say("Swap", context="button that swaps the marked cards")
    keep = KEEP.button(
        label, attempt.number, index, marks, style=ButtonStyle.primary, disabled=not marks, row=1
    )
    picture = CardRows(
        swap_views.choosing_row(hand, marks), CardRow(HOUSE(), house, strength(house))
    )
    return Reply(embed, picture=picture, controls=[*cards, keep])


def verdict(progress: Progress, index: int, review: Review) -> Reply:
    """Shows how the answer to one position compares with the best choice."""
    attempt = progress.attempt
    hand, house = attempt.positions[index]
    accuracy = say("{percentage} accuracy", percentage=markup.chance(review.accuracy))
    embed = markup.embed(
        _title(attempt, index),
        f"{_square(review.accuracy)} **{accuracy}**",
        markup.suited_hand(HOUSE(), house),
        swap_views.advice(hand, review),
    )
    # Two choices can be equally good. If the player made one of them, it is shown as the best.
    best = review.best if review.accuracy < 1 else review.chosen
    picture = CardRows(
        _row_of_kept(
            say("You kept", context="in a picture, so keep it short"), hand, review.chosen.kept
        ),
        _row_of_kept(
            say("Best to keep", context="in a picture, so keep it short"), hand, best.kept
        ),
    )
    if attempt.is_finished:
        embed.add_field(
            name=say("Your day", context="heading of the day's score"),
            value="\n".join(_summary(progress)),
        )
        buttons = _final_buttons(progress)
    else:
        buttons = [
            NEXT.button(
                say("Next", context="button that shows the next puzzle"),
                attempt.number,
                style=ButtonStyle.primary,
            )
        ]
    return Reply(embed, picture=picture, controls=buttons)


def shared(progress: Progress, player: Player) -> Reply:
    title = _title(progress.attempt)
    embed = markup.embed(title, *_score_lines(progress), colour=discord.Colour.gold())
    embed.set_author(name=markup.author(player))
    return Reply(embed, controls=[TODAY.button(_PLAY_TODAYS())], is_shared=True)


def squares(attempt: Attempt) -> str:
    return "".join(_square(answer.accuracy) for answer in attempt.answers)


def _row_of_kept(heading: str, hand: Cards, kept: Cards) -> CardRow:
    swaps = [place for place, card in enumerate(hand) if card not in kept]
    if kept:
        caption = say_count("{count} card", "{count} cards", len(kept))
    else:
        caption = say("nothing", context="no cards are kept, in a picture, so keep it short")
    return CardRow(heading, hand, strength(hand), None, Ribbon.SWAP, swaps, caption)


def _square(accuracy: float) -> str:
    if accuracy == 1:
        return "🟩"
    if accuracy >= 0.8:
        return "🟨"
    return "🟥"


def _title(attempt: Attempt, index: int | None = None) -> str:
    month = spoken().month(attempt.day.month)
    title = say("Daily, {day} {month}", day=attempt.day.day, month=month)
    if index is None:
        return title
    position = say(
        "{position} of {positions}", position=index + 1, positions=len(attempt.positions)
    )
    return f"{title} · {position}"


def _score_lines(progress: Progress) -> list[str]:
    attempt = progress.attempt
    score = say(
        "{squares} **Score: {score}** of 100", squares=squares(attempt), score=attempt.score
    )
    if attempt.is_practice:
        return [score, _PRACTICE()]
    run = say_count(
        "Run: {count:,} day in a row", "Run: {count:,} days in a row", progress.days_in_a_row
    )
    return [score, run]


def _summary(progress: Progress) -> list[str]:
    """Returns the lines of the score, and a line that says when the next puzzle comes."""
    if progress.next_puzzle_at:
        countdown = markup.countdown(progress.next_puzzle_at)
        next_puzzle = say("The next puzzle comes {in_a_while}.", in_a_while=countdown)
    else:
        next_puzzle = say("A new puzzle is out.")
    return [*_score_lines(progress), next_puzzle]


def _final_buttons(progress: Progress) -> list[Button]:
    share = SHARE.button(
        say("Share", context="button that posts a score"),
        progress.attempt.number,
        style=ButtonStyle.primary,
    )
    if progress.next_puzzle_at:
        return [share]
    return [share, TODAY.button(_PLAY_TODAYS())]
