"""When an event's folded cards, and so its seed, may be seen."""

from typing import NamedTuple

from bot.poker.holdem.event.state import State


class Consent(NamedTuple):
    is_opened: bool  # once and for all
    asked: frozenset[int]  # the entries that have asked for that


def are_open(event: State, consent: Consent) -> bool:
    """A second person counts from when they are given chips, whatever they do afterwards."""
    played_alone = sum(each.is_person for each in event.contestants) < 2
    return not event.is_on and (consent.is_opened or event.terms.open_cards or played_alone)


def entries_that_must_agree(event: State) -> set[int]:
    """The people whose play the cards would lay bare. One who never chose a move has none."""
    return {each.entry for each in event.contestants if each.is_person and each.chosen_hands}


def with_request(event: State, consent: Consent, entry: int, asks: bool) -> Consent:
    """Or with that taken back."""
    asked = consent.asked | {entry} if asks else consent.asked - {entry}
    return Consent(consent.is_opened or asked >= entries_that_must_agree(event), asked)
