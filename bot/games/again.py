"""The `Play again` button of /poker and /draw.

Every hand is stored with its *source*, and a source deals each player only one hand, so a double
press does no harm. A command is its own source. When a player presses `Play again` on their own
hand, the source is that hand's number, and the new hand rewrites its message. For any other press,
the source is the message that the button is on.
"""

from typing import NamedTuple

from bot.poker.dealer import commitment
from bot.poker.draw import Draw
from bot.poker.hand import Game, Hand, Player
from bot.poker.ranking import Outcome
from bot.store import hands
from bot.store.hands import LATEST
from bot.store.sql import Sql

_RECENT_HANDS = 5
_SIGNS = {Outcome.WON: "✅", Outcome.LOST: "❌", Outcome.TIED: "🤝"}


class HandRequest(NamedTuple):
    """A command or a press that asks for a new hand."""

    player: Player
    interaction_id: int
    source_id: int
    now: int
    # This is the number of the hand whose `Play again` was pressed.
    after: int | None = None
    pressed_privately: bool = False

    def may_rewrite(self, quiet: bool) -> bool:
        """Returns whether the new hand may be shown in the pressed message.

        In a quiet server it must not appear in a public message that is left from earlier.
        """
        return self.pressed_privately or not quiet

    async def follows_own_hand(self, sql: Sql, game: Game) -> bool:
        """Returns whether the player pressed `Play again` on a hand of their own."""
        if not self.after:
            return False
        earlier = await hands.numbered(sql, self.player.server_id, game, self.after)
        return any(hand.player == self.player for hand in earlier)


async def last_in_line(sql: Sql, player: Player, number: int) -> Hand | None:
    """Returns the last finished hand that `Play again` dealt in this hand's message, if any."""
    last = None
    while following := await hands.asked_for_by(sql, player, number):
        last = following
        number = following.number
    return last


async def recent_outcomes(sql: Sql, hand: Hand) -> list[Outcome]:
    """Returns the player's last few results, oldest first, if a button dealt this hand."""
    if not _was_dealt_by_button(hand):
        return []
    newest_first = await hands.recent(sql, hand.player, hand.game, LATEST, _RECENT_HANDS)
    return [each.outcome for each in reversed(newest_first)]


def recent_outcome_lines(outcomes: list[Outcome]) -> list[str]:
    if len(outcomes) < 2:
        return []
    signs = " ".join(_SIGNS[outcome] for outcome in outcomes)
    return [f"Last {len(outcomes)}: {signs}"]


def footer(hand: Hand | Draw, next_commitment: str) -> str:
    """Returns a hand's footer.

    `Play again` rewrites the message that showed this hand's commitment, so a hand that a button
    dealt shows its commitment again.
    """
    parts = [f"Hand {hand.number}"]
    if _was_dealt_by_button(hand):
        parts.append(f"Commitment used {commitment(hand.seed)}")
    parts.append(f"Next commitment {next_commitment}")
    return " · ".join(parts)


async def where_committed(sql: Sql, hand: Hand) -> str:
    """Returns the sentence in /verify that says where this hand's commitment was shown."""
    # A source that is an earlier hand has a smaller number. Discord's ids are all far greater.
    if hand.source_id > hand.number:
        return "Compare it with the footer of the player's hand before this, if there was one."
    if last := await last_in_line(sql, hand.player, hand.number):
        return (
            f"`Play again` has rewritten this hand's message, which now shows hand {last.number}. "
            f"Verify that one, and compare it with “Commitment used” there."
        )
    return "Compare it with “Commitment used” in this hand's own footer."


def _was_dealt_by_button(hand: Hand | Draw) -> bool:
    return hand.source_id != hand.interaction_id
