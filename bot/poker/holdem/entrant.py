"""One person or computer in a game, at a drop-in table or in a tournament."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from bot.poker.hand import Player

CHECK_OR_FOLD = -1  # as a move in advance, whatever the price comes to


class Exit(NamedTuple):
    """When an entrant went out. The greater places higher."""

    order: int
    chips: int = 0  # at the start of the hand that knocked them out


class News(StrEnum):
    """What an entrant has yet to be told."""

    SEATED = "seated"  # from the waiting list
    MOVED = "moved"  # to another table
    # Why their move in advance was dropped.
    PRICE_CHANGED = "price-changed"
    STREET_ENDED = "street-ended"


@dataclass(frozen=True)
class Entrant:
    entry: int  # counts up in the order of joining, and is never anyone else's
    player: Player | None  # None for a computer, and for someone who has been deleted
    computer: int | None = None  # which of the computers it is

    # What their table keeps.
    chips: int = 0  # between hands
    away: bool = False
    leaving: int = 0  # counts up in the order of leaving
    advance: int | None = None  # a move in advance: the price that they will pay, or CHECK_OR_FOLD
    last_hand: int | None = None  # the latest that they were dealt, of those that are over
    chosen_hands: int = 0  # those in which they moved by their own choice
    showed_down: bool = False  # whether one of those ended in an all-in showdown
    sits_out: bool = False  # from the next hand
    paid_big_blind: bool = False  # in the latest hand that they were dealt, at any table
    bank_used: float = 0  # seconds of their time bank
    to_learn: int = 0  # a newcomer's lessons, as bits

    # What their event keeps, whatever its form.
    bought_in: int = 0  # all the chips that they have been given
    out: Exit | None = None
    barred: bool = False  # removed by a manager
    away_from: float | None = None  # in seconds of play
    away_hands: int = 0
    news: News | None = None

    @property
    def is_person(self) -> bool:
        return self.computer is None

    @property
    def is_in(self) -> bool:
        """Neither out nor on the way out."""
        return not (self.out or self.leaving)

    @property
    def has_left(self) -> bool:
        """Or been removed, as against being knocked out."""
        return bool(self.leaving or (self.out and not self.out.chips))

    @property
    def can_play(self) -> bool:
        return self.chips > 0 and not self.sits_out

    @property
    def net(self) -> int:
        return self.chips - self.bought_in

    def topped_up(self, chips: int) -> "Entrant":
        """Given whatever they lack of so many."""
        lacking = max(0, chips - self.chips)
        return replace(self, chips=self.chips + lacking, bought_in=self.bought_in + lacking)

    def choosing(self, advance: int | None) -> "Entrant":
        """With this move in advance, and no more word of an earlier one."""
        is_outdated = self.news in (News.PRICE_CHANGED, News.STREET_ENDED)
        return replace(self, advance=advance, news=None if is_outdated else self.news)

    def present(self) -> "Entrant":
        news = None if self.news is News.SEATED else self.news
        return replace(self, away=False, away_from=None, away_hands=0, news=news)
