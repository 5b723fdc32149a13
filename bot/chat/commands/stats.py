"""/stats"""

import discord
from discord import app_commands

from bot.chat import context, words
from bot.chat.answers import publicly
from bot.chat.context import Interaction
from bot.chat.reply import Reply
from bot.pictures.charts import LuckChart
from bot.poker.boards import Board, Standing, count
from bot.poker.periods import Period
from bot.poker.record import Record
from bot.poker.refusal import Refusal
from bot.store import hands
from bot.store.boards import Leaderboard

_CHART_HANDS = 100


@app_commands.command()
@app_commands.describe(player="Whose record to see; yours by default")
@publicly
async def stats(interaction: Interaction, player: discord.User | None = None) -> Reply:
    """A player's record, rank, streaks and luck."""
    who, now = context.player(interaction, player), context.now()
    async with interaction.client.database.read() as sql:
        standings = {
            board: await Leaderboard(sql, who.server_id, board, Period.ALL, now).standing(
                who.user_id
            )
            for board in _SECTIONS
        }
        luck = await hands.recent_luck(sql, who, _CHART_HANDS)
    embed = words.embed("Stats").set_author(name=who.name)
    for board, (heading, describe) in _SECTIONS.items():
        if standing := standings[board]:
            embed.add_field(name=heading, value="\n".join(describe(standing)), inline=False)
    if not embed.fields:
        raise Refusal("{} has not finished a hand here yet. `/poker` deals one.", who.name)
    return Reply(embed, picture=LuckChart(luck) if luck else None)


def _pick_lines(standing: Standing) -> list[str]:
    record = standing.record
    return [
        words.record_words(record),
        f"Rank **{standing.rank:,}** by wins · {count(record.points, 'point')}",
        f"Streak: {record.streak} now, {record.best_streak} at best",
        words.pick_hand("Best hand", record.best_hand),
        f"Luck: **{_luck(record)}**. {count(record.wins, 'win')}, "
        f"where these picks expect {record.expected_wins:,.1f}.",
    ]


def _draw_lines(standing: Standing) -> list[str]:
    record = standing.record
    unranked = f"ranked from {Board.ACCURACY.hands_needed} hands"
    rank = f"rank **{standing.rank:,}**" if standing.rank else unranked
    return [
        words.record_words(record),
        f"Accuracy {record.accuracy:.1%} · {rank}",
        words.suited_hand("Best hand", record.best_hand),
    ]


def _duel_lines(standing: Standing) -> list[str]:
    record = standing.record
    return [
        words.record_words(record),
        f"Rank **{standing.rank:,}** with {count(record.points, 'counted win')}",
        words.suited_hand("Best hand", record.best_hand),
    ]


def _luck(record: Record) -> str:
    if abs(record.luck) < 1:
        return "about average"
    degree = "very" if abs(record.luck) >= 2 else "a little"
    return f"{degree} {'lucky' if record.luck > 0 else 'unlucky'}"


_SECTIONS = {
    Board.WINS: ("Pick a card", _pick_lines),
    Board.ACCURACY: ("Draw", _draw_lines),
    Board.DUELS: ("Duels", _duel_lines),
}
