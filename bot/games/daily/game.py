"""Describes the daily puzzle to the commands that all games share, such as /stats."""

from bot.chat.interactions.controls import handlers_in
from bot.chat.reply import Reply
from bot.games.daily import commands, store, views
from bot.games.parts import GameParts, HistoryEntry, Leaderboard, Stats, in_one_read, no_seeds
from bot.poker.hand import Player
from bot.poker.language import Sentence, say, say_count
from bot.store.hands import HistoryPosition
from bot.store.sql import Sql

_SCORES = Leaderboard(
    "daily",
    Sentence("Daily puzzle", context="name of a leaderboard"),
    game=store.KEY,
    command="/daily",
    ranked_by="points",
    score=lambda record: say_count(
        "{points:,} over {count:,} day",
        "{points:,} over {count:,} days",
        record.hands,
        points=record.points,
    ),
    legend=Sentence("The sum of each day's score, out of 100"),
    weekly_sentence=lambda winners: say_count(
        "{winners} scored the most in the daily puzzles: {score:,}.",
        "{winners} scored the most in the daily puzzles: {score:,}.",
        winners.how_many,
        winners=winners.names,
        score=winners.score,
    ),
)


async def _history(
    sql: Sql, player: Player, until: HistoryPosition, limit: int
) -> list[HistoryEntry]:
    entries = []
    for position, attempt in await store.finished(sql, player, until, limit):
        if attempt.is_practice:
            heading = say("Daily of {date}, as practice", date=attempt.day)
        else:
            heading = say("Daily of {date}", date=attempt.day)
        score = say("{squares} {score} of 100", squares=views.squares(attempt), score=attempt.score)
        entries.append(HistoryEntry(position, heading, [score]))
    return entries


async def _stats(sql: Sql, player: Player) -> Stats | None:
    standing = await _SCORES.standing(sql, player)
    if standing is None:
        return None
    # The totals count each day's attempt as one hand.
    days = standing.record.hands
    points = standing.record.points
    average = say_count(
        "{count:,} day, scoring {average:.0f} on average",
        "{count:,} days, scoring {average:.0f} on average",
        days,
        average=points / days,
    )
    rank = say("rank **{rank:,}**", rank=standing.rank)
    return Stats([f"{average} · {rank}"])


async def _proof(sql: Sql, asker: Player, number: int) -> Reply | None:
    """Returns None. Everyone has the same cards and none is drawn, so there is no deal to check."""
    return None


DAILY = GameParts(
    key=store.KEY,
    title=Sentence("Daily puzzle", context="name of a game"),
    summary=Sentence("`/daily` Three puzzles a day, all skill"),
    help=Sentence(
        "`/daily` gives you three positions of draw, the same for everyone in this server. Mark "
        "the swap that has the best chance to beat the house. You have one try at each, and then "
        "the coach shows the best keep.\n\n"
        "No cards are drawn. Your score is your mean accuracy, out of 100: 🟩 is the best keep, "
        "🟨 at least 80% as good, and 🟥 less. `Share` posts the squares and no cards."
    ),
    commands=[commands.daily],
    handlers=handlers_in(commands),
    leaderboards=[_SCORES],
    history=_history,
    stats=_stats,
    proof=in_one_read(_proof),
    leave=store.leave,
    drop_seeds=no_seeds,
)
