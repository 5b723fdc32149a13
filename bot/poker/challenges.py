"""Decides who may challenge whom to a duel, and whether the opponent is pinged.

In both functions, `duels` are the recent duels that the challenger was in, on either side, with the
oldest first.
"""

from collections.abc import Sequence

from bot.poker.duel import ANYONE, TIME_LIMIT, Duel, Stage
from bot.poker.hand import Player

# Within ten minutes, a challenger may ping this many people who do not accept.
PINGS_UNANSWERED = 3


def blocking_duel(duels: Sequence[Duel], challenger: Player, opponent: Player) -> Duel | None:
    """Returns the open duel that prevents a new challenge, or None if there is no such duel."""
    if opponent.user_id == ANYONE:
        # A player who is in a duel and names no opponent is probably looking for that duel.
        for duel in duels:
            if duel.stage is Stage.PLAYING:
                return duel
    for duel in duels:
        if duel.is_open and duel.has(opponent):
            return duel
    for duel in duels:
        if duel.stage is Stage.CHALLENGED and duel.challenger.player == challenger:
            return duel
    return None


def may_ping(duels: Sequence[Duel], challenger: Player, opponent: Player, now: int) -> bool:
    """Returns whether a new challenge may ping the opponent.

    A rematch always may. Otherwise the unaccepted challenges of the last ten minutes count: nobody
    is pinged twice, and only a few people are pinged at all.
    """
    if opponent.user_id == ANYONE:
        return False
    meetings = [duel for duel in duels if duel.has(opponent)]
    if meetings and meetings[-1].stage is Stage.FINISHED:
        return True
    pinged = {
        duel.opponent.player
        for duel in duels
        if duel.challenger.player == challenger
        and not (duel.interaction_id or duel.is_open_to_anyone)
        and now < duel.challenged_at + TIME_LIMIT
    }
    return opponent not in pinged and len(pinged) < PINGS_UNANSWERED
