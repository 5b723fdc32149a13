"""Describes the duel to the commands that all games share, and to the referee."""

from bot.chat import markup
from bot.chat.context import ServerContext
from bot.chat.interactions.controls import handlers_in
from bot.chat.live.scene import DeadlineChecks, MatchRules, Scene
from bot.chat.reply import Reply
from bot.games import hand_views
from bot.games.duel import commands, store, views
from bot.games.hand_views import BEST_HAND, YOU
from bot.games.parts import HistoryEntry, Leaderboard, MatchGameParts, Stats, in_one_read
from bot.poker.duel import COUNTED_A_DAY, Duel
from bot.poker.hand import Game, Player
from bot.poker.language import Sentence, say, say_count
from bot.store import hands
from bot.store.hands import HistoryPosition
from bot.store.matches import Match
from bot.store.sql import Sql

_DUELS = Leaderboard(
    "duels",
    Sentence("Duels", context="name of a leaderboard"),
    game=Game.DUEL,
    command="/duel",
    ranked_by="points",
    score=lambda record: say_count("{count:,} win", "{count:,} wins", record.points),
    legend=lambda: say_count(
        "A pair's first {count} duel of a day counts",
        "A pair's first {count} duels of a day count",
        COUNTED_A_DAY,
    ),
    weekly_sentence=lambda winners: say_count(
        "{winners} won the most duels: {score:,}.",
        "{winners} won the most duels: {score:,}.",
        winners.how_many,
        winners=winners.names,
        score=winners.score,
    ),
)


async def _history(
    sql: Sql, player: Player, until: HistoryPosition, limit: int
) -> list[HistoryEntry]:
    entries = []
    for hand in await hands.recent(sql, player, Game.DUEL, until, limit):
        opponents_line = views.DELETED_SIDE()
        for side in await hands.numbered(sql, player.server_id, Game.DUEL, hand.number):
            if side.player != player:
                opponents_line = markup.suited_hand(markup.name(side.player), side.cards)
        entries.append(
            hand_views.entry(hand, "/duel", markup.suited_hand(YOU(), hand.cards), opponents_line)
        )
    return entries


async def _stats(sql: Sql, player: Player) -> Stats | None:
    standing = await _DUELS.standing(sql, player)
    if standing is None:
        return None
    record = standing.record
    rank = say_count(
        "Rank **{rank:,}** with {count:,} counted win",
        "Rank **{rank:,}** with {count:,} counted wins",
        record.points,
        rank=standing.rank,
    )
    return Stats(
        [markup.record_words(record), rank, markup.suited_hand(BEST_HAND(), record.best_hand)]
    )


async def _proof(sql: Sql, asker: Player, number: int) -> Reply | None:
    """Returns the answer to /verify, or None if this server has no such finished duel."""
    found = await hands.numbered(sql, asker.server_id, Game.DUEL, number)
    if not found:
        return None
    names = markup.names(hand.player for hand in found)
    cards = [hand_views.dealt_and_final(names[hand.player], hand) for hand in found]
    where_committed = say("Compare it with the footer of the duel's own message.")
    how_to_check = f"{hand_views.DECIDES()} {where_committed}"
    return hand_views.proof(found[0], cards, how_to_check, " --game duel")


async def _scene(server: ServerContext, match: Match, part: int | None) -> Scene:
    return views.scene(await server.read(store.report, match))


async def _advance(server: ServerContext, match: Match, now: float, checks: DeadlineChecks) -> bool:
    """Ends a challenge or a duel whose time is up. Returns whether it can now be cleared away.

    A duel that is over is kept until its deadline, because it is the record that its opponent has
    been pinged.
    """
    duel = await server.read(store.find, match.number)
    if duel is None:
        return True
    if now < duel.deadline:
        return False
    await checks.wait_for_presses()

    def time_out(duel: Duel) -> Duel:
        return duel.at(int(now)) if checks.saw_no_outage() else duel

    duel = await server.write(store.play, match.number, int(now), time_out)
    return duel is None or (now >= duel.deadline and not duel.is_open)


DUEL = MatchGameParts(
    key=Game.DUEL,
    title=Sentence("Duels", context="name of a game"),
    summary=Sentence("`/duel` Five-card draw against a friend"),
    help=lambda: say(
        "`/duel` challenges the member that you name, or else anyone. They have 10 minutes to "
        "accept. `My hand` then shows your five cards privately, and you each swap once.\n\n"
        "If you have not drawn after 10 minutes, your marks are dropped and you keep all five. "
        "The first {counted} duels of a day between the same two people count on the board.",
        counted=COUNTED_A_DAY,
    ),
    commands=[commands.duel],
    handlers=handlers_in(commands),
    leaderboards=[_DUELS],
    history=_history,
    stats=_stats,
    proof=in_one_read(_proof),
    leave=store.leave,
    drop_seeds=store.drop_all,
    match=MatchRules(_scene, _advance, store.resume, store.clear, store.set_aside),
)
