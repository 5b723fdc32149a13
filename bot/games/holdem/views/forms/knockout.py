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
from bot.poker.language import Sentence, say, say_count
from bot.text import figures
from bot.text.figures import listed, ordinal

_MOST_WINNERS_NAMED = 3
_ENDINGS = {
    Ending.UNFINISHED: Sentence(
        "Nobody played on for 30 minutes, so places go by chips and earn no points."
    ),
    Ending.ABANDONED: Sentence("It was paused for 30 minutes, so places go by chips."),
    Ending.COUNTED: Sentence(
        "Nobody played on, and a manager chose to give places and points by chips."
    ),
    Ending.NO_PEOPLE: Sentence("No person is left in it, so places go by chips."),
    Ending.BY_CHIPS: Sentence("A manager ended it, so places and points go by chips."),
    Ending.RESTORED: Sentence(
        "The bot was restored from a backup, so places go by the chips in that, and earn no points."
    ),
    Ending.BY_MANAGER: Sentence("A manager ended it, so places go by chips and earn no points."),
}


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
            lines.append(_who_has_not_played())
        if any(self._is_past_daily_limit(each) for each in event.contestants):
            lines.append(
                say_count(
                    "The board counts only a player's first {count} game of a day.",
                    "The board counts only a player's first {count} games of a day.",
                    COUNTED_A_DAY,
                )
            )
        return lines

    def how_it_ended(self) -> str | None:
        """Returns why the event ended early, or None if it was played to the end."""
        if self.event.ending in _ENDINGS:
            return _ENDINGS[self.event.ending]()
        return None

    def out_text(self, entrant: Entrant) -> str:
        if entrant.barred:
            return self.WORDS.you_were_removed()
        if entrant.leaving:
            return self.WORDS.you_left()
        place = ordinal(place_so_far(self.event, entrant))
        entrants = len(self.event.contestants)
        sentences = [say("You are out, **{place}** of {entrants}.", place=place, entrants=entrants)]
        if self.event.pause is Pause.ALONE:
            sentences.append(self._reentry_text())
        return " ".join(sentences)

    def pause_text(self, *tables: Table) -> str | None:
        if self.event.pause is Pause.ALONE:
            return self._reentry_text()
        return super().pause_text(*tables)

    def called_off_text(self) -> str:
        if self.event.hands:
            return self.WORDS.was_left(number=self.number, hand=self.event.hands)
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
            return say(
                "It is over. You placed **{place}** of {entrants} · {points}.",
                context="`points` is a label, such as +3 points or played too little",
                place=place,
                entrants=entrants,
                points=points,
            )
        return say(
            "It is over. You placed **{place}** of {entrants}.", place=place, entrants=entrants
        )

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
            return say("**Nobody played enough to win.**")
        if len(winners) == 1:
            return say("**{name} wins!**", name=winners[0])
        if len(winners) <= _MOST_WINNERS_NAMED:
            return say("**{names} share first place!**", names=listed(winners))
        return say_count(
            "**{count} player shares first place.**",
            "**{count} players share first place.**",
            len(winners),
        )

    def _reentry_text(self) -> str:
        """Returns the text for when one player is left, and play waits for a re-entry."""
        ends = markup.countdown(self.event.since + REENTER_WITHIN)
        return say("Whoever was just knocked out may **Re-enter**, or it ends {when}.", when=ends)

    def _final_row(self, entrant: Entrant) -> str:
        parts = [f"**{ordinal(self._place(entrant))}** {self.names[entrant.entry]}"]
        if entrant.out and entrant.leaving:
            if entrant.barred:
                parts.append(say("removed", context="beside a player whom a manager removed"))
            else:
                parts.append(say("left", context="beside a player who left before the end"))
        elif self.event.ending is not Ending.WON and entrant.chips:
            parts.append(say_count("{count:,} chip", "{count:,} chips", entrant.chips))
        if points := self._points_text(entrant):
            parts.append(points)
        return " · ".join(parts)

    def _points_text(self, entrant: Entrant) -> str | None:
        if not has_played(self.event, entrant):
            return say("played too little", context="beside a player in the results")
        points = self.points_earned(entrant)
        if points is None:
            return None
        if points == 0:
            return say("no points")
        return say_count("+{count:,} point", "+{count:,} points", points)

    def _is_past_daily_limit(self, entrant: Entrant) -> bool:
        """Returns whether the entrant would have scored, but for the limit on games in a day."""
        points = self.snapshot.points.get(entrant.entry)
        if points is None or points.on_board is not None:
            return False
        return bool(self._results[entrant.entry].place_among_people)


def starting_chips(chips: int) -> str:
    return say_count(
        "Everyone gets {count:,} chip, and the last with any wins.",
        "Everyone gets {count:,} chips, and the last with any wins.",
        chips,
    )


def _who_has_not_played() -> str:
    return say_count(
        "Whoever chose a move in fewer than {count} hand, with no all-in showdown, has not played"
        " enough: they come last, get no points, and give none for their place.",
        "Whoever chose a move in fewer than {count} hands, with no all-in showdown, has not "
        "played enough: they come last, get no points, and give none for their place.",
        HANDS_TO_HAVE_PLAYED,
    )


def _chips(entrant: Entrant) -> str:
    if entrant.out:
        return say("out", context="beside a player who has no chips left")
    return figures.number(entrant.chips)
