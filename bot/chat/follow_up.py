"""Tells the rest of the bot what a piece of work has changed in the database.

A handler never has to say that it has added a job or changed a match. The store notes both while
it writes, and `ServerContext.write` keeps those notes once the write is committed. When the work
is over, `FollowUp` wakes the job runner and the referee, and has the matches' messages updated.

This waits for the end of the work, and not only for the commit, so that the person who asked gets
their answer before the bot posts anything else.
"""

from bot.chat.context import ServerContext
from bot.chat.jobs import JobRunner
from bot.chat.live.courier import Courier
from bot.chat.live.referee import Referee
from bot.chat.routes.interaction_route import InteractionRoute
from bot.store.jobs import JobAdded
from bot.store.matches import Match


class FollowUp:
    def __init__(self, courier: Courier, referee: Referee, jobs: JobRunner) -> None:
        self._courier = courier
        self._referee = referee
        self._jobs = jobs

    def act_on_notes(self, server: ServerContext, token: InteractionRoute | None = None) -> None:
        """Acts on everything that has been written through this context, oldest first.

        If there is a `token`, the changed matches may use it to reach the person who asked.
        """
        for note in server.notes:
            if isinstance(note, JobAdded):
                self._jobs.wake()
            elif isinstance(note, Match):
                self._referee.wake()
                self._courier.delivery(note).refresh(token)
        server.notes.clear()
