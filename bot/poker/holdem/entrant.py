"""An entrant is one person or computer in an event, whether a drop-in table or a tournament."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import NamedTuple

from bot.poker.hand import Player

# As a move in advance, this checks if that is free and otherwise folds, whatever the price.
CHECK_OR_FOLD = -1


class Exit(NamedTuple):
    """An exit records when an entrant went out. The greater of two exits places higher."""

    order: int
    # These are the entrant's chips at the start of the hand that knocked them out.
    chips: int = 0


class News(StrEnum):
    """News is something that has happened to an entrant, and that their seat should tell them."""

    # The entrant was given a seat from the waiting list.
    SEATED = "seated"
    # The entrant was moved to another table.
    MOVED = "moved"
    # These two say why the entrant's move in advance was dropped.
    PRICE_CHANGED = "price-changed"
    STREET_ENDED = "street-ended"


@dataclass(frozen=True)
class Entrant:
    # Entries count up in the order of joining, and are never reused within an event.
    entry: int
    # This is None for a computer, and for a person whose data has been deleted.
    player: Player | None
    # This says which computer the entrant is, and is None for a person.
    computer: int | None = None

    # The entrant's table keeps the following fields.

    # These are the chips between hands. During a hand, the betting holds the stack.
    chips: int = 0
    away: bool = False
    # This is 0 for an entrant who is staying. Otherwise it counts up in the order of leaving.
    leaving: int = 0
    # A move in advance is the price that the entrant will call, or CHECK_OR_FOLD.
    advance: int | None = None
    # This is the number of the latest finished hand that the entrant was dealt.
    last_hand: int | None = None
    # This counts the hands in which the entrant made a move by choice.
    chosen_hands: int = 0
    # This is true once the entrant has reached an all-in showdown in such a hand.
    showed_down: bool = False
    # An entrant who sits out is not dealt the next hand.
    sits_out: bool = False
    # This is true if the entrant paid the big blind in their latest hand, at any table.
    paid_big_blind: bool = False
    # The entrant has used this many seconds of their time bank.
    bank_used: float = 0
    # This has a bit for each `Lesson` that a newcomer has yet to see.
    to_learn: int = 0

    # The event keeps the following fields.

    # These are all the chips that the entrant has been given.
    bought_in: int = 0
    out: Exit | None = None
    # A barred entrant was removed by a manager.
    barred: bool = False
    # This is when the entrant went away, in seconds of the event's playing time.
    away_from: float | None = None
    away_hands: int = 0
    news: News | None = None

    @property
    def is_person(self) -> bool:
        return self.computer is None

    @property
    def is_in(self) -> bool:
        """Returns whether the entrant is neither out nor leaving."""
        return not (self.out or self.leaving)

    @property
    def has_left(self) -> bool:
        """Returns whether the entrant left or was removed. Being knocked out does not count."""
        return bool(self.leaving or (self.out and not self.out.chips))

    @property
    def missed_start(self) -> bool:
        """Returns whether the entrant was left out at the start, and has not come in since."""
        return bool(self.out) and not self.bought_in and not self.barred

    @property
    def can_play(self) -> bool:
        return self.chips > 0 and not self.sits_out

    @property
    def net(self) -> int:
        return self.chips - self.bought_in

    def topped_up(self, chips: int) -> "Entrant":
        """Returns the entrant with enough added to their stack to bring it up to `chips`."""
        lacking = max(0, chips - self.chips)
        return replace(self, chips=self.chips + lacking, bought_in=self.bought_in + lacking)

    def choosing(self, advance: int | None) -> "Entrant":
        """Sets or clears the move in advance, and drops any news about an earlier move."""
        is_outdated = self.news in (News.PRICE_CHANGED, News.STREET_ENDED)
        return replace(self, advance=advance, news=None if is_outdated else self.news)

    def present(self) -> "Entrant":
        """Returns the entrant marked as present, and no longer away."""
        news = None if self.news is News.SEATED else self.news
        return replace(self, away=False, away_from=None, away_hands=0, news=news)
