"""Tells the time for deciding what to delete, so that a briefly wrong clock deletes nothing."""

from bot.clock import Clock

# A laptop that wakes from a night's sleep makes a smaller jump than this.
_WILD_JUMP_SECONDS = 24 * 3600
_BELIEVED_AFTER_SECONDS = 6 * 3600


class SteadyTime:
    """Follows the computer's clock, but believes a jump of over a day only after six hours."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        # The offset between the two kinds of time changes only when the clock jumps.
        self._believed_offset = clock.now() - clock.elapsed()
        self._doubted_since: float | None = None

    def now(self) -> float:
        elapsed = self._clock.elapsed()
        offset = self._clock.now() - elapsed
        if abs(offset - self._believed_offset) > _WILD_JUMP_SECONDS:
            if self._doubted_since is None:
                self._doubted_since = elapsed
            if elapsed - self._doubted_since < _BELIEVED_AFTER_SECONDS:
                return self._believed_offset + elapsed
        self._believed_offset = offset
        self._doubted_since = None
        return offset + elapsed
