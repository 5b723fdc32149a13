"""Hold'em's part in the commands that span the games, and in the referee's work."""

from functools import lru_cache

from bot.chat import markup
from bot.chat.context import ServerContext
from bot.chat.live.scene import MatchRules, Scene
from bot.chat.reply import Attachment, Reply
from bot.games import hand_views
from bot.games.holdem import computers
from bot.games.holdem.commands import equity, lobby, moves, review
from bot.games.holdem.store import events, histories
from bot.games.holdem.views import scenes
from bot.games.holdem.views.hand_view import names
from bot.games.parts import Entry, Leaderboard, MatchGameParts, Stats
from bot.poker.hand import Player
from bot.poker.holdem.analysis.equity import equities
from bot.poker.holdem.table import Stage
from bot.poker.holdem.tournament import COUNTED_A_DAY
from bot.poker.refusal import Refusal
from bot.store.hands import Moment
from bot.store.matches import Match
from bot.store.sql import Sql
from bot.text.english import count, listed, ordinal

_equities = lru_cache(maxsize=100)(equities)  # one scene is looked at several times
_LEAGUE = Leaderboard(
    "holdem",
    "Hold'em league",
    game=events.KEY,
    command="/holdem",
    ranked_by="points",
    score=lambda record: f"{count(record.points, 'point')} · {count(record.hands, 'game')}",
    legend=f"A point for each person that you beat, in your first {COUNTED_A_DAY} games of a day",
)


async def _history(sql: Sql, player: Player, until: Moment, limit: int) -> list[Entry]:
    entries = []
    for number, finished_at, place, entrants, hands, points in await events.results(
        sql, player, until, limit
    ):
        earned = "not counted in the league" if points is None else count(points, "league point")
        heading = f"Game {number}: {ordinal(place)} of {entrants} at /holdem"
        entries.append(
            Entry(Moment(finished_at, number), heading, [f"{count(hands, 'hand')} · {earned}"])
        )
    return entries


async def _stats(sql: Sql, player: Player) -> Stats | None:
    places = await events.places(sql, player)
    if not places:
        return None
    lines = [f"{count(len(places), 'game')}, {places.count(1):,} won"]
    if league := await _LEAGUE.standing(sql, player):
        lines.append(f"Rank **{league.rank:,}** with {count(league.record.points, 'league point')}")
    return Stats(lines)


async def _proof(sql: Sql, asker: Player, number: int) -> Reply | None:
    table = await events.finished(sql, asker.server_id, number)
    if table is None:
        return None
    if not table.game.seat_of(asker):
        raise Refusal(
            f"Only the players of game {number} may see its seed, which shows every card."
        )
    name = f"game-{number}.phhs"
    embed = markup.embed(
        f"Game {number}",
        f"The file has every card and move of {listed(list(names(table.game).values()))}.",
        "",
        f"{hand_views.DECIDES} Compare it with the lobby's.",
    )
    hand_views.with_seed(embed, table.seed, table.interaction_id, f"pokerbot replay {name}")
    hands = "".join([section async for section in histories.sections(sql, [table])])
    return Reply(embed, attachment=Attachment(name, hands.encode()))


async def _scene(server: ServerContext, match: Match) -> Scene:
    showing = await server.read(events.showing, match.number)
    shares = {}
    if showing and showing.table.stage is Stage.RUNOUT and (hand := showing.table.hand):
        found = await server.run_in_thread(
            _equities, tuple(hand.shown.values()), showing.table.board
        )
        shares = {player: each.share for player, each in zip(hand.shown, found, strict=True)}
    return scenes.scene(showing, shares)


async def _advance(server: ServerContext, match: Match, now: float) -> bool:
    table = await server.write(events.advance, match, now)
    if table and table.waits_for_computer and now >= table.deadline:
        await computers.take_turn(server, match, table, now)
    return table is None or table.stage is Stage.OVER


HOLDEM = MatchGameParts(
    key=events.KEY,
    title="Hold'em",
    summary="`/holdem` A poker night for up to nine, or against computers",
    help=(
        "`/holdem` opens a table. Everyone starts with 1,500 chips, and the last with any wins. "
        "Set `computers` to play alone.\n\n"
        "You get two private cards, and five more come to the board for all: three, then one, "
        "then one, with betting before and after each. Your best five of the seven count. "
        "**Check** passes, **Call** matches the bet, **Raise** makes it more, and **Fold** gives "
        "up the hand. The blinds are forced bets, and they rise.\n\n"
        "If your time runs out you check or fold until your next press. `More…` lets you join "
        f"late or leave. In your first {COUNTED_A_DAY} games of a day, each person that you "
        "outlast is a league point. `/equity` gives any hands' exact odds."
    ),
    commands=[lobby.holdem, equity.equity],
    handlers=[
        lobby.join,
        lobby.leave,
        lobby.quit_game,
        lobby.add_computer,
        lobby.start,
        lobby.more,
        lobby.end_game,
        lobby.play_again,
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
    match=MatchRules(_scene, _advance, events.resume, events.leave, events.clear),
)
