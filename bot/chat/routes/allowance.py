"""Our own count of a rate limit, so that Discord never has to enforce it."""

from bot.clock import Clock


class Allowance:
    """So many requests in any span of so many seconds."""

    def __init__(self, clock: Clock, most: int, *, seconds: float) -> None:
        self._clock, self._most, self._seconds = clock, most, seconds
        self._spent_at: list[float] = []

    def wait(self, spare: int = 0) -> float:
        """The seconds until a request would leave room for `spare` more urgent ones."""
        room = self._most - spare
        if len(self._spent_at) < room:
            return 0
        return max(0, self._spent_at[-room] + self._seconds - self._clock.elapsed())

    def spend(self) -> None:
        self._spent_at = [*self._spent_at[1 - self._most :], self._clock.elapsed()]
