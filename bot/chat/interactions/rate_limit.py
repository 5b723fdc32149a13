"""How fast one player may go."""

from collections import OrderedDict
from dataclasses import dataclass

from bot.poker.refusal import Refusal


@dataclass(slots=True)
class _Minute:
    ends: int
    used: int = 0


class RateLimit:
    """A player's minute starts with their first use. The cost of a use is constant on average."""

    def __init__(self, per_minute: int) -> None:
        self._per_minute = per_minute
        self._minutes: OrderedDict[int, _Minute] = OrderedDict()  # the first to end comes first

    def spend(self, user_id: int, now: int) -> None:
        if not self._per_minute:
            return
        while self._minutes and not now < next(iter(self._minutes.values())).ends <= now + 60:
            self._minutes.popitem(last=False)  # over, or stranded by a clock that was set back
        minute = self._minutes.setdefault(user_id, _Minute(now + 60))
        if minute.used >= self._per_minute:
            raise Refusal(
                f"The limit here is {self._per_minute} a minute. Try again <t:{minute.ends}:R>."
            )
        minute.used += 1
