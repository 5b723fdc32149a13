"""How fast one player may go."""

from collections import OrderedDict

from discord.app_commands import Cooldown

from bot.clock import Clock
from bot.poker.refusal import Refusal


class RateLimit:
    """Not `checks.cooldown`, which misses buttons and looks at every player on each use."""

    def __init__(self, clock: Clock, per_minute: int) -> None:
        self._clock, self._per_minute = clock, per_minute
        self._cooldowns: OrderedDict[int, Cooldown] = OrderedDict()  # the first to end comes first

    def spend(self, user_id: int) -> None:
        if not self._per_minute:
            return
        at = self._clock.elapsed() + 1  # for 0, `Cooldown` would read the computer's own clock
        cooldowns = self._cooldowns
        while cooldowns and next(iter(cooldowns.values())).get_tokens(at) == self._per_minute:
            cooldowns.popitem(last=False)
        cooldown = cooldowns.setdefault(user_id, Cooldown(self._per_minute, 60))
        if wait := cooldown.update_rate_limit(at):
            ends = round(self._clock.now() + wait)
            raise Refusal(f"The limit here is {self._per_minute} a minute. Try again <t:{ends}:R>.")
