"""`Play again` in the games against the house: whose hand it follows, and what it adds."""

from typing import NamedTuple

from bot.poker.dealer import commitment
from bot.poker.draw import Draw
from bot.poker.hand import Game, Hand, Player
from bot.poker.ranking import Outcome
from bot.store import hands
from bot.store.hands import LATEST
from bot.store.sql import Sql

_LATELY = 5
_SIGNS = {Outcome.WON: "✅", Outcome.LOST: "❌", Outcome.TIED: "🤝"}


class HandRequest(NamedTuple):
    """A command or a press that asks for a hand. Each source deals each person once."""

    player: Player
    interaction_id: int
    source_id: int
    now: int
    after: int | None = None  # the hand whose `Play again` was pressed
    pressed_privately: bool = False

    def may_rewrite(self, quiet: bool) -> bool:
        """A public message from before the server chose quiet must not show a new hand."""
        return self.pressed_privately or not quiet

    async def follows_own_hand(self, sql: Sql, game: Game) -> bool:
        """Then it rewrites that hand's message, so the hand is the source and not the message."""
        found = (
            await hands.numbered(sql, self.player.server_id, game, self.after) if self.after else []
        )
        return any(hand.player == self.player for hand in found)


async def last_in_line(sql: Sql, player: Player, number: int) -> Hand | None:
    """The latest finished hand that followed on from this one, in the same message."""
    last = None
    while following := await hands.asked_for_by(sql, player, last.number if last else number):
        last = following
    return last


async def recent_outcomes(sql: Sql, hand: Hand) -> list[Outcome]:
    """The player's last few results, oldest first, if a button dealt this hand."""
    if not _by_button(hand):
        return []
    return [
        each.outcome for each in await hands.recent(sql, hand.player, hand.game, LATEST, _LATELY)
    ][::-1]


def recent_outcome_lines(outcomes: list[Outcome]) -> list[str]:
    signs = " ".join(_SIGNS[outcome] for outcome in outcomes)
    return [f"Last {len(outcomes)}: {signs}"] if outcomes[1:] else []


def footer(hand: Hand | Draw, next_commitment: str) -> str:
    """A message that is rewritten loses the commitment that it showed, so it repeats that."""
    used = f" · Commitment used {commitment(hand.seed)}" if _by_button(hand) else ""
    return f"Hand {hand.number}{used} · Next commitment {next_commitment}"


async def where_committed(sql: Sql, hand: Hand) -> str:
    """For /verify. Only a message that `Play again` has not rewritten still has its commitment."""
    if hand.source_id > hand.number:  # an id of Discord's, and not the hand before
        return "Compare it with the footer of the player's hand before this, if there was one."
    if last := await last_in_line(sql, hand.player, hand.number):
        return (
            f"`Play again` has rewritten this hand's message, which now shows hand {last.number}. "
            f"Verify that one, and compare it with “Commitment used” there."
        )
    return "Compare it with “Commitment used” in this hand's own footer."


def _by_button(hand: Hand | Draw) -> bool:
    return hand.source_id != hand.interaction_id
