"""Places and league points, or else each player's net."""

from dataclasses import dataclass

from bot.poker.holdem.entrant import Entrant
from bot.poker.holdem.event.stages import Result
from bot.poker.holdem.event.state import State

HANDS_TO_HAVE_PLAYED = 5
COUNTED_A_DAY = 3  # of a player's games and tournaments with other people, on the `holdem` board


@dataclass(frozen=True)
class Places:
    gives_places = True

    def results(self, event: State) -> dict[int, Result]:
        ranked = {each.entry: _merit(each) for each in event.contestants if has_played(event, each)}
        people = {entry: ranked[entry] for entry in ranked if event.entrants[entry].is_person}
        counts = len(people) > 1 and (event.ending is None or event.ending.gives_points)
        results = {entrant.entry: Result(len(ranked) + 1) for entrant in event.contestants}
        for entry, merit in ranked.items():
            place = 1 + sum(other > merit for other in ranked.values())
            results[entry] = Result(place)
            if counts and entry in people:
                ahead = sum(other > merit for other in people.values())
                beaten = sum(other < merit for other in people.values())
                results[entry] = Result(place, beaten, 1 + ahead)
        return results


@dataclass(frozen=True)
class Nets:
    gives_places = False

    def results(self, event: State) -> dict[int, Result]:
        return {entrant.entry: Result() for entrant in event.contestants}


def could_count(event: State) -> bool:
    """Says whether enough people have played for it to give points."""
    return sum(each.is_person and has_played(event, each) for each in event.contestants) > 1


def place_so_far(event: State, entrant: Entrant) -> int:
    """Of someone who is out. Later entries can change it."""
    return 1 + sum(_merit(other) > _merit(entrant) for other in event.contestants)


def has_played(event: State, entrant: Entrant) -> bool:
    """Enough for a place by merit. So points cannot be had by waiting, or given by leaving."""
    if not entrant.is_person or entrant.showed_down or entrant.chosen_hands >= HANDS_TO_HAVE_PLAYED:
        return True
    return entrant.chosen_hands > 0 and place_so_far(event, entrant) == 1


def net_on_show(event: State, seat: Entrant) -> int:
    """With the winnings of a result that is on the table, and not yet paid."""
    table = event.table_of(seat)
    hand = table.view(seat.entry) if table else None
    if hand and hand.awards and hand.player is not None:
        return hand.stacks[hand.player] - seat.bought_in
    return seat.net


def _merit(entrant: Entrant) -> tuple[int, ...]:
    """Those still in go by their chips, and the rest by when they went out."""
    return (0, *entrant.out) if entrant.out else (1, entrant.chips)
