"""Decides when an event's folded cards may be seen. Its seed shows them too, so it is as secret."""

import hmac
from typing import NamedTuple

from bot.poker.cards import Cards
from bot.poker.holdem.event.state import State
from bot.poker.holdem.hand import HoldemHand
from bot.poker.holdem.seat_view import seat_view


class Consent(NamedTuple):
    """Which entries have asked to open the cards. Once opened, the cards never close again."""

    is_opened: bool
    asked: frozenset[int]


def are_open(event: State, consent: Consent) -> bool:
    """Says whether the event's cards may be seen, which is never before it is over.

    One person alone with computers needs nobody's consent. A second person counts from when they
    are given chips, whatever they do afterwards.
    """
    if event.is_on:
        return False
    played_alone = sum(entrant.is_person for entrant in event.contestants) < 2
    return consent.is_opened or event.terms.open_cards or played_alone


def holes_seen(
    event: State, consent: Consent, hand: HoldemHand, entry: int | None, ticket: str = ""
) -> dict[int, Cards]:
    """Returns the hole cards of a past hand that a reader may see, by player.

    `entry` is None for a reader who never played in the event. A reader who comes from a shared
    hand brings its `ticket`. The answer is for that reader alone, so it must not go into a message
    that others can read.
    """
    if entry and (are_open(event, consent) or _was_alone_with_computers(event, hand, entry)):
        return dict(enumerate(hand.cards.holes))
    holes = seat_view(hand, entry).known
    sharer = sharer_of(event, hand, ticket)
    if sharer is not None:
        holes[sharer] = hand.cards.holes[sharer]
    return holes


def share_ticket(event: State, hand_number: int, player: int) -> str:
    """Returns the proof that a player has shared a hand, which the shared post's button carries.

    It cannot be made without the seed, so it opens that player's cards in that hand and no others.
    """
    fact = f"shared/{hand_number}/{player}"
    return hmac.digest(event.seed, fact.encode(), "sha256")[:8].hex()


def sharer_of(event: State, hand: HoldemHand, ticket: str) -> int | None:
    """Returns the player whose cards the ticket opens, or None if it opens none in this hand."""
    for player in range(len(hand.entries)):
        if ticket == share_ticket(event, hand.number, player):
            return player
    return None


def _was_alone_with_computers(event: State, hand: HoldemHand, entry: int) -> bool:
    """Says whether the hand is over, and the entry was the only person who was dealt into it."""
    computers = {each.entry for each in event.entrants.values() if not each.is_person}
    return hand.is_over and set(hand.entries) - computers == {entry}


def entries_that_must_agree(event: State) -> set[int]:
    """Returns the people whose play the cards would reveal: those who ever chose a move."""
    return {each.entry for each in event.contestants if each.is_person and each.chosen_hands}


def with_request(event: State, consent: Consent, entry: int, asks: bool) -> Consent:
    """Records a player's request to open the cards, or withdraws it."""
    asked = consent.asked | {entry} if asks else consent.asked - {entry}
    has_everyone_asked = asked >= entries_that_must_agree(event)
    return Consent(consent.is_opened or has_everyone_asked, asked)
