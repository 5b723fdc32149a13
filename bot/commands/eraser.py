"""Sees a deletion through, as a match that the referee attends to until it is done."""

from bot.chat.call import Desk
from bot.chat.live.scene import MatchRules, Scene
from bot.chat.reply import Reply
from bot.store import deletion, matches
from bot.store.matches import Match

_RETRY_AFTER = 5  # seconds


async def _advance(desk: Desk, match: Match, now: float) -> bool:
    while await desk.write(deletion.step):
        pass
    if await desk.database.scrub():
        return True
    await desk.write(matches.schedule, match, now + _RETRY_AFTER)
    return False


async def _nothing_to_show(desk: Desk, match: Match) -> Scene:
    return Scene(Reply())


RULES = MatchRules.without_players(_nothing_to_show, _advance)
