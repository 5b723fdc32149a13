"""How many interactions are worked on at once, and how many may wait."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from weakref import WeakValueDictionary

# A server may have half of each, so that there is always room for another.
AT_WORK, WAITING = 100, 800


class Turnstile:
    """Lets a few through in each round of the event loop, so that other work goes on between."""

    def __init__(self) -> None:
        self._few = asyncio.Semaphore(8)

    async def wait_for_turn(self) -> None:
        async with self._few:
            await asyncio.sleep(0)


class Admission:
    """One line of interactions. Moves have one, and all the others have another."""

    def __init__(self) -> None:
        self._places = asyncio.Semaphore(AT_WORK)
        self._places_of: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()
        self._present: Counter[int] = Counter()
        self._everyone = 0
        self.deferrals, self.refusals = Turnstile(), Turnstile()

    def must_queue(self, server_id: int) -> bool:
        return self._everyone >= AT_WORK or self._present[server_id] >= AT_WORK // 2

    def is_full(self, server_id: int) -> bool:
        return self._everyone >= WAITING or self._present[server_id] >= WAITING // 2

    @contextmanager
    def present(self, server_id: int) -> Iterator[None]:
        """Counts an interaction from its arrival until it has been answered."""
        self._present[server_id] += 1
        self._everyone += 1
        try:
            yield
        finally:
            self._everyone -= 1
            self._present[server_id] -= 1
            if not self._present[server_id]:
                del self._present[server_id]

    async def take_place(self, server_id: int, held: ExitStack) -> None:
        """Waits for a place at work, which is given up when `held` is closed."""
        theirs = self._places_of.get(server_id)
        if theirs is None:
            theirs = self._places_of[server_id] = asyncio.Semaphore(AT_WORK // 2)
        for places in (theirs, self._places):
            await places.acquire()
            held.callback(places.release)
