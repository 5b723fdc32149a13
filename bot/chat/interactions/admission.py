"""Limits how many interactions are worked on at once, and how many may wait for their turn."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from weakref import WeakValueDictionary

# One server may use half of each limit, so that there is always room for another server.
_MOST_AT_WORK = 100
# This limit counts the interactions that are waiting together with those at work.
_MOST_PRESENT = 800


class Turnstile:
    """Lets a few tasks go on in each round of the event loop, so a crowd cannot hold it up."""

    def __init__(self) -> None:
        self._places = asyncio.Semaphore(8)

    async def wait_for_turn(self) -> None:
        async with self._places:
            await asyncio.sleep(0)


class Admission:
    """A queue of interactions. Moves have one queue, and everything else has another."""

    def __init__(self) -> None:
        self._places = asyncio.Semaphore(_MOST_AT_WORK)
        # A server's semaphore is dropped as soon as none of its interactions refers to it.
        self._places_by_server: WeakValueDictionary[int, asyncio.Semaphore] = WeakValueDictionary()
        self._present_by_server: Counter[int] = Counter()
        self._total_present = 0
        self.deferrals = Turnstile()
        self.refusals = Turnstile()

    def must_queue(self, server_id: int) -> bool:
        """Returns whether a new interaction from this server would have to wait."""
        return (
            self._total_present >= _MOST_AT_WORK
            or self._present_by_server[server_id] >= _MOST_AT_WORK // 2
        )

    def is_full(self, server_id: int) -> bool:
        """Returns whether a new interaction from this server has no room even to wait."""
        return (
            self._total_present >= _MOST_PRESENT
            or self._present_by_server[server_id] >= _MOST_PRESENT // 2
        )

    @contextmanager
    def present(self, server_id: int) -> Iterator[None]:
        """Counts an interaction from its arrival until it has been answered."""
        self._present_by_server[server_id] += 1
        self._total_present += 1
        try:
            yield
        finally:
            self._total_present -= 1
            self._present_by_server[server_id] -= 1
            if not self._present_by_server[server_id]:
                del self._present_by_server[server_id]

    async def take_place(self, server_id: int, held: ExitStack) -> None:
        """Waits until the interaction may be worked on. Closing `held` gives its place back."""
        server_places = self._places_by_server.get(server_id)
        if server_places is None:
            server_places = asyncio.Semaphore(_MOST_AT_WORK // 2)
            self._places_by_server[server_id] = server_places
        for places in (server_places, self._places):
            await places.acquire()
            held.callback(places.release)
