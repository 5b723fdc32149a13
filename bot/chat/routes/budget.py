"""What is left of each rate limit, as far as Discord has said or shown. Times are elapsed time.

Discord publishes none of these figures. Ours are first guesses, which its answers then correct.
"""

import math
from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

_FOLLOW_UPS_GUESSED, _FOLLOW_UP_SPAN = 30, 61  # by all tokens in a channel, private ones included
_FEWEST_FOLLOW_UPS = 3
_CEILING_HOLDS = 60 * 60  # seconds, after which it is looked for again


class RateLimitHeaders(NamedTuple):
    """The rate limit headers of one answer."""

    limit: int
    remaining: int
    reset_after: float


@dataclass
class Limit:
    """So many requests in so many seconds. Budgets of a kind share one, and so learn together."""

    most: int
    seconds: float
    is_guess: bool = True


@dataclass
class Limits:
    token: Limit = field(default_factory=lambda: Limit(5, 2.05))  # but for the first response
    post: Limit = field(default_factory=lambda: Limit(5, 5.5))
    edit: Limit = field(default_factory=lambda: Limit(5, 5.5))
    delete: Limit = field(default_factory=lambda: Limit(5, 5.5))
    old_edit: Limit = field(default_factory=lambda: Limit(3, 20.5))  # of a message over an hour old
    all_blocked_until: float = -math.inf  # for channels; tokens are outside the global limit


class Budget:
    def __init__(self, limit: Limit) -> None:
        self.limit = limit
        self.refused_until = -math.inf  # as for a missing permission
        self._used, self._resets_at = 0, -math.inf

    def wait(self, now: float, spare: int = 0) -> float:
        """The seconds until a request would leave room for `spare` more urgent ones."""
        has_room = self._used < max(1, self.limit.most - spare)
        return 0 if has_room else max(0, self._resets_at - now)

    def spend(self, now: float) -> None:
        self._used = self._used + 1 if now < self._resets_at else 1
        self._resets_at = max(self._resets_at, now + self.limit.seconds)

    def learn(self, told: RateLimitHeaders, now: float, *, may_free: bool) -> None:
        """Unless `may_free`, an answer gives no request back before the reset."""
        limit, used = self.limit, told.limit - told.remaining
        if used == 1:  # so the whole span is still to come
            limit.seconds = told.reset_after
        limit.most, limit.is_guess = told.limit, False
        self._used = used if may_free else max(used, self._used)
        self._resets_at = now + told.reset_after

    def exhaust(self, until: float) -> None:
        self._used, self._resets_at = self.limit.most, until


class FollowUps:
    """One channel's, whose limit no header tells.

    So one request at a time goes past the guess, until one gets a 429 for going too fast.
    """

    def __init__(self) -> None:
        self._most = _FOLLOW_UPS_GUESSED  # that are thought safe in a minute
        self._ceiling_until = -math.inf  # until then, no more than that are tried
        self._blocked_until = -math.inf
        self._sent_at: deque[float] = deque()
        self._under_way = 0

    def wait(self, now: float, spare: float = 0) -> float:
        """`spare` is the share of a known ceiling to leave for more urgent ones."""
        most, recent = self._most, self._recent(now)
        if self.may_be_refused(now):
            has_to_wait = len(recent) >= most and self._under_way
            return max(self._blocked_until - now, 0.5 if has_to_wait else 0)
        room = max(1, round(most * (1 - spare)))
        frees_at = recent[-room] + _FOLLOW_UP_SPAN if len(recent) >= room else now
        return max(self._blocked_until, frees_at) - now

    def may_be_refused(self, now: float) -> bool:
        return now >= self._ceiling_until

    def spend(self, now: float) -> None:
        while self._sent_at and self._sent_at[0] <= now - _FOLLOW_UP_SPAN:
            self._sent_at.popleft()
        self._sent_at.append(now)
        self._under_way += 1

    def answered(self, now: float, *, was_taken: bool) -> None:
        self._under_way -= 1
        if was_taken and self.may_be_refused(now):
            taken = len(self._recent(now)) - self._under_way
            self._most = max(self._most, taken)

    def refused(self, now: float, retry_after: float, *, was_too_fast: bool) -> None:
        self._sent_at.pop()
        self._blocked_until = now + retry_after
        if was_too_fast:
            taken = len(self._recent(now)) - self._under_way + 1
            self._most = max(_FEWEST_FOLLOW_UPS, taken)
            self._ceiling_until = now + _CEILING_HOLDS

    def _recent(self, now: float) -> list[float]:
        return [at for at in self._sent_at if at > now - _FOLLOW_UP_SPAN]


class Budgets:
    """One channel's."""

    def __init__(self, limits: Limits) -> None:
        self.limits, self.follow_ups = limits, FollowUps()
        self.post, self.edit = Budget(limits.post), Budget(limits.edit)
        self.delete, self.old_edit = Budget(limits.delete), Budget(limits.old_edit)

    def wait_for(self, budget: Budget, now: float, spare: int = 0) -> float:
        """Seconds, by one of these and by the global limit."""
        return max(budget.wait(now, spare), self.limits.all_blocked_until - now)


@dataclass(eq=False)
class Token:
    """What there is to know of an interaction's token, without the secret itself."""

    user_id: int
    ends_at: float
    budget: Budget
    pressed_privately: bool = False
