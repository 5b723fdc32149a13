"""Converts a history's amounts to whole numbers of its smallest unit, so that sums are exact."""

from collections.abc import Iterable
from decimal import Decimal
from typing import NamedTuple

from bot.poker.refusal import Refusal

MOST_DECIMALS = 6

_MOST_UNITS = 10**15
# A file writes an unknown stack as `inf`. It becomes this many units, which no bet can use up.
_UNKNOWN_STACK = 10**18


class Money(NamedTuple):
    """Converts between a file's amounts and whole units. With two decimals, a unit is a cent."""

    decimals: int = 0

    @staticmethod
    def fit_for(amounts: Iterable[Decimal]) -> "Money":
        """Returns the largest unit that fits every amount: a whole chip, or a cent or less."""
        finite = [amount for amount in amounts if amount.is_finite()]
        for decimals in (0, *range(2, MOST_DECIMALS + 1)):
            if all(amount == round(amount, decimals) for amount in finite):
                return Money(decimals)
        raise Refusal(f"An amount may have {MOST_DECIMALS} decimals at most.")

    def units(self, amount: Decimal) -> int:
        if amount.is_infinite():
            return _UNKNOWN_STACK
        units = int(amount.scaleb(self.decimals))
        if units >= _MOST_UNITS:
            raise Refusal(
                "An amount may have 15 digits at most, and {amount} has more.", amount=str(amount)
            )
        return units

    def amount(self, units: int) -> Decimal:
        return (
            Decimal("inf") if units > _UNKNOWN_STACK // 2 else Decimal(units).scaleb(-self.decimals)
        )

    def in_prose(self, units: int) -> str:
        """Writes an amount for use in a sentence."""
        amount = self.amount(units)
        return f"{amount:,f}" if amount.is_finite() else "an unknown stack"

    def plain(self, units: int) -> str:
        return plain(self.amount(units))


def plain(amount: Decimal) -> str:
    """Writes an amount as a PHH file does."""
    return f"{amount:f}" if amount.is_finite() else "inf"
