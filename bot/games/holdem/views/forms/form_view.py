"""Defines what every form of play must be able to say, and the wording that the forms share."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import ClassVar

import discord
from discord import ButtonStyle

from bot.chat import markup
from bot.chat.live.scene import Ping
from bot.chat.reply import Button, Reply
from bot.games.holdem.store.hooks import TournamentDetails
from bot.games.holdem.store.results import KEY
from bot.games.holdem.store.snapshots import Snapshot
from bot.games.holdem.views import controls
from bot.games.holdem.views.forms.words import FormWords
from bot.games.holdem.views.names import message_names
from bot.games.parts import BOARD_PAGE
from bot.poker.dealer import commitment
from bot.poker.holdem.entrant import Entrant
from bot.poker.holdem.event.stages import LONGEST_WAIT_SECONDS, HostAction, Pause
from bot.poker.holdem.table import Table
from bot.poker.language import Sentence, say, say_count
from bot.poker.periods import Period
from bot.text import story

# This many rows fit in one message, even if every name is as long as it can be.
ROWS_A_PAGE = 30


class FormView(ABC):
    """Words one snapshot of an event. A subclass overrides whatever its form says differently."""

    WORDS: ClassVar[FormWords]
    LEAVE_QUESTION: ClassVar[Sentence]
    END_QUESTION: ClassVar[Sentence]
    # This sentence has a gap for `when`.
    IF_NOBODY_PLAYS_ON: ClassVar[Sentence]

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.event = snapshot.event
        self.number = snapshot.event.number

    @abstractmethod
    def lobby(self) -> Reply:
        """Returns the public message before play starts."""

    @abstractmethod
    def rows(self) -> list[str]:
        """Returns a line for each entrant, with the best placed first."""

    @abstractmethod
    def outcome(self) -> list[str]:
        """Returns the lines above the results, which say how the event ended."""

    @abstractmethod
    def blinds_footer(self, table: Table, blinds: str) -> str:
        """Returns the part of a table's footer that gives the blinds, and anything after them."""

    @abstractmethod
    def out_text(self, entrant: Entrant) -> str:
        """Returns the private message of someone who is out, or is leaving after this hand."""

    @abstractmethod
    def verdict(self, entrant: Entrant) -> str:
        """Returns a line that tells an entrant how they finished."""

    def verdict_so_far(self, entrant: Entrant) -> str:
        """Returns the line that takes the place of `verdict` while play goes on."""
        return say("Play goes on, so this has only the hands that are over.")

    def waiting_reply(self, entrant: Entrant) -> Reply:
        """Returns the private message of someone who has entered but is not at a table yet."""
        text = say("You have a seat. Your cards come here when the game starts.")
        return Reply(text=text, controls=[self.more_button, self.start_button])

    def no_seat_reply(self) -> Reply:
        """Returns the private message of someone who has not entered."""
        sentences = [self.WORDS.no_seat()]
        if reason := self.event.form.entry.why_not(self.event, None):
            sentences.append(reason)
        return Reply(text=" ".join(sentences))

    def standing(self, seat: Entrant, stack: int) -> list[str]:
        """Returns the lines of a seat that say how the player is doing in the event."""
        return []

    def watching_text(self, table: Table) -> str:
        return say("You are watching table {table}.", table=table.number)

    def seat_buttons(self, seat: Entrant, stack: int) -> list[Button]:
        """Returns the buttons that this form adds to a seat."""
        return []

    def player_menu_buttons(self, entrant: Entrant) -> list[Button]:
        """Returns the buttons that this form adds under `More…` for someone who is playing."""
        return []

    def common_menu_buttons(self) -> list[Button]:
        """Returns the buttons that this form adds under `More…` for everyone."""
        return []

    def levels(self) -> list[str]:
        """Returns the schedule of blinds, if this form has a `Levels` button."""
        return []

    def why_idle(self, table: Table) -> str:
        """Returns why no hand is being played at the table."""
        return self.pause_text(table) or say("Waiting for players.")

    def pings(self, entrant: Entrant) -> list[Ping]:
        """Returns the pings that this form has for an entrant, apart from the ping for a turn."""
        return []

    def public_buttons(self) -> list[Button]:
        """Returns the buttons of the public message during play."""
        return [self.my_seat_button, self.more_button]

    def manager_buttons(self) -> list[Button]:
        return [controls.END.button(self.WORDS.end_button(), self.number, False)]

    def end_warnings(self, now: float, night: TournamentDetails | None) -> list[str]:
        """Returns the lines under `END_QUESTION`, which say what ending it now would mean.

        The night is passed in, because a snapshot does not have it during play.
        """
        return []

    def end_buttons(self) -> list[Button]:
        """Returns the buttons that answer `END_QUESTION` by ending the event."""
        return [controls.END.button(say("Yes, end it"), self.number, True)]

    def overview(self) -> discord.Embed | None:
        """Returns what the public message shows instead of a table, or None to show the table."""
        return None

    def called_off_text(self) -> str:
        return say("This table closed before its game began. `/holdem` opens another.")

    def join_button(self, entrant: Entrant | None = None) -> Button:
        return controls.JOIN.button(
            say("Join", context="button that takes a seat"), self.number, style=ButtonStyle.success
        )

    def result_buttons(self) -> list[Button]:
        """Returns the first buttons under the results."""
        terms = self.event.terms
        small_blind, big_blind = terms.blinds or (0, 0)
        again = controls.PLAY_AGAIN.button(
            say("Play again"),
            self.event.form.name,
            terms.pace,
            terms.clock,
            terms.waits_when_alone,
            terms.chips,
            small_blind,
            big_blind,
            self.event.computers,
            bool(terms.open_cards),
            terms.variant,
            style=ButtonStyle.primary,
        )
        return [again, self.review_button]

    def leaderboard_buttons(self) -> list[Button]:
        """Returns a `Leaderboard` button if the event counted on the leaderboard for anyone."""
        if all(points.on_board is None for points in self.snapshot.points.values()):
            return []
        return [BOARD_PAGE.button(say("Leaderboard"), KEY, Period.ALL, 0, 1)]

    @property
    def is_before_check_in(self) -> bool:
        """Returns whether this is a tournament that has dealt no hand and has no check-in open."""
        return False

    @property
    def is_final_table(self) -> bool:
        """Returns whether one table is left, in a tournament with too many players for one."""
        return False

    @property
    def has_results(self) -> bool:
        """Returns whether the event is over, with results that are worth a new message."""
        return bool(self.event.hands and not self.event.is_on)

    @property
    def who_sees_cards(self) -> str:
        if self.event.terms.open_cards:
            return say("**Open cards:** afterwards, its players and managers see every card.")
        return say(
            "**Closed cards:** folded hands stay secret, until all ask or a manager opens them."
        )

    @property
    def table_title(self) -> str:
        return self.title

    @cached_property
    def names(self) -> dict[int, str]:
        """Returns each entrant's name by entry number, escaped for Discord."""
        return message_names(self.event.entrants.values())

    @property
    def names_if_one_table(self) -> dict[int, str]:
        """Returns no names if there are several tables, as each may be read without the rest."""
        return self.names if len(self.snapshot.field.tables) == 1 else {}

    @property
    def title(self) -> str:
        return self.WORDS.title(number=self.number)

    @property
    def footer(self) -> str:
        fingerprint = say(
            "Commitment {digest}",
            context="the hash that proves a deal was fair",
            digest=commitment(self.event.seed),
        )
        return f"{self.title} · {fingerprint}"

    @property
    def my_seat_button(self) -> Button:
        return controls.MY_SEAT.button(say("My seat"), self.number, style=ButtonStyle.primary)

    @property
    def more_button(self) -> Button:
        return controls.MORE.button(say("More…", context="button that opens a menu"), self.number)

    @property
    def start_button(self) -> Button:
        label = say("Start", context="button that starts play")
        return controls.START.button(label, self.number, style=ButtonStyle.primary)

    @property
    def review_button(self) -> Button:
        label = say("Review", context="button that shows how you played")
        return controls.REVIEW.button(label, self.number)

    def first_page_of_rows(self) -> list[str]:
        return first_page(self.rows())

    def hand_footer(self, table: Table) -> str:
        if table.hand is None:
            return self.title
        blinds = story.stakes(table.hand.betting.stakes)
        hand = say("Hand {number}", context="a deal, with its number", number=table.hand.number)
        return f"{hand} · {self.blinds_footer(table, blinds)}"

    def pause_text(self, *tables: Table) -> str | None:
        """Returns why play has stopped at these tables or is about to, or None if it goes on."""
        if self.event.pause is None:
            return None
        if any(table.hand for table in tables):
            return self._coming_pause_text()
        event = self.event
        if event.pause is Pause.BREAK:
            return say("A break. Play goes on {when}.", when=markup.countdown(event.own_deadline))
        if event.pause is Pause.BRIEF:
            when = markup.countdown(event.brief_pause_ends_at)
            if host := self._who_paused():
                return say(
                    "Paused by **{host}**. Play goes on by itself {when}.", host=host, when=when
                )
            return say("Paused by a host. Play goes on by itself {when}.", when=when)
        deadline = markup.countdown(event.since + LONGEST_WAIT_SECONDS)
        return f"{self._what_play_waits_for()} {self.IF_NOBODY_PLAYS_ON(when=deadline)}"

    def notice(self, *, of_other_tables: bool = False) -> list[str]:
        """Returns a line about a host who has just resumed play or removed someone.

        The line stays for about one more hand at each table. Where there are several tables, a
        removal is told only if `of_other_tables` is set.
        """
        notice = self.event.notice
        table_count = len(self.snapshot.field.tables)
        if notice is None or self.event.hands > notice.hand + table_count:
            return []
        host = markup.name(notice.by)
        if notice.action is HostAction.RESUMED:
            return [say("**{host}** resumed play.", host=host)]
        if notice.entry and notice.entry in self.names and (of_other_tables or table_count == 1):
            return [say("**{host}** removed **{name}**.", host=host, name=self.names[notice.entry])]
        return []

    def _what_play_waits_for(self) -> str:
        if self.event.pause is Pause.AWAY:
            return say("Paused: everyone is away. Press **I'm back** in your seat.")
        if self.event.pause is Pause.ALONE:
            return say("Paused: there is nobody to play against. Someone must sit in.")
        if host := self._who_paused():
            return say("Paused by **{host}**. Under **More…** a host can resume it.", host=host)
        return say("Paused by a host. Under **More…** a host can resume it.")

    def _coming_pause_text(self) -> str:
        host = self._who_paused()
        if self.event.pause is Pause.BRIEF:
            when = markup.countdown(self.event.brief_pause_ends_at)
            if host:
                return say(
                    "Play stops after this hand, as asked by **{host}**, and goes on {when}.",
                    host=host,
                    when=when,
                )
            return say(
                "Play stops after this hand, as asked by a host, and goes on {when}.", when=when
            )
        if self.event.pause is Pause.ASKED:
            if host:
                return say("Play stops after this hand, as asked by **{host}**.", host=host)
            return say("Play stops after this hand, as asked by a host.")
        return say("Play stops after this hand.")

    def _who_paused(self) -> str | None:
        """Returns the name of the host who paused play, if the event still has it."""
        notice = self.event.notice
        if notice and notice.action is HostAction.PAUSED:
            return markup.name(notice.by)
        return None

    @property
    def variant_rules(self) -> list[str]:
        """Returns what someone who knows only hold'em must be told about this variant."""
        if self.event.variant.plays_exactly_two:
            return [say("**Exactly two** of your four cards play, with three of the board.")]
        return []

    def _table_lobby(self, title: str, how_it_starts: str, terms: str) -> discord.Embed:
        """Returns the lobby of a form that is played at one table."""
        seated = [self.names[entrant.entry] for entrant in self.event.waiting]
        who_is_seated = say_count(
            "**Seated, {count} of {most}:** {names}",
            "**Seated, {count} of {most}:** {names}",
            len(seated),
            most=self.event.form.most_entrants,
            names=", ".join(seated),
        )
        no_clock = []
        if self.event.terms.waits_when_alone and self.event.computers:
            no_clock.append(say("Someone who is alone with computers has no clock."))
        return markup.embed(
            title,
            who_is_seated,
            how_it_starts,
            "",
            terms,
            *self.variant_rules,
            *no_clock,
            self.who_sees_cards,
        ).set_footer(text=self.footer)

    def _lobby_buttons(self, *others: Button) -> list[Button]:
        is_full = len(self.event.waiting) >= self.event.form.most_entrants
        computer = controls.ADD_COMPUTER.button(
            say("Add computer", context="button that seats a computer opponent"),
            self.number,
            disabled=is_full,
            row=1,
        )
        return [
            self.join_button(),
            controls.LEAVE.button(say("Leave", context="button that gives up a seat"), self.number),
            *others,
            computer,
        ]


def blinds_label(blinds: str) -> str:
    return say("Blinds {blinds}", context="the forced bets, such as 10/20", blinds=blinds)


def first_page(rows: list[str]) -> list[str]:
    """Returns the rows that fit in a message, followed by a count of any that do not."""
    if len(rows) <= ROWS_A_PAGE:
        return rows
    the_rest = say_count("and {count:,} other", "and {count:,} others", len(rows) - ROWS_A_PAGE)
    return [*rows[:ROWS_A_PAGE], the_rest]
