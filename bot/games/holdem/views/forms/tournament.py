"""Words a tournament, which has a check-in, timed levels and perhaps several tables."""

import math
from dataclasses import replace
from typing import NamedTuple

import discord
from discord import ButtonStyle

from bot.chat import markup
from bot.chat.live.scene import MENTIONS, Ping
from bot.chat.reply import Button, Reply
from bot.games.holdem.store.hooks import FinalDetails, TournamentDetails
from bot.games.holdem.views import controls
from bot.games.holdem.views.forms.form_view import first_page
from bot.games.holdem.views.forms.knockout import KnockoutView
from bot.games.holdem.views.forms.words import TOURNAMENT_WORDS
from bot.poker.holdem.entrant import Entrant, News
from bot.poker.holdem.event import late_entry
from bot.poker.holdem.event.dealing import end_event
from bot.poker.holdem.event.knockout import HAND_FOR_HAND, may_reenter
from bot.poker.holdem.event.lobbies import CHECK_IN
from bot.poker.holdem.event.scoring import HANDS_TO_HAVE_PLAYED, could_count, has_played
from bot.poker.holdem.event.stages import Ending, EventStage
from bot.poker.holdem.event.structures import (
    next_break_at,
    next_level_at,
    seconds_a_level,
    seconds_of_play,
)
from bot.poker.holdem.seating import SEATS
from bot.poker.holdem.table import Table
from bot.poker.language import Sentence, say, say_count
from bot.text import story
from bot.text.english import count
from bot.text.figures import listed, ordinal

_LEADERS_IN_OVERVIEW = 10
_MOST_NAMES_IN_A_WARNING = 8
# The schedule lists this many levels beyond the time at which the tournament should end.
_EXTRA_LEVELS_LISTED = 3


class _CalledOff(NamedTuple):
    """A tournament that a host was to start by hand has no start time to name."""

    with_start_time: str
    without_start_time: str


_CALLED_OFF = _CalledOff(
    "The tournament of {when} was called off.", "The tournament was called off."
)
_CALLED_OFF_BY_ENDING: dict[Ending | None, _CalledOff] = {
    Ending.ELSEWHERE: _CalledOff(
        "The tournament of {when} has moved to another channel, with its entries.",
        "The tournament has moved to another channel, with its entries.",
    ),
    Ending.LEAGUE_STOPPED: _CalledOff(
        "The tournament of {when} was called off: its league has stopped.",
        "The tournament was called off: its league has stopped.",
    ),
    Ending.TOO_FEW: _CalledOff(
        "The tournament of {when} was called off: fewer than two checked in.",
        "The tournament was called off: fewer than two checked in.",
    ),
    Ending.MISSED: _CalledOff(
        "The tournament of {when} was called off: the bot was not running at its start.",
        "The tournament was called off: the bot was not running at its start.",
    ),
    Ending.TOO_EARLY: _CalledOff(
        "The tournament of {when} was called off for now: the bot's clock was wrong, and an "
        "earlier night comes first.",
        "The tournament was called off for now: the bot's clock was wrong, and an earlier night "
        "comes first.",
    ),
}


