"""Counts what is left of each of Discord's rate limits, so that the bot can wait before it asks.

Discord publishes none of these limits. The figures here are first guesses, which its answers then
correct. Times are the clock's elapsed seconds.
"""

import math
from collections import deque
from dataclasses import dataclass, field
from typing import NamedTuple

# The limit on follow-ups is shared by all the tokens of a channel, and counts private messages too.
_FOLLOW_UPS_GUESSED = 30
_FOLLOW_UP_WINDOW_SECONDS = 61
_LOWEST_FOLLOW_UP_CEILING = 3
_CEILING_HOLDS_SECONDS = 60 * 60
# Beyond the guess, a follow-up waits this long at a time for the previous one to be answered.
_PROBE_WAIT_SECONDS = 0.5


class RateLimitHeaders(NamedTuple):
    """The rate limit headers of one answer from Discord."""

    limit: int
    remaining: int
    reset_after: float


@dataclass
class Limit:
    """A limit of `most` requests in `seconds`.

    All the budgets of one kind share a limit, so what one of them learns applies to the others.
    """

    most: int
    seconds: float
    is_guess: bool = True


@dataclass
class Limits:
    """The limit for each kind of request. The whole bot shares one set."""

    # This applies to each token's requests, apart from its first response.
    token: Limit = field(default_factory=lambda: Limit(5, 2.05))
    # These apply to each channel. An old edit is an edit of a message that is over an hour old.
    post: Limit = field(default_factory=lambda: Limit(5, 5.5))
    edit: Limit = field(default_factory=lambda: Limit(5, 5.5))
    delete: Limit = field(default_factory=lambda: Limit(5, 5.5))
    old_edit: Limit = field(default_factory=lambda: Limit(3, 20.5))
    # Discord's global limit blocks every channel until this time. It does not apply to tokens.
    all_blocked_until: float = -math.inf


class Budget:
    """How much of one limit a token or a channel has used."""

    def __init__(self, limit: Limit) -> None:
        self.limit = limit
        # After a refusal, such as for a missing permission, the plan avoids this route until then.
        self.refused_until = -math.inf
        self._used = 0
        self._resets_at = -math.inf

    def wait(self, now: float, spare: int = 0) -> float:
        """Returns the seconds until a request can be made that leaves `spare` requests unused."""
        # The first request is always allowed, however small the limit is.
        usable = max(1, self.limit.most - spare)
        if self._used < usable:
            return 0
        return max(0, self._resets_at - now)

    def spend(self, now: float) -> None:
        if now >= self._resets_at:
            self._used = 0
        self._used += 1
        self._resets_at = max(self._resets_at, now + self.limit.seconds)

    def learn(self, headers: RateLimitHeaders, now: float, *, may_free: bool) -> None:
        """Corrects the limit and the count from an answer. Only `may_free` lets the count fall."""
        used = headers.limit - headers.remaining
        if used == 1:
            # This request began a new window, so the time until the reset is the window's length.
            self.limit.seconds = headers.reset_after
        self.limit.most = headers.limit
        self.limit.is_guess = False
        self._used = used if may_free else max(used, self._used)
        self._resets_at = now + headers.reset_after

    def exhaust(self, until: float) -> None:
        self._used = self.limit.most
        self._resets_at = until


class FollowUps:
    """The budget for one channel's follow-ups, whose limit is in no header.

    The limit is found by trying. Follow-ups go past the guess one at a time, until one gets a 429
    for going too fast. The number that Discord took is then the *ceiling*. It is kept to for an
    hour, after which the search begins again.
    """

    def __init__(self) -> None:
        # This many follow-ups in one window are thought to be safe.
        self._most = _FOLLOW_UPS_GUESSED
        self._ceiling_until = -math.inf
        self._blocked_until = -math.inf
        self._sent_at: deque[float] = deque()
        self._under_way = 0

    def wait(self, now: float, spare_share: float = 0) -> float:
        """Returns the seconds until a follow-up can go and leave a share of any ceiling unused."""
        recent = self._recent(now)
        if self.may_be_refused(now):
            is_probing = len(recent) >= self._most and self._under_way > 0
            return max(self._blocked_until - now, _PROBE_WAIT_SECONDS if is_probing else 0)
        usable = max(1, round(self._most * (1 - spare_share)))
        has_room_at = now
        if len(recent) >= usable:
            has_room_at = recent[-usable] + _FOLLOW_UP_WINDOW_SECONDS
        return max(self._blocked_until, has_room_at) - now

    def has_plenty(self, now: float) -> bool:
        """Returns whether over half of the follow-ups that are thought to be safe are unused."""
        return now >= self._blocked_until and len(self._recent(now)) < self._most / 2

    def may_be_refused(self, now: float) -> bool:
        """Returns whether no ceiling is known, so that any follow-up could get a 429."""
        return now >= self._ceiling_until

    def spend(self, now: float) -> None:
        while self._sent_at and self._sent_at[0] <= now - _FOLLOW_UP_WINDOW_SECONDS:
            self._sent_at.popleft()
        self._sent_at.append(now)
        self._under_way += 1

    def answered(self, now: float, *, was_taken: bool) -> None:
        """Records that a follow-up has ended in any way. One that was taken can raise the guess."""
        self._under_way -= 1
        if was_taken and self.may_be_refused(now):
            taken = len(self._recent(now)) - self._under_way
            self._most = max(self._most, taken)

    def refused(self, now: float, retry_after: float, *, was_too_fast: bool) -> None:
        """Records a 429. This is called before `answered` is called for the same follow-up."""
        self._sent_at.pop()
        self._blocked_until = now + retry_after
        if was_too_fast:
            others_under_way = self._under_way - 1
            taken = len(self._recent(now)) - others_under_way
            self._most = max(_LOWEST_FOLLOW_UP_CEILING, taken)
            self._ceiling_until = now + _CEILING_HOLDS_SECONDS

    def _recent(self, now: float) -> list[float]:
        return [at for at in self._sent_at if at > now - _FOLLOW_UP_WINDOW_SECONDS]


class Budgets:
    """All the budgets of one channel."""

    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self.follow_ups = FollowUps()
        self.post = Budget(limits.post)
        self.edit = Budget(limits.edit)
        self.delete = Budget(limits.delete)
        self.old_edit = Budget(limits.old_edit)

    def wait_for(self, budget: Budget, now: float) -> float:
        """Returns the seconds until both this budget and the global limit have room."""
        return max(budget.wait(now), self.limits.all_blocked_until - now)


@dataclass(eq=False)
class Token:
    """What the plan may know of an interaction's token, which does not include the secret."""

    user_id: int
    ends_at: float
    budget: Budget
    # This is true if the interaction was a press on a private message.
    pressed_privately: bool = False
