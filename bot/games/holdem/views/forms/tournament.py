"""A tournament's own words."""

import math
from dataclasses import replace

import discord
from discord import ButtonStyle

from bot.chat import markup
from bot.chat.live.scene import Ping
from bot.chat.reply import Button, Reply
from bot.games.holdem.views import controls
from bot.games.holdem.views.forms.form_view import ROWS_A_PAGE
from bot.games.holdem.views.forms.knockout import KnockoutView
from bot.poker.holdem.entrant import Entrant, News
from bot.poker.holdem.event.knockout import HAND_FOR_HAND
from bot.poker.holdem.event.lobbies import CHECK_IN
from bot.poker.holdem.event.scoring import could_count
from bot.poker.holdem.event.stages import Ending, EventStage
from bot.poker.holdem.event.structures import (
    next_break_at,
    next_level_at,
    seconds_a_level,
    seconds_of_play,
)
from bot.poker.holdem.event.terms import LATE_ENTRY_LEVELS
from bot.poker.holdem.seating import SEATS
from bot.poker.holdem.table import Table
from bot.text import story
from bot.text.english import count, ordinal

_LEADERS = 10
_LEVELS_IN_RESERVE = 3
WHY_CALLED_OFF = {
    Ending.TOO_FEW: ": fewer than two checked in",
    Ending.MISSED: ": the bot was not running at its start",
    Ending.TOO_EARLY: " for now: the bot's clock was wrong, and an earlier night comes first",
}