class TournamentView(KnockoutView):
    WORDS = TOURNAMENT_WORDS
    END_QUESTION = Sentence("End it for everyone? Choose whether the places count.")

    def lobby(self) -> Reply:
        is_scheduled = self.event.check_in.starts_at is not None
        join = self.join_button()
        if is_scheduled and self.event.stage is EventStage.CHECK_IN:
            join = replace(join, label="Check in")
        first_row = [join, controls.LEAVE.button("Withdraw", self.number), self.more_button]
        second_row = self.common_menu_buttons()
        if not is_scheduled:
            start = controls.START.button("Start", self.number, style=ButtonStyle.primary)
            second_row.insert(0, start)
        buttons = [*first_row, *(replace(button, row=1) for button in second_row)]
        return Reply(self._announcement(), controls=buttons)

    def no_seat_reply(self) -> Reply:
        if not self.event.is_before_start:
            return super().no_seat_reply()
        reason = self.event.form.entry.why_not(self.event, None)
        return Reply(self._announcement(), reason or "You have not entered.")

    def waiting_reply(self, entrant: Entrant) -> Reply:
        buttons = [self.more_button]
        if self.event.is_ready(entrant):
            return Reply(text=self._checked_in_text(), controls=buttons)
        if self.event.stage is EventStage.CHECK_IN:
            text = "You have entered, and must check in to be dealt in."
            buttons.append(self.join_button(entrant))
        else:
            text = "You have entered. You get a ping when it is time to check in."
        return Reply(self._announcement(), text, controls=buttons)

    def blinds_footer(self, table: Table, blinds: str) -> str:
        if self.is_final_table:
            return f"Blinds {blinds} · Final table"
        return f"Blinds {blinds} · Table {table.number}"

    def standing(self, seat: Entrant, stack: int) -> list[str]:
        table = self.event.table_of(seat)
        assert table
        lines = [self._place_line(table, seat, stack)]
        lines += self._next_level_or_break()
        if seat.news is News.MOVED:
            if self.is_final_table:
                lines.append("**You have moved to the final table.**")
            else:
                lines.append(f"**You have moved to table {table.number}.**")
        return lines

    def watching_text(self, table: Table) -> str:
        if self.is_final_table:
            return "You are watching the final table."
        return super().watching_text(table)

    def out_text(self, entrant: Entrant) -> str:
        is_open = late_entry.is_open(self.event)
        if entrant.missed_start:
            sentences = ["You did not check in, so the tournament started without you."]
            if reason := self.event.form.entry.why_not(self.event, entrant):
                sentences.append(reason)
            else:
                sentences += ["Press **Enter late** to come in.", *self._when_entry_closes()]
        else:
            sentences = [super().out_text(entrant)]
            if may_reenter(self.event, entrant) and not entrant.barred:
                sentences += self._when_entry_closes() if is_open else ["Re-entry has closed."]
        return " ".join(sentences)

    def why_idle(self, table: Table) -> str:
        if self.event.pause or len(self.snapshot.field.tables) == 1:
            return super().why_idle(table)
        if self._is_hand_for_hand:
            return "Hand for hand: waiting for the other table."
        return "Waiting for players from another table."

    def common_menu_buttons(self) -> list[Button]:
        return [controls.LEVELS.button("Levels", self.number)]

    def levels(self) -> list[str]:
        event = self.event
        level_seconds = seconds_a_level(event)
        minutes, seconds = divmod(level_seconds, 60)
        lines = [f"Each lasts {minutes}:{seconds:02} minutes of play."]
        if event.is_before_start:
            lines.append("That is set at the start, from how many play.")
        planned_levels = max(event.level + 1, seconds_of_play(event.terms.pace) // level_seconds)
        for level in range(event.level, planned_levels + _EXTRA_LEVELS_LISTED):
            stakes = story.stakes(event.stakes_at(level))
            if level == event.level and event.hands:
                lines.append(f"**{level + 1}.** {stakes} · now")
            else:
                lines.append(f"**{level + 1}.** {stakes}")
        return lines

    def pings(self, entrant: Entrant) -> list[Ping]:
        if entrant.missed_start:
            return self._late_entry_pings(entrant)
        starts_at = self.event.check_in.starts_at
        must_check_in = self.event.stage is EventStage.CHECK_IN and not self.event.is_ready(entrant)
        if not (starts_at and must_check_in):
            return []
        text = say(
            "{mentions}, check in now: the tournament starts {countdown}.",
            mentions=MENTIONS,
            countdown=markup.countdown(starts_at),
        )
        return [Ping(f"check in {starts_at} {entrant.entry}", text, self.join_button(entrant))]

    def public_buttons(self) -> list[Button]:
        return [self.my_seat_button, controls.WATCH.button("Watch", self.number), self.more_button]

    def manager_buttons(self) -> list[Button]:
        manage = controls.MANAGE_TOURNAMENT.button("Manage…", self.number)
        if self.event.is_before_start:
            return [manage]
        return [*super().manager_buttons(), manage]

    def end_warnings(self, now: float, night: TournamentDetails | None) -> list[str]:
        ended = end_event(self.event, Ending.BY_CHIPS, now)
        names = [
            self.names[entrant.entry]
            for entrant in ended.contestants
            if not has_played(ended, entrant)
        ]
        if len(names) > _MOST_NAMES_IN_A_WARNING:
            others = count(len(names) - _MOST_NAMES_IN_A_WARNING, "other")
            names = [*names[:_MOST_NAMES_IN_A_WARNING], others]
        lines = []
        if names:
            lines.append(
                f"So far, {listed(names)} would come last whatever their chips, for playing too "
                f"little. Enough is {HANDS_TO_HAVE_PLAYED} hands with a move, or an all-in "
                "showdown."
            )
        has_anyone_played = any(has_played(ended, entrant) for entrant in ended.contestants)
        if night and night.final and not has_anyone_played:
            lines.append("**The final would have no winner**: nobody has played enough.")
        elif night and night.final:
            lines.append("A final gives no points. **Do not count it** leaves it with no winner.")
        elif night and night.is_friendly:
            lines.append("It is a friendly, so it gives no season points either way.")
        elif not could_count(ended):
            lines.append("**Nobody would score**: fewer than two people have played enough.")
        elif names:
            lines.append("The others would be placed by chips, and would score.")
        else:
            lines.append("Everyone has played enough, so places and points would go by chips.")
        return lines

    def end_buttons(self) -> list[Button]:
        by_chips = controls.SCORE_BY_CHIPS.button("Score by chips", self.number)
        return [by_chips, controls.END.button("Do not count it", self.number, True)]

    def outcome(self) -> list[str]:
        lines = super().outcome()
        if final := self._final:
            season = markup.as_typed(final.season_name)
            lines.append(f"This was the final of **{season}**, which gives no season points.")
        elif self.snapshot.night and self.snapshot.night.is_friendly:
            lines.append("A friendly: it does not count for the season.")
        return lines

    def how_it_ended(self) -> str | None:
        if self.event.ending is Ending.BY_CHIPS and not self._gives_season_points:
            return "A manager ended it, so places go by chips."
        if self.event.ending is not Ending.UNFINISHED:
            return super().how_it_ended()
        if self._final:
            return "Nobody played on, so the season names no winner. A manager can hold it again."
        if not could_count(self.event):
            return "Nobody played on, so places go by chips and earn no points."
        return (
            "Nobody played on, so places go by chips. They earn points only if a manager makes "
            "it count, under **Manage** in `/season`."
        )

    def points_earned(self, entrant: Entrant) -> int | None:
        points = self.snapshot.points.get(entrant.entry)
        return points.in_season if points else None

    def overview(self) -> discord.Embed | None:
        event = self.event
        tables, stacks = self.snapshot.field
        if len(tables) == 1:
            return None
        lines = []
        if pause := self.pause_text(*event.tables):
            lines.append(pause)
        lines += [
            *self.notice(of_other_tables=True),
            f"**{len(stacks)}** of {len(event.contestants)} left, at {len(tables)} tables.",
            " · ".join([f"Blinds {story.stakes(event.stakes)}", *self._next_level_or_break()]),
        ]
        if self._is_hand_for_hand:
            lines.append("**Hand for hand:** the tables deal together.")
        if late_entry.is_open(event):
            lines.append(" ".join(["**More…** still lets you enter.", *self._when_entry_closes()]))
        leaders = self.rows()[:_LEADERS_IN_OVERVIEW]
        embed = markup.embed("Tournament standings", *lines, "", *leaders)
        return embed.set_footer(text=self.footer)

    def called_off_text(self) -> str:
        if self.event.hands:
            return super().called_off_text()
        sentences = _CALLED_OFF_BY_ENDING.get(self.event.ending, _CALLED_OFF)
        if starts_at := self.event.check_in.starts_at:
            return sentences.with_start_time.format(when=f"<t:{starts_at}:f>")
        return sentences.without_start_time

    def join_button(self, entrant: Entrant | None = None) -> Button:
        if entrant is None:
            label = "Enter"
        elif entrant.missed_start:
            label = "Enter late"
        elif entrant.out:
            label = "Re-enter"
        else:
            label = "Check in"
        return replace(super().join_button(), label=label)

    def result_buttons(self) -> list[Button]:
        season = controls.SEASON.button("Season", style=ButtonStyle.primary)
        return [season, controls.REVIEW.button("Review", self.number)]

    def leaderboard_buttons(self) -> list[Button]:
        """Returns no button, because the results of a tournament lead to the season instead."""
        return []

    @property
    def is_before_check_in(self) -> bool:
        return self.event.stage is not EventStage.CHECK_IN and not self.event.hands

    @property
    def table_title(self) -> str:
        return f"{self.title} · Final table" if self.is_final_table else self.title

    @property
    def _final(self) -> FinalDetails | None:
        """Returns the details of a season's final. They are not known during play."""
        return self.snapshot.night.final if self.snapshot.night else None

    @property
    def _gives_season_points(self) -> bool:
        night = self.snapshot.night
        return could_count(self.event) and not (night and night.is_friendly)

    @property
    def is_final_table(self) -> bool:
        return len(self.snapshot.field.tables) == 1 and len(self.event.contestants) > SEATS

    @property
    def _is_hand_for_hand(self) -> bool:
        players_left = len(self.snapshot.field.stacks)
        return self.event.form.rules.has_hand_for_hand and players_left in HAND_FOR_HAND

    def _place_line(self, table: Table, seat: Entrant, stack: int) -> str:
        """Ranks the player by their chips before the hand, or after it once its result is shown."""
        stacks = list(self.snapshot.field.stacks)
        chips = seat.chips
        hand = table.view(seat.entry)
        if hand and hand.awards:
            chips = stack
            stacks_after = dict(zip(hand.entries, hand.stacks, strict=True))
            for each in table.seats:
                stacks.remove(each.chips)
                stacks.append(stacks_after.get(each.entry, each.chips))
        stacks = [each for each in stacks if each]
        left = len(stacks)
        average = sum(stacks) // left
        if not chips:
            return f"You are out · {left} left"
        if not stack:
            return f"You are all in · {left} left · Average {average:,}"
        rank = 1 + sum(other > chips for other in stacks)
        return f"{ordinal(rank)} of {left} left · Average {average:,}"

    def _when_entry_closes(self) -> list[str]:
        """Returns a sentence with a countdown, or no sentence while the clock is stopped."""
        closes_at = late_entry.closes_at(self.event)
        if math.isinf(closes_at):
            return []
        return [f"Entry closes {markup.countdown(round(closes_at))}."]

    def _late_entry_pings(self, entrant: Entrant) -> list[Ping]:
        """Returns the ping for someone who did not check in, for as long as they may come in."""
        if self.event.form.entry.why_not(self.event, entrant):
            return []
        text = say_count(
            "{mentions}, the tournament has started without you, as you did not check in. Press "
            "**Enter late** in its first {count} minute of play to come in.",
            "{mentions}, the tournament has started without you, as you did not check in. Press "
            "**Enter late** in its first {count} minutes of play to come in.",
            late_entry.minutes(self.event),
            mentions=MENTIONS,
        )
        return [Ping(f"enter late {entrant.entry}", text, self.join_button(entrant))]

    def _checked_in_text(self) -> str:
        if self.event.check_in.is_late:
            return "You are checked in. Your cards come here when a second player checks in."
        if starts_at := self.event.check_in.starts_at:
            return f"You are checked in. Your cards come here {markup.countdown(starts_at)}."
        return "You are checked in. Your cards come here when the host starts it."

    def _next_level_or_break(self) -> list[str]:
        """Returns a line about whichever comes first, or no line while the clock is stopped."""
        level_at = next_level_at(self.event)
        break_at = next_break_at(self.event)
        if math.isinf(level_at):
            return []
        # The times are rounded, or a change in the last digit of a float could edit every seat.
        if round(break_at) <= round(level_at):
            return [f"Break {markup.countdown(round(break_at))}"]
        next_blinds = story.stakes(self.event.stakes_at(self.event.level + 1))
        return [f"Next {next_blinds}, {markup.countdown(round(level_at))}"]

    def _announcement(self) -> discord.Embed:
        """Returns the post that says when the tournament is, who has entered, and its rules."""
        night = self.snapshot.night
        assert night, "The snapshot of a tournament has its night until play begins."
        when_lines = [*self._start_lines(), self._end_line()]
        if night.how_it_repeats:
            when_lines.append(night.how_it_repeats)
        return markup.embed(
            markup.as_typed(night.name),
            *when_lines,
            self._entered_line(),
            "",
            self._rules_paragraph(night.is_friendly),
            self.who_sees_cards,
        ).set_footer(text=self.footer)

    def _start_lines(self) -> list[str]:
        starts_at = self.event.check_in.starts_at
        closes = markup.countdown(self.event.deadline)
        if starts_at is None:
            return [f"A host starts it, or it closes {closes}."]
        if self.event.check_in.is_late:
            return [f"It waits for a second player to check in, or is called off {closes}."]
        start = f"**Starts <t:{starts_at}:F>**, {markup.countdown(starts_at)}."
        if self.event.stage is EventStage.CHECK_IN:
            return [start, "**Check-in is open.** Only those with a ✓ are dealt in."]
        return [start, f"Check-in opens {CHECK_IN // 60} minutes before."]

    def _end_line(self) -> str:
        hours = self.event.terms.pace.hours
        if starts_at := self.event.check_in.starts_at:
            return f"It should end at about <t:{starts_at + hours * 3600}:t>."
        return f"It should last about {count(hours, 'hour')}."

    def _entered_line(self) -> str:
        names = []
        for entrant in self.event.waiting:
            name = self.names[entrant.entry]
            is_checked_in = entrant.is_person and self.event.is_ready(entrant)
            names.append(f"{name} ✓" if is_checked_in else name)
        entered = ", ".join(first_page(names)) if names else "nobody yet"
        if self._final:
            # The usual limit would suggest that there is room for those who did not qualify.
            return f"**Entered, {len(names)}:** {entered}"
        return f"**Entered, {len(names)} of {self.event.form.most_entrants}:** {entered}"

    def _rules_paragraph(self, is_friendly: bool) -> str:
        terms = self.event.terms
        time_bank = self.event.form.rules.time_bank_seconds
        sentences = [
            f"It is {self.event.variant.in_words}.",
            *self.variant_rules,
            f"Everyone gets {terms.chips:,} chips, and the last with any wins.",
            f"A turn lasts {terms.clock} seconds, with a time bank of {time_bank}.",
            self._late_entry_sentence(),
        ]
        if final := self._final:
            season = markup.as_typed(final.season_name)
            sentences.append(
                f"Only the top {final.last_rank} of **{season}** can enter, with any ties. "
                "It gives no points, and `/season` names its winner."
            )
        elif is_friendly:
            sentences.append("It is a friendly, so it does not count for `/season`.")
        elif self.event.computers:
            sentences.append(
                "Computers get no points, so it counts for `/season` only if two or more people "
                "play."
            )
        else:
            sentences.append("It counts for `/season` if two or more people play.")
        return " ".join(sentences)

    def _late_entry_sentence(self) -> str:
        reentries = self.event.terms.reentries
        if reentries == 0:
            sentence = "Entry stays open for {minutes} minutes of play, with no re-entries."
        elif reentries == 1:
            sentence = "Entry stays open for {minutes} minutes of play, with 1 re-entry each."
        else:
            sentence = (
                "Entry stays open for {minutes} minutes of play, with {reentries} re-entries each."
            )
        return sentence.format(minutes=late_entry.minutes(self.event), reentries=reentries)
