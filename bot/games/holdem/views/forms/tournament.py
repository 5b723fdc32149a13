"""Words a tournament, which has a check-in, timed levels and perhaps several tables."""

import math
from dataclasses import replace

import discord
from discord import ButtonStyle

from bot.chat import markup
from bot.chat.live.scene import MENTIONS, Ping
from bot.chat.reply import Button, Reply
from bot.games.holdem.store.hooks import FinalDetails, TournamentDetails
from bot.games.holdem.views import controls
from bot.games.holdem.views.forms import tournament_endings
from bot.games.holdem.views.forms.announcement import announcement
from bot.games.holdem.views.forms.form_view import blinds_label
from bot.games.holdem.views.forms.knockout import KnockoutView
from bot.games.holdem.views.forms.words import TOURNAMENT_WORDS
from bot.poker.holdem.entrant import Entrant, News
from bot.poker.holdem.event import late_entry
from bot.poker.holdem.event.knockout import HAND_FOR_HAND, may_reenter
from bot.poker.holdem.event.scoring import could_count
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
from bot.text.figures import ordinal

_LEADERS_IN_OVERVIEW = 10
# The schedule lists this many levels beyond the time at which the tournament should end.
_EXTRA_LEVELS_LISTED = 3
_FINAL_TABLE = Sentence("Final table", context="the last table of a tournament")


