"""Limits how many commands and presses one player may make in a minute, apart from moves."""

from collections import OrderedDict

from discord.app_commands import Cooldown

from bot.chat import markup
from bot.clock import Clock
from bot.poker.language import say
from bot.poker.refusal import Refusal


class RateLimit:
    """Keeps a cooldown for each recent player. A limit of 0 means that there is no limit.

    discord.py's `checks.cooldown` is not used, because it does not cover buttons and it looks at
    every player on each use.
    """

    def __init__(self, clock: Clock, per_minute: int) -> None:
        self._clock = clock
        self._per_minute = per_minute
        # The keys are user ids, in the order in which their cooldowns end.
        self._cooldowns: OrderedDict[int, Cooldown] = OrderedDict()

    def spend(self, user_id: int) -> None:
        """Counts one use, or raises a `Refusal` if the player has none left in this minute."""
        if not self._per_minute:
            return
        # The time must never be 0, or `Cooldown` would read the computer's clock in its place.
        now = self._clock.elapsed() + 1
        self._drop_ended_cooldowns(now)
        cooldown = self._cooldowns.setdefault(user_id, Cooldown(self._per_minute, 60))
        if wait := cooldown.update_rate_limit(now):
            ends = round(self._clock.now() + wait)
            raise Refusal(
                say(
                    "The limit here is {most} a minute. Try again {countdown}.",
                    most=self._per_minute,
                    countdown=markup.countdown(ends),
                )
            )

    def _drop_ended_cooldowns(self, now: float) -> None:
        while self._cooldowns:
            oldest = next(iter(self._cooldowns.values()))
            if oldest.get_tokens(now) < self._per_minute:
                return
            self._cooldowns.popitem(last=False)
