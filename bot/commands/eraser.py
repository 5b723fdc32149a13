"""Sees a deletion through, as a match that the referee attends to until it is done."""

from bot.chat.context import ServerContext
from bot.chat.live.scene import MatchRules, Reached, Scene, View
from bot.chat.reply import Reply
from bot.store import deletion, matches
from bot.store.matches import Match

_RETRY_AFTER = 5  # seconds


async def _advance(server: ServerContext, match: Match, now: float, reached: Reached) -> bool:
    while await server.write(deletion.step):
        pass
    if await server.database.scrub():
        return True
    await server.write(matches.schedule, match, now + _RETRY_AFTER)
    return False


async def _nothing_to_show(server: ServerContext, match: Match, part: int | None) -> Scene:
    return Scene(View.of(Reply()))


RULES = MatchRules.without_players(_nothing_to_show, _advance)