class TournamentView(KnockoutView):
    WORDS = TOURNAMENT_WORDS
    END_QUESTION = Sentence("End it for everyone? Choose whether the places count.")

    def lobby(self) -> Reply:
        is_scheduled = self.event.check_in.starts_at is not None
        join = self.join_button()
        if is_scheduled and self.event.stage is EventStage.CHECK_IN:
            join = replace(
                join, label=say("Check in", context="button that confirms you are here to play")
            )
        first_row = [
            join,
            controls.LEAVE.button(
                say("Withdraw", context="button that takes back an entry"), self.number
            ),
            self.more_button,
        ]
        second_row = self.common_menu_buttons()
        if not is_scheduled:
            second_row.insert(0, self.start_button)
        buttons = [*first_row, *(replace(button, row=1) for button in second_row)]
        return Reply(announcement(self), controls=buttons)

    def no_seat_reply(self) -> Reply:
        if not self.event.is_before_start:
            return super().no_seat_reply()
        reason = self.event.form.entry.why_not(self.event, None)
        return Reply(announcement(self), reason or say("You have not entered."))

    def waiting_reply(self, entrant: Entrant) -> Reply:
        buttons = [self.more_button]
        if self.event.is_ready(entrant):
            return Reply(text=self._checked_in_text(), controls=buttons)
        if self.event.stage is EventStage.CHECK_IN:
            text = say("You have entered, and must check in to be dealt in.")
            buttons.append(self.join_button(entrant))
        else:
            text = say("You have entered. You get a ping when it is time to check in.")
        return Reply(announcement(self), text, controls=buttons)

    def blinds_footer(self, table: Table, blinds: str) -> str:
        if self.is_final_table:
            where = _FINAL_TABLE()
        else:
            where = say(
                "Table {number}", context="one of a tournament's tables", number=table.number
            )
        return f"{blinds_label(blinds)} · {where}"

    def standing(self, seat: Entrant, stack: int) -> list[str]:
        table = self.event.table_of(seat)
        assert table
        lines = [self._place_line(table, seat, stack)]
        lines += self._next_level_or_break()
        if seat.news is News.MOVED:
            if self.is_final_table:
                lines.append(say("**You have moved to the final table.**"))
            else:
                lines.append(say("**You have moved to table {table}.**", table=table.number))
        return lines

    def watching_text(self, table: Table) -> str:
        if self.is_final_table:
            return say("You are watching the final table.")
        return super().watching_text(table)

    def out_text(self, entrant: Entrant) -> str:
        is_open = late_entry.is_open(self.event)
        if entrant.missed_start:
            sentences = [say("You did not check in, so the tournament started without you.")]
            if reason := self.event.form.entry.why_not(self.event, entrant):
                sentences.append(reason)
            else:
                sentences += [say("Press **Enter late** to come in."), *self._when_entry_closes()]
        else:
            sentences = [super().out_text(entrant)]
            if may_reenter(self.event, entrant) and not entrant.barred:
                sentences += self._when_entry_closes() if is_open else [say("Re-entry has closed.")]
        return " ".join(sentences)

    def why_idle(self, table: Table) -> str:
        if self.event.pause or len(self.snapshot.field.tables) == 1:
            return super().why_idle(table)
        if self._is_hand_for_hand:
            return say("Hand for hand: waiting for the other table.")
        return say("Waiting for players from another table.")

    def common_menu_buttons(self) -> list[Button]:
        return [
            controls.LEVELS.button(
                say("Levels", context="button that lists the levels of blinds"), self.number
            )
        ]

    def levels(self) -> list[str]:
        event = self.event
        level_seconds = seconds_a_level(event)
        minutes, seconds = divmod(level_seconds, 60)
        lines = [
            say(
                "Each lasts {length} minutes of play.",
                context="each level of blinds, with a length such as 7:30",
                length=f"{minutes}:{seconds:02}",
            )
        ]
        if event.is_before_start:
            lines.append(say("That is set at the start, from how many play."))
        planned_levels = max(event.level + 1, seconds_of_play(event.terms.pace) // level_seconds)
        for level in range(event.level, planned_levels + _EXTRA_LEVELS_LISTED):
            stakes = story.stakes(event.stakes_at(level))
            if level == event.level and event.hands:
                now = say("now", context="beside the level of blinds that is being played")
                lines.append(f"**{level + 1}.** {stakes} · {now}")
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
        return [
            self.my_seat_button,
            controls.WATCH.button(
                say("Watch", context="button that shows a table to a spectator"), self.number
            ),
            self.more_button,
        ]

    def manager_buttons(self) -> list[Button]:
        manage = controls.MANAGE_TOURNAMENT.button(say("Manage…", context="button"), self.number)
        if self.event.is_before_start:
            return [manage]
        return [*super().manager_buttons(), manage]

    def end_warnings(self, now: float, night: TournamentDetails | None) -> list[str]:
        return tournament_endings.warnings(self, now, night)

    def end_buttons(self) -> list[Button]:
        by_chips = controls.SCORE_BY_CHIPS.button(say("Score by chips"), self.number)
        return [by_chips, controls.END.button(say("Do not count it"), self.number, True)]

    def outcome(self) -> list[str]:
        lines = super().outcome()
        if final := self._final:
            season = markup.as_typed(final.season_name)
            lines.append(
                say(
                    "This was the final of **{season}**, which gives no season points.",
                    season=season,
                )
            )
        elif self.snapshot.night and self.snapshot.night.is_friendly:
            lines.append(say("A friendly: it does not count for the season."))
        return lines

    def how_it_ended(self) -> str | None:
        if self.event.ending is Ending.BY_CHIPS and not self._gives_season_points:
            return say("A manager ended it, so places go by chips.")
        if self.event.ending is not Ending.UNFINISHED:
            return super().how_it_ended()
        if self._final:
            return say(
                "Nobody played on, so the season names no winner. A manager can hold it again."
            )
        if not could_count(self.event):
            return say("Nobody played on, so places go by chips and earn no points.")
        return say(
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
        players_left = say_count(
            "**{left}** of {entrants} left, at {count} table.",
            "**{left}** of {entrants} left, at {count} tables.",
            len(tables),
            left=len(stacks),
            entrants=len(event.contestants),
        )
        lines += [
            *self.notice(of_other_tables=True),
            players_left,
            " · ".join([blinds_label(story.stakes(event.stakes)), *self._next_level_or_break()]),
        ]
        if self._is_hand_for_hand:
            lines.append(say("**Hand for hand:** the tables deal together."))
        if late_entry.is_open(event):
            lines.append(
                " ".join([say("**More…** still lets you enter."), *self._when_entry_closes()])
            )
        leaders = self.rows()[:_LEADERS_IN_OVERVIEW]
        embed = markup.embed(say("Tournament standings"), *lines, "", *leaders)
        return embed.set_footer(text=self.footer)

    def called_off_text(self) -> str:
        if self.event.hands:
            return super().called_off_text()
        return tournament_endings.called_off(self.event)

    def join_button(self, entrant: Entrant | None = None) -> Button:
        if entrant is None:
            label = say("Enter", context="button that enters a tournament")
        elif entrant.missed_start:
            label = say("Enter late", context="button that enters a tournament after its start")
        elif entrant.out:
            label = say("Re-enter", context="button that enters a tournament again")
        else:
            label = say("Check in", context="button that confirms you are here to play")
        return replace(super().join_button(), label=label)

    def result_buttons(self) -> list[Button]:
        season = controls.SEASON.button(
            say("Season", context="button that shows the standings of a league"),
            style=ButtonStyle.primary,
        )
        return [season, self.review_button]

    def leaderboard_buttons(self) -> list[Button]:
        """Returns no button, because the results of a tournament lead to the season instead."""
        return []

    @property
    def is_before_check_in(self) -> bool:
        return self.event.stage is not EventStage.CHECK_IN and not self.event.hands

    @property
    def table_title(self) -> str:
        return f"{self.title} · {_FINAL_TABLE()}" if self.is_final_table else self.title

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
            return say_count("You are out · {count} left", "You are out · {count} left", left)
        if not stack:
            return say_count(
                "You are all in · {count} left · Average {chips:,}",
                "You are all in · {count} left · Average {chips:,}",
                left,
                chips=average,
            )
        rank = 1 + sum(other > chips for other in stacks)
        return say_count(
            "{place} of {count} left · Average {chips:,}",
            "{place} of {count} left · Average {chips:,}",
            left,
            place=ordinal(rank),
            chips=average,
        )

    def _when_entry_closes(self) -> list[str]:
        """Returns a sentence with a countdown, or no sentence while the clock is stopped."""
        closes_at = late_entry.closes_at(self.event)
        if math.isinf(closes_at):
            return []
        return [say("Entry closes {when}.", when=markup.countdown(round(closes_at)))]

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
            return say("You are checked in. Your cards come here when a second player checks in.")
        if starts_at := self.event.check_in.starts_at:
            when = markup.countdown(starts_at)
            return say("You are checked in. Your cards come here {when}.", when=when)
        return say("You are checked in. Your cards come here when the host starts it.")

    def _next_level_or_break(self) -> list[str]:
        """Returns a line about whichever comes first, or no line while the clock is stopped."""
        level_at = next_level_at(self.event)
        break_at = next_break_at(self.event)
        if math.isinf(level_at):
            return []
        # The times are rounded, or a change in the last digit of a float could edit every seat.
        if round(break_at) <= round(level_at):
            when = markup.countdown(round(break_at))
            return [
                say(
                    "Break {when}", context="a rest from play, as in: Break in 5 minutes", when=when
                )
            ]
        next_blinds = story.stakes(self.event.stakes_at(self.event.level + 1))
        when = markup.countdown(round(level_at))
        return [
            say(
                "Next {blinds}, {when}",
                context="the next level of blinds",
                blinds=next_blinds,
                when=when,
            )
        ]
