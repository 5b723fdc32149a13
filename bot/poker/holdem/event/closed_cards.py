"""Decides when an event's folded cards may be seen. Its seed shows them too, so it is as secret."""

from typing import NamedTuple

from bot.poker.holdem.event.state import State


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


def entries_that_must_agree(event: State) -> set[int]:
    """Returns the people whose play the cards would reveal: those who ever chose a move."""
    return {each.entry for each in event.contestants if each.is_person and each.chosen_hands}


def with_request(event: State, consent: Consent, entry: int, asks: bool) -> Consent:
    """Records a player's request to open the cards, or withdraws it."""
    asked = consent.asked | {entry} if asks else consent.asked - {entry}
    has_everyone_asked = asked >= entries_that_must_agree(event)
    return Consent(consent.is_opened or has_everyone_asked, asked)
