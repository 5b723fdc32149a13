"""Words the places and points of the forms that knock players out: games and tournaments."""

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
from bot.poker.language import Sentence
from bot.text.english import count
from bot.text.figures import listed, ordinal

_MOST_WINNERS_NAMED = 3
_ENDINGS = {
    Ending.UNFINISHED: "Nobody played on for 30 minutes, so places go by chips and earn no points.",
    Ending.ABANDONED: "It was paused for 30 minutes, so places go by chips.",
    Ending.COUNTED: "Nobody played on, and a manager chose to give places and points by chips.",
    Ending.NO_PEOPLE: "No person is left in it, so places go by chips.",
    Ending.BY_CHIPS: "A manager ended it, so places and points go by chips.",
    Ending.RESTORED: "The bot was restored from a backup, so places go by the chips in that, and "
    "earn no points.",
    Ending.BY_MANAGER: "A manager ended it, so places go by chips and earn no points.",
}
_HAS_NOT_PLAYED = (
    f"Whoever chose a move in fewer than {HANDS_TO_HAVE_PLAYED} hands, with no all-in showdown, "
    "has not played enough: they come last, get no points, and give none for their place."
)


class KnockoutView(FormView, ABC):
    LEAVE_QUESTION = Sentence("Leave for good? Your chips go with you, and you cannot join again.")
    END_QUESTION = Sentence("End it for everyone? Places go by chips, and nobody earns points.")
    IF_NOBODY_PLAYS_ON = Sentence("Otherwise it ends {when}, with no points.")

    def rows(self) -> list[str]:
        event = self.event
        if event.is_before_start:
            return [self.names[entrant.entry] for entrant in event.waiting]
        if event.stage is EventStage.OVER:
            by_place = sorted(event.contestants, key=self._place)
            return [self._final_row(entrant) for entrant in by_place]
        places = {each.entry: place_so_far(event, each) for each in event.contestants}
        return [
            f"**{ordinal(places[entry])}** {self.names[entry]} · {_chips(event.entrants[entry])}"
            for entry in sorted(places, key=lambda entry: places[entry])
        ]

    def outcome(self) -> list[str]:
        event = self.event
        lines = [self._winner_line()]
        if how_it_ended := self.how_it_ended():
            lines.append(how_it_ended)
        if not all(has_played(event, each) for each in event.contestants):
            lines.append(_HAS_NOT_PLAYED)
        if any(self._is_past_daily_limit(each) for each in event.contestants):
            lines.append(f"The board counts only a player's first {COUNTED_A_DAY} games of a day.")
        return lines

    def how_it_ended(self) -> str | None:
        """Returns why the event ended early, or None if it was played to the end."""
        return _ENDINGS.get(self.event.ending) if self.event.ending else None

    def out_text(self, entrant: Entrant) -> str:
        if entrant.barred:
            return self.WORDS.you_were_removed()
        if entrant.leaving:
            return self.WORDS.you_left()
        place = ordinal(place_so_far(self.event, entrant))
        sentences = [f"You are out, **{place}** of {len(self.event.contestants)}."]
        if self.event.pause is Pause.ALONE:
            sentences.append(self._reentry_text())
        return " ".join(sentences)

    def pause_text(self, *tables: Table) -> str | None:
        if self.event.pause is Pause.ALONE:
            return self._reentry_text()
        return super().pause_text(*tables)

    def called_off_text(self) -> str:
        if self.event.hands:
            return f"{self.title} was left in hand {self.event.hands}, so it has no results."
        return super().called_off_text()

    @property
    def has_results(self) -> bool:
        """Returns False for a game whose only person left it without really playing."""
        people = [each for each in self.event.contestants if each.is_person]
        if len(people) == 1 and people[0].leaving and not has_played(self.event, people[0]):
            return False
        return super().has_results

    def verdict(self, entrant: Entrant) -> str:
        place = ordinal(self._place(entrant))
        entrants = len(self.event.contestants)
        if points := self._points_text(entrant):
            return f"It is over. You placed **{place}** of {entrants} · {points}."
        return f"It is over. You placed **{place}** of {entrants}."

    def points_earned(self, entrant: Entrant) -> int | None:
        """Returns the points to show for an entrant, or None if the event did not count."""
        points = self.snapshot.points.get(entrant.entry)
        return points.on_board if points else None

    @cached_property
    def _results(self) -> dict[int, Result]:
        return self.event.results()

    def _place(self, entrant: Entrant) -> int:
        return self._results[entrant.entry].place or 0

    def _winner_line(self) -> str:
        winners = [
            self.names[entrant.entry]
            for entrant in self.event.contestants
            if self._place(entrant) == 1 and has_played(self.event, entrant)
        ]
        if not winners:
            return "**Nobody played enough to win.**"
        if len(winners) == 1:
            return f"**{winners[0]} wins!**"
        if len(winners) <= _MOST_WINNERS_NAMED:
            return f"**{listed(winners)} share first place!**"
        return f"**{len(winners)} players share first place.**"

    def _reentry_text(self) -> str:
        """Returns the text for when one player is left, and play waits for a re-entry."""
        ends = markup.countdown(self.event.since + REENTER_WITHIN)
        return f"Whoever was just knocked out may **Re-enter**, or it ends {ends}."

    def _final_row(self, entrant: Entrant) -> str:
        parts = [f"**{ordinal(self._place(entrant))}** {self.names[entrant.entry]}"]
        if entrant.out and entrant.leaving:
            parts.append("removed" if entrant.barred else "left")
        elif self.event.ending is not Ending.WON and entrant.chips:
            parts.append(count(entrant.chips, "chip"))
        if points := self._points_text(entrant):
            parts.append(points)
        return " · ".join(parts)

    def _points_text(self, entrant: Entrant) -> str | None:
        if not has_played(self.event, entrant):
            return "played too little"
        points = self.points_earned(entrant)
        if points is None:
            return None
        return f"+{count(points, 'point')}" if points else "no points"

    def _is_past_daily_limit(self, entrant: Entrant) -> bool:
        """Returns whether the entrant would have scored, but for the limit on games in a day."""
        points = self.snapshot.points.get(entrant.entry)
        if points is None or points.on_board is not None:
            return False
        return bool(self._results[entrant.entry].place_among_people)


def _chips(entrant: Entrant) -> str:
    return "out" if entrant.out else f"{entrant.chips:,}"
