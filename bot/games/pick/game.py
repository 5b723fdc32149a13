"""Describes pick-a-card to the commands that all games share.

`PICK`, at the end of this file, gathers the game's help, commands and leaderboards, and its answers
to /history, /stats and /verify.
"""

from functools import partial

from bot.chat import markup
from bot.chat.interactions.controls import handlers_in
from bot.chat.reply import Reply
from bot.games import again, hand_views
from bot.games.hand_views import BEST_HAND, HOUSE, YOU
from bot.games.parts import (
    GameParts,
    HistoryEntry,
    Leaderboard,
    Stats,
    in_one_read,
    no_seeds,
)
from bot.games.pick import commands, store
from bot.games.pick.views import hand_line
from bot.pictures.charts import LuckChart
from bot.poker.hand import Game, Player
from bot.poker.language import Sentence, say, say_count
from bot.poker.record import RATED_FROM, SCORING_HANDS_A_DAY, Record, wilson_bound
from bot.store import hands
from bot.store.hands import HistoryPosition
from bot.store.sql import Sql
from bot.text import figures

_HANDS_IN_LUCK_CHART = 100


def _win_rate(record: Record) -> str:
    rate = figures.number(record.wins / record.hands, ".1%")
    bound = figures.number(wilson_bound(record.wins, record.hands), ".1%")
    return f"{rate} (≥{bound}) · {record}"


def _points(record: Record) -> str:
    return say_count("{count:,} point", "{count:,} points", record.points)


def _streak(record: Record) -> str:
    streak = say_count("{count} in a row", "{count} in a row", record.best_streak)
    return f"{streak} · {record}"


_leaderboard = partial(Leaderboard, game=Game.PICK, command="/poker")
_POINTS = _leaderboard(
    "points",
    Sentence("Points", context="name of a leaderboard"),
    ranked_by="points",
    score=lambda record: f"{_points(record)} · {record}",
    legend=lambda: say_count(
        "Wins–losses–ties. Only your first {count} hand of a day scores points",
        "Wins–losses–ties. Only your first {count} hands of a day score points",
        SCORING_HANDS_A_DAY,
    ),
    weekly_sentence=lambda winners: say_count(
        "{winners} scored the most points in `/poker`: {score:,}.",
        "{winners} scored the most points in `/poker`: {score:,}.",
        winners.how_many,
        winners=winners.names,
        score=winners.score,
    ),
)
# More hands bring more wins, a longer best streak and a higher bound on the same win rate. So the
# weekly post leaves out these three leaderboards.
_WINS = _leaderboard(
    "wins",
    Sentence("Wins", context="name of a leaderboard"),
    ranked_by="wins",
    score=str,
    legend=Sentence("Wins–losses–ties"),
    weekly_sentence=None,
)
_WIN_RATE = _leaderboard(
    "win-rate",
    Sentence("Win rate", context="name of a leaderboard"),
    ranked_by="rating",
    score=_win_rate,
    legend=Sentence("Ranked by the figure in brackets: the lowest true rate that is likely"),
    weekly_sentence=None,
    hands_needed=RATED_FROM[Game.PICK],
)
_STREAK = _leaderboard(
    "streak",
    Sentence("Streak", context="name of a leaderboard"),
    ranked_by="best_streak",
    score=_streak,
    legend=Sentence("The longest run of wins. A tie does not end it"),
    weekly_sentence=None,
)


async def _history(
    sql: Sql, player: Player, until: HistoryPosition, limit: int
) -> list[HistoryEntry]:
    entries = []
    for hand in await hands.recent(sql, player, Game.PICK, until, limit):
        lines = [hand_line(YOU(), hand.cards), hand_line(HOUSE(), hand.house)]
        if hand.points:
            lines.append(say_count("+{count} point", "+{count} points", hand.points))
        entries.append(hand_views.entry(hand, "/poker", *lines))
    return entries


async def _stats(sql: Sql, player: Player) -> Stats | None:
    """Returns this game's part of /stats, or None if the player has never played it."""
    standing = await _WINS.standing(sql, player)
    if standing is None:
        return None
    record = standing.record
    rank = say("Rank **{rank:,}** by wins", rank=standing.rank)
    against_expected = say_count(
        "{count:,} win, where these picks expect {expected:,.1f}.",
        "{count:,} wins, where these picks expect {expected:,.1f}.",
        record.wins,
        expected=record.expected_wins,
    )
    lines = [
        markup.record_words(record),
        f"{rank} · {_points(record)}",
        say("Streak: {now} now, {best} at best", now=record.streak, best=record.best_streak),
        hand_line(BEST_HAND(), record.best_hand),
        f"{_luck(record)} {against_expected}",
    ]
    return Stats(lines, LuckChart(await store.recent_luck(sql, player, _HANDS_IN_LUCK_CHART)))


def _luck(record: Record) -> str:
    """Puts the player's luck into words. `record.luck` is in standard deviations."""
    if record.luck >= 2:
        return say("Luck: **very lucky**.")
    if record.luck >= 1:
        return say("Luck: **a little lucky**.")
    if record.luck <= -2:
        return say("Luck: **very unlucky**.")
    if record.luck <= -1:
        return say("Luck: **a little unlucky**.")
    return say("Luck: **about average**.")


async def _proof(sql: Sql, asker: Player, number: int) -> Reply | None:
    """Returns the answer to /verify, or None if this server has no such hand of this game."""
    found = await hands.numbered(sql, asker.server_id, Game.PICK, number)
    if not found:
        return None
    [hand] = found
    cards = [
        hand_line(f"**{markup.name(hand.player)}**", hand.cards),
        hand_line(HOUSE(), hand.house),
    ]
    last = await again.last_in_line(sql, hand.player, hand.number)
    how_to_check = f"{hand_views.DECIDES()} {again.where_committed(hand, last)}"
    return hand_views.proof(hand, cards, how_to_check, f" --card {hand.cards[0]}")


PICK = GameParts(
    key=Game.PICK,
    title=Sentence("Pick a card", context="name of a game"),
    summary=Sentence("**One quick hand:** `/poker`, and pick a card"),
    help=lambda: say(
        "`/poker` takes a card from 1 (the ace, highest) to 13 (king), and deals you four more "
        "against the house's five.\n\n"
        "Best first: four of a kind, full house, three of a kind, pair, high card. **This game "
        "has no two pairs, straights or flushes.** At equal rank the higher card wins, and there "
        "are no kickers.\n\n"
        "A win pays points by its odds, which `/odds` shows. Your first {scoring} "
        "hands of a day score.",
        scoring=SCORING_HANDS_A_DAY,
    ),
    commands=[commands.poker, commands.show_odds],
    handlers=handlers_in(commands),
    leaderboards=[_POINTS, _WINS, _WIN_RATE, _STREAK],
    history=_history,
    stats=_stats,
    proof=in_one_read(_proof),
    leave=store.leave,
    drop_seeds=no_seeds,
)
