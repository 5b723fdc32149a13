"""Places and points, for a game and a tournament alike."""

from abc import ABC
from functools import cached_property

from bot.chat import markup
from bot.games.holdem.views.forms.form_view import FormView
from bot.poker.holdem.entrant import Entrant
from bot.poker.holdem.event.knockout import REENTER_WITHIN
from bot.poker.holdem.event.scoring import (
    COUNTED_A_DAY,
    HANDS_TO_HAVE_PLAYED,
    has_played,
    place_so_far,
)
from bot.poker.holdem.event.stages import Ending, EventStage, Pause, Result
from bot.poker.holdem.table import Table
from bot.text.english import count, listed, ordinal

_MOST_WINNERS_NAMED = 3
_ENDINGS = {
    Ending.UNFINISHED: "Nobody played on for 30 minutes, so places go by chips and earn no league "
    "points.",
    Ending.ABANDONED: "It was paused for 30 minutes, so places go by chips.",
    Ending.COUNTED: "Nobody played on, and a manager chose to give places and points by chips.",
    Ending.NO_PEOPLE: "No person is left in it, so places go by chips.",
    Ending.BY_CHIPS: "A manager ended it, so places and points go by chips.",
    Ending.RESTORED: "The bot was restored from a backup, so places go by the chips in that, and "
    "earn no league points.",
    Ending.BY_MANAGER: "A manager ended it, so places go by chips and earn no league points.",
}
_HAS_NOT_PLAYED = (
    f"Whoever chose a move in fewer than {HANDS_TO_HAVE_PLAYED} hands, with no all-in showdown, "
    "has not played enough: they come last, and neither get nor give points."
)


class KnockoutView(FormView, ABC):
    LEAVE_QUESTION = "Leave for good? Your chips go with you, and you cannot join again."
    END_QUESTION = "End it for everyone? Places go by chips, and nobody earns league points."
    IF_NOBODY_PLAYS_ON = "Otherwise it ends {when}, with no points."

    def rows(self) -> list[str]:
        event = self.event
        if event.is_before_start:
            return [self.names[entrant.entry] for entrant in event.waiting]
        if event.stage is EventStage.OVER:
            by_place = sorted(event.contestants, key=lambda each: self._place(each))
            return [self._final_row(entrant) for entrant in by_place]
        places = {each.entry: place_so_far(event, each) for each in event.contestants}
        return [
            f"**{ordinal(place)}** {self.names[entry]} · {_chips(event.entrants[entry])}"
            for entry, place in sorted(places.items(), key=lambda each: each[1])
        ]

    def outcome(self) -> list[str]:
        event = self.event
        first = (each for each in event.contestants if self._place(each) == 1)
        winners = [self.names[each.entry] for each in first if has_played(event, each)]
        if len(winners) > _MOST_WINNERS_NAMED:
            lines = [f"**{len(winners)} players share first place.**"]
        elif winners:
            lines = [f"**{listed(winners)} {'share first place' if winners[1:] else 'wins'}!**"]
        else:
            lines = ["**Nobody played enough to win.**"]
        if how_it_ended := self.how_it_ended():
            lines.append(how_it_ended)
        if not all(has_played(event, each) for each in event.contestants):
            lines.append(_HAS_NOT_PLAYED)
        if any(map(self._is_past_the_cap, event.contestants)):
            lines.append(f"The board counts only a player's first {COUNTED_A_DAY} games of a day.")
        return lines

    def how_it_ended(self) -> str | None:
        return _ENDINGS.get(self.event.ending) if self.event.ending else None

    def out_text(self, entrant: Entrant) -> str:
        if entrant.barred:
            return f"A manager removed you from this {self.NOUN}."
        if entrant.leaving:
            return f"You have left this {self.NOUN}."
        place, entrants = place_so_far(self.event, entrant), len(self.event.contestants)
        out = f"You are out, **{ordinal(place)}** of {entrants}."
        return f"{out} {self.paused()}" if self.event.pause is Pause.ALONE else out

    def paused(self, *tables: Table) -> str | None:
        if self.event.pause is not Pause.ALONE:
            return super().paused(*tables)
        ends = markup.countdown(self.event.since + REENTER_WITHIN)
        return f"Whoever was just knocked out may **Re-enter**, or it ends {ends}."

    def called_off_text(self) -> str:
        if self.event.hands:
            return f"{self.title} was left in hand {self.event.hands}, so it has no results."
        return super().called_off_text()

    @property
    def has_results(self) -> bool:
        """Not where someone only looked in on the computers."""
        people = [each for each in self.event.contestants if each.is_person]
        only_looked = len(people) == 1 and people[0].leaving and not has_played(self.event, *people)
        return super().has_results and not only_looked

    def verdict(self, entrant: Entrant) -> str:
        place = f"**{ordinal(self._place(entrant))}** of {len(self.event.contestants)}"
        return " · ".join([f"It is over. You placed {place}", *self._points(entrant)]) + "."

    def earned(self, entrant: Entrant) -> int | None:
        points = self.snapshot.points.get(entrant.entry)
        return points.on_board if points else None

    @cached_property
    def _results(self) -> dict[int, Result]:
        return self.event.results()

    def _place(self, entrant: Entrant) -> int:
        return self._results[entrant.entry].place or 0

    def _final_row(self, entrant: Entrant) -> str:
        parts = [f"**{ordinal(self._place(entrant))}** {self.names[entrant.entry]}"]
        if entrant.out and entrant.leaving:
            parts.append("removed" if entrant.barred else "left")
        elif self.event.ending is not Ending.WON and entrant.chips:
            parts.append(count(entrant.chips, "chip"))
        return " · ".join(parts + self._points(entrant))

    def _points(self, entrant: Entrant) -> list[str]:
        if not has_played(self.event, entrant):
            return ["played too little"]
        if (earned := self.earned(entrant)) is None:
            return []
        return [f"+{count(earned, 'point')}" if earned else "no points"]

    def _is_past_the_cap(self, entrant: Entrant) -> bool:
        points = self.snapshot.points.get(entrant.entry)
        return bool(
            points and points.on_board is None and self._results[entrant.entry].place_among_people
        )


def _chips(entrant: Entrant) -> str:
    return "out" if entrant.out else f"{entrant.chips:,}"
