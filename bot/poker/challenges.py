"""Who may challenge whom to a duel, and who is pinged."""

from collections.abc import Sequence

from bot.poker.duel import TIME_LIMIT, Duel, Stage
from bot.poker.hand import Player


def in_the_way(duels: Sequence[Duel], challenger: Player, opponent: Player) -> Duel | None:
    """Of the challenger's duels: one open with this opponent, or a challenge that they have out."""
    for duel in duels:
        theirs = opponent in (duel.challenger.player, duel.opponent.player)
        if duel.stage is Stage.PLAYING and theirs:
            return duel
        if duel.stage is Stage.CHALLENGED and (theirs or duel.challenger.player == challenger):
            return duel
    return None


def may_ping(duels: Sequence[Duel], challenger: Player, opponent: Player, now: int) -> bool:
    """Not twice in ten minutes."""
    return not any(
        (duel.challenger.player, duel.opponent.player) == (challenger, opponent)
        and now < duel.challenged_at + TIME_LIMIT
        for duel in duels
    )
