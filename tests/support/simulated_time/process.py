"""One run of the bot in simulated time, which can be killed as a real process can."""

import asyncio


class SimulatedProcess:
    """Tracks the bot's tasks, database connections and sockets, so that a kill ends them all."""

    def __init__(self):
        self.is_alive = True
        self.told_to_stop = asyncio.Event()
        # A dict keeps the tasks in order, which a set would not.
        self.tasks = {}
        self.connections = []
        self.sockets = []

    def adopt(self, task):
        self.tasks[task] = None
        task.add_done_callback(self._reap)
        if not self.is_alive:
            task.cancel()

    def require_alive(self):
        if not self.is_alive:
            raise asyncio.CancelledError

    def kill(self):
        self.is_alive = False
        for connection in self.connections:
            connection.close()
        for socket in self.sockets:
            socket.closed = True
        for task in list(self.tasks):
            task.cancel()

    def _reap(self, task):
        del self.tasks[task]
        if not (self.is_alive or task.cancelled()):
            # Reading the error keeps asyncio from logging it. A killed process reports nothing.
            task.exception()
