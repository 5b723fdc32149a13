"""Who may challenge whom to a duel, and who is pinged.

Each function takes the challenger's recent duels, on either side, oldest first.
"""

from collections.abc import Sequence

from bot.poker.duel import ANYONE, TIME_LIMIT, Duel, Stage
from bot.poker.hand import Player

PINGS_UNANSWERED = 3  # in ten minutes


def blocking_duel(duels: Sequence[Duel], challenger: Player, opponent: Player) -> Duel | None:
    """What is open between the two already, or else a challenge that the challenger has out.

    Someone who is in a duel and names nobody is looking for that duel.
    """
    between = [d for d in duels if d.stage in (Stage.CHALLENGED, Stage.PLAYING) and d.has(opponent)]
    out = [d for d in duels if d.stage is Stage.CHALLENGED and d.challenger.player == challenger]
    playing = [d for d in duels if d.stage is Stage.PLAYING and opponent.user_id == ANYONE]
    return next(iter(playing + between + out), None)


def may_ping(duels: Sequence[Duel], challenger: Player, opponent: Player, now: int) -> bool:
    """Always for a rematch. Otherwise nobody twice in ten minutes, and only a few people."""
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
