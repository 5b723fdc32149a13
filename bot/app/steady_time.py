"""The time by which things are deleted, which does not follow a wild jump of the clock at once."""

from bot.clock import Clock

# Both are in seconds. A laptop that wakes from a night's sleep makes a smaller jump.
_WILD_JUMP = 24 * 3600
_BELIEVED_AFTER = 6 * 3600


class SteadyTime:
    """Follows the computer's clock, but believes a jump of over a day only after six hours."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._believed_offset = clock.now() - clock.elapsed()
        self._doubted_since: float | None = None

    def now(self) -> float:
        elapsed = self._clock.elapsed()
        offset = self._clock.now() - elapsed
        if abs(offset - self._believed_offset) > _WILD_JUMP:
            if self._doubted_since is None:
                self._doubted_since = elapsed
            if elapsed - self._doubted_since < _BELIEVED_AFTER:
                return self._believed_offset + elapsed
        self._believed_offset, self._doubted_since = offset, None
        return offset + elapsed
