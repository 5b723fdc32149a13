"""The `Play again` button of /poker and /draw.

Every hand is stored with its *source*, and a source deals each player only one hand, so a double
press does no harm. The source of `Play again` is the hand that it was pressed on, whoever played
that hand. A command is its own source, and the source of any other button is its message.

A *line* is the hands that one player was dealt from one source, each by `Play again` on the hand
before. A source that is used again deals nothing, and the player is shown the last of its line.
"""

from typing import NamedTuple

from bot.poker.dealer import commitment
from bot.poker.draw import Draw
from bot.poker.hand import Game, Hand, Player
from bot.poker.language import Sentence, say, say_count
from bot.poker.ranking import Outcome
from bot.store import hands, servers
from bot.store.hands import LATEST
from bot.store.sql import Sql

BUTTON_LABEL = Sentence("Play again", context="button that deals another hand")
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

    def is_repeat_of(self, hand: Hand | Draw) -> bool:
        """Returns whether the hand was dealt for an earlier command or press than this one."""
        return hand.interaction_id != self.interaction_id


class HandSource(NamedTuple):
    id: int
    # If this is true, the hand is shown in the message whose button was pressed.
    rewrites_message: bool


async def source_of(sql: Sql, request: HandRequest, game: Game) -> HandSource:
    """Returns the source of the hand that is asked for, and where that hand is to be shown."""
    server_id = request.player.server_id
    pressed = await hands.numbered(sql, server_id, game, request.after) if request.after else []
    if not pressed:
        # This is also the case if the pressed hand has been deleted.
        return HandSource(request.source_id, rewrites_message=False)
    [hand] = pressed
    # In a quiet server, a new hand must not appear in a public message that is left from earlier.
    may_rewrite = request.pressed_privately or not (await servers.setup(sql, server_id)).quiet
    return HandSource(hand.number, rewrites_message=may_rewrite and hand.player == request.player)


async def last_in_line(sql: Sql, player: Player, source_id: int) -> Hand | None:
    """Returns the last finished hand of the player's line from this source, if there is one."""
    last = None
    while following := await hands.asked_for_by(sql, player, source_id):
        # Numbers rise along a line, so the search ends even if the stored sources form a circle.
        if last and following.number <= last.number:
            break
        last = following
        source_id = following.number
    return last


def repeat_note(hand: Hand | Draw) -> str:
    return say(
        "You have pressed that button before, so this is hand {number} again.", number=hand.number
    )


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
    return [say_count("Last {count}: {signs}", "Last {count}: {signs}", len(outcomes), signs=signs)]


def footer(hand: Hand | Draw, next_commitment: str) -> str:
    """Returns a hand's footer.

    `Play again` rewrites the message that showed this hand's commitment, so a hand that a button
    dealt shows its commitment again.
    """
    parts = [say("Hand {number}", number=hand.number)]
    if _was_dealt_by_button(hand):
        parts.append(say("Commitment used {commitment}", commitment=commitment(hand.seed)))
    parts.append(say("Next commitment {commitment}", commitment=next_commitment))
    return " · ".join(parts)


def where_committed(hand: Hand, last: Hand | Draw | None) -> str:
    """Returns the sentences in /verify that say where this hand's commitment was shown.

    `last` is the last hand of the line that `Play again` on this hand began, if there is one. It
    need not be in this hand's message, because a quiet server leaves a public hand as it is.
    """
    if not _was_dealt_by_button(hand):
        return say("Compare it with the footer of the player's hand before this, if there was one.")
    own_footer = say("Compare it with “Commitment used” in this hand's own footer.")
    if last is None:
        return own_footer
    if isinstance(last, Draw):
        if_it_is_gone = say(
            "If `Play again` has replaced that footer, finish hand {number} and verify it instead.",
            number=last.number,
        )
    else:
        if_it_is_gone = say(
            "If `Play again` has replaced that footer, verify hand {number} instead.",
            number=last.number,
        )
    return f"{own_footer} {if_it_is_gone}"


def _was_dealt_by_button(hand: Hand | Draw) -> bool:
    return hand.source_id != hand.interaction_id
