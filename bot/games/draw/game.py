"""Describes draw to the commands that all games share, such as /stats and /history."""

from bot.chat import markup
from bot.chat.interactions.controls import handlers_in
from bot.chat.reply import Reply
from bot.games import again, hand_views
from bot.games.draw import commands
from bot.games.draw.store import drop_all, last_in_line
from bot.games.hand_views import BEST_HAND, HOUSE, YOU
from bot.games.parts import (
    GameParts,
    HistoryEntry,
    Leaderboard,
    Stats,
    in_one_read,
    nothing_to_leave,
)
from bot.poker.hand import Game, Player
from bot.poker.language import Sentence, say, say_count
from bot.poker.record import RATED_FROM
from bot.store import hands
from bot.store.hands import HistoryPosition
from bot.store.sql import Sql

_WHOSE_CARDS = Sentence("The house took the stronger of the first two hands dealt.")
_ACCURACY = Leaderboard(
    "accuracy",
    Sentence("Accuracy", context="name of a leaderboard"),
    game=Game.DRAW,
    command="/draw",
    ranked_by="rating",
    score=lambda record: say_count(
        "{accuracy:.1%} over {count:,} hand",
        "{accuracy:.1%} over {count:,} hands",
        record.hands,
        accuracy=record.accuracy,
    ),
    legend=Sentence("How near your /draw choices come to the best ones"),
    weekly_sentence=lambda winners: say_count(
        "{winners} made the best choices in `/draw`, with {score:.1%} accuracy.",
        "{winners} made the best choices in `/draw`, with {score:.1%} accuracy.",
        winners.how_many,
        winners=winners.names,
        score=winners.score,
    ),
    hands_needed=RATED_FROM[Game.DRAW],
)


async def _history(
    sql: Sql, player: Player, until: HistoryPosition, limit: int
) -> list[HistoryEntry]:
    return [
        hand_views.entry(
            hand,
            "/draw",
            markup.suited_hand(YOU(), hand.cards),
            markup.suited_hand(HOUSE(), hand.house),
            say("{percentage} accuracy", percentage=markup.chance(hand.accuracy)),
        )
        for hand in await hands.recent(sql, player, Game.DRAW, until, limit)
    ]


async def _stats(sql: Sql, player: Player) -> Stats | None:
    standing = await _ACCURACY.standing(sql, player)
    if standing is None:
        return None
    if standing.rank:
        rank = say("rank **{rank:,}**", rank=standing.rank)
    else:
        rank = say_count(
            "ranked from {count} hand", "ranked from {count} hands", _ACCURACY.hands_needed
        )
    record = standing.record
    accuracy = say("Accuracy {accuracy:.1%}", accuracy=record.accuracy)
    best = markup.suited_hand(BEST_HAND(), record.best_hand)
    return Stats([markup.record_words(record), f"{accuracy} · {rank}", best])


async def _proof(sql: Sql, asker: Player, number: int) -> Reply | None:
    """Returns the answer to /verify, or None if this server has no such finished hand."""
    found = await hands.numbered(sql, asker.server_id, Game.DRAW, number)
    if not found:
        return None
    [hand] = found
    cards = [
        hand_views.dealt_and_final(markup.name(hand.player), hand),
        markup.suited_hand(HOUSE(), hand.house),
        _WHOSE_CARDS(),
    ]
    last = await last_in_line(sql, hand.player, hand.number)
    how_to_check = f"{hand_views.DECIDES()} {again.where_committed(hand, last)}"
    return hand_views.proof(hand, cards, how_to_check, " --game draw")


DRAW = GameParts(
    key=Game.DRAW,
    title=Sentence("Draw", context="name of a game"),
    summary=Sentence("`/draw` Swap cards to beat an open hand, with a coach"),
    help=Sentence(
        "`/draw` deals two hands face up, and the house takes the stronger. Tap the cards that "
        "you want to swap, and draw once.\n\n"
        "The coach then gives the exact chance to win of your choice and of the best one. Your "
        "accuracy is the first divided by the second."
    ),
    commands=[commands.draw],
    handlers=handlers_in(commands),
    leaderboards=[_ACCURACY],
    history=_history,
    stats=_stats,
    proof=in_one_read(_proof),
    leave=nothing_to_leave,
    drop_seeds=drop_all,
)
