"""Turns the options that someone gives for a game or a drop-in table into its terms."""

import re
import unicodedata
from dataclasses import dataclass

from bot.poker.holdem.betting import Blinds
from bot.poker.holdem.event.forms import DROP_IN, SIT_AND_GO
from bot.poker.holdem.event.state import Form
from bot.poker.holdem.event.terms import Pace, Terms
from bot.poker.holdem.variant import HOLDEM
from bot.poker.language import say, say_count
from bot.poker.reading import tidy
from bot.poker.refusal import Refusal

_DEFAULT_BLINDS = Blinds(10, 20)
_LOWEST_BLINDS = Blinds(1, 2)
_HIGHEST_BLINDS = Blinds(250, 500)
_BIG_BLINDS_IN_A_STACK = 100
_FEWEST_BIG_BLINDS = 20
_FEWEST_CHIPS_IN_A_GAME = 500
# No table of any form can start with a smaller stack than this.
FEWEST_CHIPS = _FEWEST_BIG_BLINDS * _LOWEST_BLINDS.big

# A phone's keyboard may turn a hyphen into a dash.
_BLINDS = re.compile(r"(?:(?P<small>\d{1,9}) *[-/\u2013\u2014] *)?(?P<big>\d{1,9})")


@dataclass(frozen=True, kw_only=True)
class TableOptions:
    """What the opener of a table asked for. An option that they left out is None."""

    pace: str | None = None
    clock: int | None = None
    chips: int | None = None
    blinds: str | None = None
    open_cards: bool = False
    variant: str | None = None

    def terms_for(self, form: Form) -> Terms:
        """Returns the terms, or refuses an option that does not suit the form."""
        if form.name == DROP_IN.name:
            blinds, chips = self._drop_in_stakes()
        else:
            blinds, chips = None, self._game_chips()
        return Terms(
            Pace(self.pace or Pace.NORMAL),
            self.clock or form.clock,
            chips,
            open_cards=self.open_cards,
            variant=self.variant or HOLDEM.name,
            blinds=blinds,
            waits_when_alone=self.clock is None,
        )

    def _drop_in_stakes(self) -> tuple[Blinds, int]:
        if self.pace is not None:
            raise Refusal(
                say(
                    "A drop-in table has no `pace`, as its blinds never rise. "
                    "Leave `pace` out, or choose `form:game`."
                )
            )
        blinds = _DEFAULT_BLINDS if self.blinds is None else read_blinds(self.blinds)
        chips = self.chips or _BIG_BLINDS_IN_A_STACK * blinds.big
        fewest = _FEWEST_BIG_BLINDS * blinds.big
        if chips < fewest:
            raise Refusal(
                say_count(
                    "A stack must be at least {count} big blind. At {small}/{big}, set `chips` to"
                    " {chips:,} or more.",
                    "A stack must be at least {count} big blinds. At {small}/{big}, set `chips` "
                    "to {chips:,} or more.",
                    _FEWEST_BIG_BLINDS,
                    small=blinds.small,
                    big=blinds.big,
                    chips=fewest,
                )
            )
        return blinds, chips

    def _game_chips(self) -> int:
        if self.blinds is not None:
            raise Refusal(
                say(
                    "A game's blinds rise by themselves, so `blinds` is only for a drop-in table. "
                    "Add `form:drop-in`, or leave `blinds` out."
                )
            )
        chips = self.chips or SIT_AND_GO.chips
        if chips < _FEWEST_CHIPS_IN_A_GAME:
            raise Refusal(
                say(
                    "That is too few chips for a game. Set `chips` to {chips} or more, or choose "
                    "`form:drop-in` with small `blinds`.",
                    chips=_FEWEST_CHIPS_IN_A_GAME,
                )
            )
        return chips


def read_blinds(text: str) -> Blinds:
    """Reads `25/50` or `25-50`. A lone number is the big blind, and the small one is half of it."""
    found = _BLINDS.fullmatch(unicodedata.normalize("NFKC", tidy(text)))
    if not found:
        raise Refusal(
            say("I cannot read “{typed}” as blinds. Type them like `25/50`."), typed=tidy(text)
        )
    big = int(found["big"])
    small = int(found["small"]) if found["small"] else big // 2
    lowest, highest = _LOWEST_BLINDS, _HIGHEST_BLINDS
    if not (lowest.small <= small <= highest.small and lowest.big <= big <= highest.big):
        raise Refusal(
            say(
                "Those blinds are out of range. Choose from {lowest} to {highest}.",
                lowest=f"{lowest.small}/{lowest.big}",
                highest=f"{highest.small}/{highest.big}",
            )
        )
    if small >= big:
        raise Refusal(
            say("The small blind comes first, and is less than the big one, as in `25/50`.")
        )
    return Blinds(small, big)
