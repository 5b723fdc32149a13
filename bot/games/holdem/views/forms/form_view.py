"""The words and buttons that differ between forms of play, and what they have in common."""

from abc import ABC, abstractmethod
from functools import cached_property
from typing import ClassVar

import discord
from discord import ButtonStyle

from bot.chat import markup
from bot.chat.live.scene import Ping
from bot.chat.reply import Button, Reply
from bot.games.holdem.store.results import KEY
from bot.games.holdem.store.snapshots import Snapshot
from bot.games.holdem.views import controls
from bot.games.holdem.views.names import message_names
from bot.games.parts import BOARD_PAGE
from bot.poker.dealer import commitment
from bot.poker.holdem.entrant import Entrant
from bot.poker.holdem.event.roster import OPENER
from bot.poker.holdem.event.stages import LONGEST_WAIT_SECONDS, HostAction, Pause
from bot.poker.holdem.table import Table
from bot.poker.periods import Period
from bot.text import story
from bot.text.english import count

ROWS_A_PAGE = 30  # that fit a message, however awkward their names


class FormView(ABC):
    NOUN: ClassVar[str]
    LEAVE_QUESTION: ClassVar[str]
    END_QUESTION: ClassVar[str]
    IF_NOBODY_PLAYS_ON: ClassVar[str]  # This sentence has a gap for `when`.

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot, self.event, self.number = snapshot, snapshot.event, snapshot.event.number

    @abstractmethod
    def lobby(self) -> Reply: ...

    @abstractmethod
    def rows(self) -> list[str]:
        """A line for each entrant, the best placed first."""

    @abstractmethod
    def outcome(self) -> list[str]:
        """The lines above the results."""

    @abstractmethod
    def footer_ending(self, table: Table) -> str:
        """What follows the present blinds."""

    @abstractmethod
    def out_text(self, entrant: Entrant) -> str:
        """The first line for someone who is out, or on the way out."""

    @abstractmethod
    def verdict(self, entrant: Entrant) -> str:
        """How it ended for them."""

    def waiting_reply(self, entrant: Entrant) -> Reply:
        """For someone who is in, but at no table yet."""
        start = controls.START.button("Start", self.number, style=ButtonStyle.primary)
        text = "You have a seat. Your cards come here when the game starts."
        return Reply(text=text, controls=[self.more_button, start])

    def no_seat_reply(self) -> Reply:
        """For someone who has no part in it."""
        return Reply(text=f"You have no seat in this {self.NOUN}.")

    def standing(self, seat: Entrant, stack: int) -> list[str]:
        """The lines of a seat after its stack."""
        return []

    def seat_buttons(self, seat: Entrant, stack: int) -> list[Button]:
        return []

    def player_menu_buttons(self, entrant: Entrant) -> list[Button]:
        return []

    def common_menu_buttons(self) -> list[Button]:
        return []

    def levels(self) -> list[str]:
        return []

    def why_idle(self, table: Table) -> str:
        return self.paused(table) or "Waiting for players."

    def pings(self, entrant: Entrant) -> list[Ping]:
        return []

    def public_buttons(self) -> list[Button]:
        return [self.my_seat_button, self.more_button]

    def manager_buttons(self) -> list[Button]:
        return [controls.END.button(f"End {self.NOUN}", self.number, False)]

    def end_buttons(self) -> list[Button]:
        """The answers to its `END_QUESTION`."""
        return [controls.END.button("Yes, end it", self.number, True)]

    def overview(self) -> discord.Embed | None:
        """For the public message, in place of a table."""
        return None

    def called_off_text(self) -> str:
        return "This table closed before its game began. `/holdem` opens another."

    def join_button(self, entrant: Entrant | None = None) -> Button:
        return controls.JOIN.button("Join", self.number, style=ButtonStyle.success)

    def result_buttons(self) -> list[Button]:
        """Under the results."""
        event, (pace, clock, chips, _, open_cards, variant) = self.event, self.event.terms
        again = controls.PLAY_AGAIN.button(
            "Play again",
            event.form.name,
            pace,
            clock,
            chips,
            event.computers,
            bool(open_cards),
            variant,
            style=ButtonStyle.primary,
        )
        return [again, controls.REVIEW.button("Review", self.number)]

    def leaderboard_buttons(self) -> list[Button]:
        """If it has put anyone on it."""
        counts = any(points.on_board is not None for points in self.snapshot.points.values())
        return [BOARD_PAGE.button("Leaderboard", KEY, Period.ALL, 0, 1)] * counts

    @property
    def is_before_check_in(self) -> bool:
        """Whether nobody need be here yet, or ever had to be."""
        return False

    @property
    def has_results(self) -> bool:
        """That are worth a message of their own."""
        return bool(self.event.hands and not self.event.is_on)

    @property
    def who_sees_cards(self) -> str:
        if self.event.terms.open_cards:
            return "**Open cards:** afterwards, its players and managers see every card."
        return "**Closed cards:** folded hands stay secret, until all ask or a manager opens them."

    @property
    def table_title(self) -> str:
        return self.title

    @cached_property
    def names(self) -> dict[int, str]:
        return message_names(self.event.entrants.values())

    @property
    def title(self) -> str:
        return f"{self.NOUN.capitalize()} {self.number}"

    @property
    def footer(self) -> str:
        return f"{self.title} · Commitment {commitment(self.event.seed)}"

    @property
    def my_seat_button(self) -> Button:
        return controls.MY_SEAT.button("My seat", self.number, style=ButtonStyle.primary)

    @property
    def more_button(self) -> Button:
        return controls.MORE.button("More…", self.number)

    def first_page_of_rows(self) -> list[str]:
        rows = self.rows()
        rest = len(rows) - ROWS_A_PAGE
        return [*rows[:ROWS_A_PAGE], f"and {count(rest, 'other')}"] if rest > 0 else rows

    def hand_footer(self, table: Table) -> str:
        if table.hand is None:
            return self.title
        blinds = story.stakes(table.hand.betting.stakes)
        return f"Hand {table.hand.number} · Blinds {blinds}{self.footer_ending(table)}"

    def paused(self, *tables: Table) -> str | None:
        """As it is at these tables."""
        event, notice, host = self.event, self.event.notice, "a host"
        if notice and notice.action is HostAction.PAUSED:
            host = f"**{markup.name(notice.by)}**"
        is_in_a_hand = any(table.hand for table in tables)
        otherwise = self.IF_NOBODY_PLAYS_ON.format(
            when=markup.countdown(event.since + LONGEST_WAIT_SECONDS)
        )
        match event.pause:
            case None:
                return None
            case Pause.BRIEF:
                when = markup.countdown(event.brief_pause_ends_at)
                if is_in_a_hand:
                    return f"Play stops after this hand, as asked by {host}, and goes on {when}."
                return f"Paused by {host}. Play goes on by itself {when}."
            case Pause.ASKED if is_in_a_hand:
                return f"Play stops after this hand, as asked by {host}."
            case _ if is_in_a_hand:
                return "Play stops after this hand."
            case Pause.ASKED:
                return f"Paused by {host}. Under **More…** a host can resume it. {otherwise}"
            case Pause.AWAY:
                return f"Paused: everyone is away. Press **I'm back** in your seat. {otherwise}"
            case Pause.ALONE:
                return f"Paused: there is nobody to play against. Someone must sit in. {otherwise}"
            case Pause.BREAK:
                return f"A break. Play goes on {markup.countdown(event.own_deadline)}."

    def notice(self, *, of_other_tables: bool = False) -> list[str]:
        """What a host did, until the hand after next."""
        event, notice, tables = self.event, self.event.notice, len(self.snapshot.field.tables)
        if notice is None or event.hands > notice.hand + tables:
            return []
        by = f"**{markup.name(notice.by)}**"
        if notice.action is HostAction.RESUMED:
            return [f"{by} resumed play."]
        if notice.entry and notice.entry in self.names and (of_other_tables or tables == 1):
            return [f"{by} removed **{self.names[notice.entry]}**."]
        return []

    def _table_lobby(self, title: str, how_it_starts: str, terms: str) -> discord.Embed:
        seated = [self.names[entrant.entry] for entrant in self.event.waiting]
        closes = markup.countdown(self.event.deadline)
        return markup.embed(
            title,
            f"**Seated, {len(seated)} of {self.event.form.most_entrants}:** {', '.join(seated)}",
            f"{how_it_starts}, or the table closes {closes}.",
            "",
            terms,
            self.who_sees_cards,
        ).set_footer(text=self.footer)

    def _lobby_buttons(self, *others: Button) -> list[Button]:
        is_full = len(self.event.waiting) >= self.event.form.most_entrants
        computer = controls.ADD_COMPUTER.button(
            "Add computer", self.number, disabled=is_full, row=1
        )
        return [self.join_button(), controls.LEAVE.button("Leave", self.number), *others, computer]

    @property
    def _opener(self) -> str | None:
        opener = self.event.entrants.get(OPENER)
        return self.names[OPENER] if opener and opener.is_in else None