class TournamentView(KnockoutView):
    NOUN = "tournament"
    END_QUESTION = "End it for everyone? Places go by chips. Choose whether they count."

    def lobby(self) -> Reply:
        event, number = self.event, self.number
        withdraw = controls.LEAVE.button("Withdraw", number)
        buttons = [replace(self.join_button(), label="Enter"), withdraw, self.more_button]
        if self.event.check_in.starts_at is None:
            buttons.append(controls.START.button("Start", number, style=ButtonStyle.primary, row=1))
        elif event.stage is EventStage.CHECK_IN:
            buttons[0] = replace(buttons[0], label="Check in")
        levels = [replace(button, row=1) for button in self.common_menu_buttons()]
        return Reply(self._post(), controls=[*buttons, *levels])

    def no_seat_reply(self) -> Reply:
        reply = super().no_seat_reply()
        return replace(reply, embed=self._post()) if self.event.is_before_start else reply

    def waiting_reply(self, entrant: Entrant) -> Reply:
        starts_at, buttons = self.event.check_in.starts_at, [self.more_button]
        if self.event.is_ready(entrant):
            when = markup.countdown(starts_at) if starts_at else "when the host starts it"
            when = "when a second player checks in" if self.event.check_in.is_late else when
            text = f"You are checked in. Your cards come here {when}."
            return Reply(text=text, controls=buttons)
        if self.event.stage is EventStage.CHECK_IN:
            text = "You have entered, and must check in to be dealt in."
            buttons.append(self.join_button(entrant))
        else:
            text = "You have entered. You get a ping when it is time to check in."
        return Reply(self._post(), text, controls=buttons)

    def footer_ending(self, table: Table) -> str:
        return f" · {self._name_of(table).capitalize()}"

    def standing(self, seat: Entrant, stack: int) -> list[str]:
        table, stacks = self.event.table_of(seat), self.snapshot.field.stacks
        assert table
        rank = 1 + sum(other > seat.chips for other in stacks)
        lines = [f"{ordinal(rank)} of {len(stacks)} left · Average {sum(stacks) // len(stacks):,}"]
        lines += self._to_come()
        if seat.news is News.MOVED:
            lines.append(f"**You have moved to {'the ' * self._is_final}{self._name_of(table)}.**")
        return lines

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
        lasts, now = seconds_a_level(event), event.level
        planned = max(now + 1, seconds_of_play(event.terms.pace) // lasts)
        lines = [f"Each lasts {lasts // 60}:{lasts % 60:02} minutes of play."]
        if event.is_before_start:
            lines.append("That is set at the start, from how many play.")
        for level in range(now, planned + _LEVELS_IN_RESERVE):
            stakes = story.stakes(event.stakes_at(level))
            lines.append(
                f"**{level + 1}.** {stakes}{' · now' * (level == now and event.hands > 0)}"
            )
        return lines

    def pings(self, entrant: Entrant) -> list[Ping]:
        starts_at = self.event.check_in.starts_at
        if (
            self.event.stage is not EventStage.CHECK_IN
            or not starts_at
            or self.event.is_ready(entrant)
        ):
            return []
        text = f"check in now: the tournament starts {markup.countdown(starts_at)}."
        return [Ping(f"check in {starts_at} {entrant.entry}", text, self.join_button(entrant))]

    def public_buttons(self) -> list[Button]:
        return [self.my_seat_button, controls.WATCH.button("Watch", self.number), self.more_button]

    def manager_buttons(self) -> list[Button]:
        panel = controls.MANAGE_TOURNAMENT.button("Manage…", self.number)
        return [panel] if self.event.is_before_start else [*super().manager_buttons(), panel]

    def end_buttons(self) -> list[Button]:
        by_chips = controls.SCORE_BY_CHIPS.button("Score by chips", self.number)
        return [by_chips, controls.END.button("Do not count it", self.number, True)]

    def outcome(self) -> list[str]:
        friendly = self.snapshot.night and self.snapshot.night.is_friendly
        return [
            *super().outcome(),
            *["A friendly: it does not count for the season."] * bool(friendly),
        ]

    def how_it_ended(self) -> str | None:
        if self.event.ending is not Ending.UNFINISHED:
            return super().how_it_ended()
        if not could_count(self.event):
            return "Nobody played on, so places go by chips and earn no league points."
        return (
            "Nobody played on, so places go by chips. They earn points only if a manager makes "
            "it count, under **Manage** in `/season`."
        )

    def earned(self, entrant: Entrant) -> int | None:
        points = self.snapshot.points.get(entrant.entry)
        return points.in_season if points else None

    def overview(self) -> discord.Embed | None:
        event, (tables, stacks) = self.event, self.snapshot.field
        if len(tables) == 1:
            return None
        lines = [
            *filter(None, [self.paused(*event.tables)]),
            *self.notice(of_other_tables=True),
            f"**{len(stacks)}** of {len(event.contestants)} left, at {len(tables)} tables.",
            " · ".join([f"Blinds {story.stakes(event.stakes)}", *self._to_come()]),
        ]
        if self._is_hand_for_hand:
            lines.append("**Hand for hand:** the tables deal together.")
        if event.level < LATE_ENTRY_LEVELS:
            lines.append("**More…** still lets you enter.")
        embed = markup.embed("Tournament standings", *lines, "", *self.rows()[:_LEADERS])
        return embed.set_footer(text=self.footer)

    def called_off_text(self) -> str:
        event = self.event
        if event.hands:
            return super().called_off_text()
        when = f" of <t:{self.event.check_in.starts_at}:f>" if self.event.check_in.starts_at else ""
        if event.ending is Ending.ELSEWHERE:
            return f"The tournament{when} has moved to another channel, with its entries."
        why = WHY_CALLED_OFF.get(event.ending or Ending.NEVER_STARTED, "")
        return f"The tournament{when} was called off{why}."

    def join_button(self, entrant: Entrant | None = None) -> Button:
        label = "Enter" if entrant is None else "Re-enter" if entrant.out else "Check in"
        return replace(super().join_button(), label=label)

    def result_buttons(self) -> list[Button]:
        season = controls.SEASON.button("Season", style=ButtonStyle.primary)
        return [season, controls.REVIEW.button("Review", self.number)]

    def leaderboard_buttons(self) -> list[Button]:
        return []  # its season is the one that matters

    @property
    def is_before_check_in(self) -> bool:
        return self.event.stage is not EventStage.CHECK_IN and not self.event.hands

    @property
    def table_title(self) -> str:
        return f"{self.title} · Final table" if self._is_final else self.title

    @property
    def _is_final(self) -> bool:
        """A tournament that fitted at one table all along has none."""
        return len(self.snapshot.field.tables) == 1 and len(self.event.contestants) > SEATS

    @property
    def _is_hand_for_hand(self) -> bool:
        left = len(self.snapshot.field.stacks)
        return self.event.form.rules.has_hand_for_hand and left in HAND_FOR_HAND

    def _name_of(self, table: Table) -> str:
        return "final table" if self._is_final else f"table {table.number}"

    def _to_come(self) -> list[str]:
        level_at, break_at = next_level_at(self.event), next_break_at(self.event)
        if math.isinf(level_at):
            return []
        # Rounded, or the last digits of a float would rewrite every seat.
        if round(break_at) <= round(level_at):
            return [f"Break {markup.countdown(round(break_at))}"]
        rise_to = story.stakes(self.event.stakes_at(self.event.level + 1))
        return [f"Next {rise_to}, {markup.countdown(round(level_at))}"]

    def _post(self) -> discord.Embed:
        event, (pace, clock, chips, reentries, *_) = self.event, self.event.terms
        entered = [
            self.names[each.entry] + (" ✓" if self.event.is_ready(each) and each.is_person else "")
            for each in event.waiting
        ]
        if len(entered) > ROWS_A_PAGE:
            entered[ROWS_A_PAGE:] = [f"and {count(len(entered) - ROWS_A_PAGE, 'other')}"]
        night = self.snapshot.night
        assert night, "it has not begun"
        counts = "It is a friendly, so it does not count" if night.is_friendly else "It counts"
        again = f"{reentries} {'re-entry' if reentries == 1 else 're-entries'} each"
        late_for = LATE_ENTRY_LEVELS * seconds_a_level(event) / 60
        ends = f"It should last about {count(pace.hours, 'hour')}."
        if starts_at := self.event.check_in.starts_at:
            ends = f"It should end at about <t:{starts_at + pace.hours * 3600}:t>."
        return markup.embed(
            markup.as_typed(night.name),
            *self._start(),
            ends,
            f"**Entered, {len(event.waiting)} of {event.form.most_entrants}:** "
            + (", ".join(entered) or "nobody yet"),
            "",
            f"It is {event.variant.in_words}. "
            f"Everyone gets {chips:,} chips, and the last with any wins. A turn lasts {clock} "
            f"seconds, with a time bank of {event.form.rules.time_bank_seconds}. "
            "Entry stays open for "
            f"{LATE_ENTRY_LEVELS} levels, about {late_for:.0f} minutes, with "
            f"{again if reentries else 'no re-entries'}. {counts} for `/season`.",
            self.who_sees_cards,
        ).set_footer(text=self.footer)

    def _start(self) -> list[str]:
        event, starts_at = self.event, self.event.check_in.starts_at
        closes = markup.countdown(event.deadline)
        if starts_at is None:
            return [f"A host starts it, or it closes {closes}."]
        start = f"**Starts <t:{starts_at}:F>**, {markup.countdown(starts_at)}."
        if self.event.check_in.is_late:
            return [f"It waits for a second player to check in, or is called off {closes}."]
        if event.stage is EventStage.CHECK_IN:
            return [start, "**Check-in is open.** Only those with a ✓ are dealt in."]
        return [start, f"Check-in opens {CHECK_IN // 60} minutes before."]
