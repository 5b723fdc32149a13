"""The host, which runs the bot against the stand-in for Discord.

A host is the stand-in together with a way to start and stop the bot. `simulated.py` and
`process.py` are the two ways. A test that uses only what `Host` declares works with either.
"""

import signal
from abc import ABC, abstractmethod

from tests.support.standin import StandIn


class Host(StandIn, ABC):
    """Use a host in `async with`, which kills the bot at the end if it is still running."""

    @abstractmethod
    async def run(self, **settings):
        """Starts the bot in the current folder, and returns once it is ready for commands.

        A simulated host takes the fields of `Settings`, and a process takes environment variables.
        """

    @abstractmethod
    async def stop(self, stop_signal=signal.SIGTERM):
        """Stops the bot, and returns once it has gone. With SIGKILL it cannot tidy up first."""

    @property
    @abstractmethod
    def logged(self):
        """Returns everything that the bot has logged, in all of its runs."""
