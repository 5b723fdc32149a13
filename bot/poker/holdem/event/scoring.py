"""The ways in which an event is scored: by places and points, or by chips won and lost."""

from dataclasses import dataclass

from bot.poker.holdem.entrant import Entrant
from bot.poker.holdem.event.stages import Result
from bot.poker.holdem.event.state import State

HANDS_TO_HAVE_PLAYED = 5
# Each day, this many of a player's events with other people count on the `holdem` leaderboard.
COUNTED_A_DAY = 3


@dataclass(frozen=True)
class Places:
    """Everyone gets a place, and each person gets a point for every person that they beat."""

    gives_places = True

    def results(self, event: State) -> dict[int, Result]:
        ranked = [entrant for entrant in event.contestants if has_played(event, entrant)]
        all_merits = [_merit(entrant) for entrant in ranked]
        people_merits = [_merit(entrant) for entrant in ranked if entrant.is_person]
        ending_gives_points = event.ending is None or event.ending.gives_points
        gives_points = ending_gives_points and len(people_merits) > 1

        # Those who have not played enough share the last place.
        results = {entrant.entry: Result(len(ranked) + 1) for entrant in event.contestants}
        for entrant in ranked:
            merit = _merit(entrant)
            place = 1 + sum(other > merit for other in all_merits)
            if gives_points and entrant.is_person:
                people_beaten = sum(other < merit for other in people_merits)
                people_ahead = sum(other > merit for other in people_merits)
                results[entrant.entry] = Result(place, people_beaten, 1 + people_ahead)
            else:
                results[entrant.entry] = Result(place)
        return results


@dataclass(frozen=True)
class Nets:
    """There are no places or points. A player's result is the chips that they won or lost."""

    gives_places = False

    def results(self, event: State) -> dict[int, Result]:
        return {entrant.entry: Result() for entrant in event.contestants}


def could_count(event: State) -> bool:
    """Says whether enough people have played for the event to give points."""
    return sum(each.is_person and has_played(event, each) for each in event.contestants) > 1


def place_so_far(event: State, entrant: Entrant) -> int:
    """Returns the entrant's place as things stand. Players who enter late can still change it."""
    return 1 + sum(_merit(other) > _merit(entrant) for other in event.contestants)


def has_played(event: State, entrant: Entrant) -> bool:
    """Says whether the entrant has played enough to be ranked with the others.

    This keeps anyone from earning points by only waiting, or giving them away by only leaving.
    """
    if not entrant.is_person or entrant.showed_down or entrant.chosen_hands >= HANDS_TO_HAVE_PLAYED:
        return True
    return entrant.chosen_hands > 0 and place_so_far(event, entrant) == 1


def net_on_show(event: State, seat: Entrant) -> int:
    """Returns a player's net chips, counting a result that is on show but not yet paid out."""
    table = event.table_of(seat)
    hand = table.view(seat.entry) if table else None
    if hand and hand.awards and hand.player is not None:
        return hand.stacks[hand.player] - seat.bought_in
    return seat.net


def _merit(entrant: Entrant) -> tuple[int, ...]:
    """Returns a key that is greater for a better place.

    Players who are still in rank by their chips. Below them, the rest rank by when they went out.
    """
    if entrant.out:
        return 0, *entrant.out
    return 1, entrant.chips
