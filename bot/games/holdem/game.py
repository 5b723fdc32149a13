"""Hold'em's part in the commands that span the games, and in the referee's work."""

from functools import lru_cache

from bot.chat import words
from bot.chat.call import Desk
from bot.chat.reply import Attachment, Reply
from bot.chat.scene import MatchRules, Scene
from bot.english import count, ordinal
from bot.games.holdem import commands, computers, equity, histories, moves, review, store, views
from bot.games.parts import Entry, Leaderboard, MatchGame, Stats
from bot.poker.dealer import commitment
from bot.poker.hand import Player
from bot.poker.holdem.equity import equities
from bot.poker.holdem.table import Stage
from bot.poker.holdem.tournament import COUNTED_A_DAY
from bot.poker.refusal import Refusal
from bot.store.hands import Moment
from bot.store.matches import Match
from bot.store.sql import Sql

_equities = lru_cache(maxsize=100)(equities)  # one scene is looked at several times
_LEAGUE = Leaderboard(
    "holdem",
    "Hold'em league",
    game=store.KEY,
    command="/holdem",
    ranked_by="points",
    score=lambda record: f"{count(record.points, 'point')} · {count(record.hands, 'game')}",
    legend=f"A point for each person that you beat, in your first {COUNTED_A_DAY} games of a day",
)


def _history(sql: Sql, player: Player, until: Moment, limit: int) -> list[Entry]:
    entries = []
    for number, finished_at, place, entrants, hands, points in store.results(
        sql, player, until, limit
    ):
        earned = "not counted in the league" if points is None else count(points, "league point")
        heading = f"Game {number}: {ordinal(place)} of {entrants} · /holdem"
        entries.append(
            Entry(Moment(finished_at, number), heading, [f"{count(hands, 'hand')} · {earned}"])
        )
    return entries


def _stats(sql: Sql, player: Player) -> Stats | None:
    places = store.places(sql, player)
    if not places:
        return None
    lines = [f"{count(len(places), 'game')}, {places.count(1):,} won"]
    if league := _LEAGUE.standing(sql, player):
        lines.append(f"Rank **{league.rank:,}** with {count(league.record.points, 'league point')}")
    return Stats(lines)


def _proof(sql: Sql, asker: Player, number: int) -> Reply | None:
    table = store.finished(sql, asker.server_id, number)
    if table is None:
        return None
    if not table.game.seat_of(asker):
        raise Refusal(
            f"Only the players of game {number} may see its seed, which shows every card."
        )
    name = f"game-{number}.phhs"
    embed = words.embed(
        f"Game {number}",
        "The seed and Discord's interaction id decide every seat and card. The commitment is the "
        "start of the seed's SHA-256: compare it with the lobby's. The file has every hand.",
    )
    embed.add_field(name="Seed", value=f"`{table.seed.hex()}`", inline=False)
    embed.add_field(name="Interaction id", value=f"`{table.interaction_id}`", inline=False)
    embed.add_field(name="Commitment", value=f"`{commitment(table.seed)}`", inline=False)
    embed.add_field(
        name="Check it on any computer", value=f"`pokerbot replay {name}`", inline=False
    )
    hands = "".join(histories.sections(sql, [table]))
    return Reply(embed, attachment=Attachment(name, hands.encode()))


async def _scene(desk: Desk, match: Match) -> Scene:
    showing = await desk.read(store.showing, match.number)
    shares = {}
    if showing and showing.table.stage is Stage.RUNOUT and (hand := showing.table.hand):
        found = await desk.think(_equities, tuple(hand.shown.values()), showing.table.board)
        shares = {player: each.share for player, each in zip(hand.shown, found, strict=True)}
    return views.scene(showing, shares)


async def _advance(desk: Desk, match: Match, now: float) -> bool:
    table = await desk.write(store.advance, match, now)
    if table and table.waits_for_computer and now >= table.deadline:
        await computers.take_turn(desk, match, table, now)
    return table is None or table.stage is Stage.OVER


HOLDEM = MatchGame(
    key=store.KEY,
    title="Hold'em",
    help="`/holdem` Open a table of no-limit hold'em, for up to nine\n`/equity` Exact odds",
    commands=[commands.holdem, equity.equity],
    handlers=[
        commands.join,
        commands.leave,
        commands.quit_game,
        commands.add_computer,
        commands.start,
        commands.more,
        commands.end_game,
        commands.play_again,
        moves.move,
        moves.ask_amount,
        moves.raise_to,
        moves.my_cards,
        moves.back,
        review.summary,
        review.open_pot,
    ],
    leaderboards=[_LEAGUE],
    history=_history,
    stats=_stats,
    proof=_proof,
    match=MatchRules(_scene, _advance, store.resume, store.leave, store.clear),
)
