"""Reads the database for the checks, which see only what has been committed."""

import sqlite3
from contextlib import contextmanager

from bot.games.holdem.store import hands
from tests.support.host.simulated import DATABASE


class Stored:
    def __init__(self):
        self._open()
        # This maps an event and an entry to its user, even after that user is deleted.
        self._users = {}

    def _open(self):
        self._sql = sqlite3.connect(DATABASE, isolation_level=None)
        self._sql.row_factory = sqlite3.Row

    def close(self):
        self._sql.close()

    @contextmanager
    def closed(self):
        self.close()
        yield
        self._open()

    def rows(self, statement, *values):
        return self._sql.execute(statement, values).fetchall()

    def row(self, statement, *values):
        return next(iter(self.rows(statement, *values)), None)

    def hand(self, event, number):
        found = self.row(
            f"""SELECT {hands.PACKED}, seed, interaction_id
                FROM holdem_hands AS hands JOIN holdem_events AS events ON events.number = event
                WHERE event = ? AND hands.number = ?""",
            event,
            number,
        )
        return found and hands.unpack(*found)

    def user(self, event, entry):
        """Returns the user id of an entry in an event, or None for a computer."""
        if (event, entry) not in self._users:
            theirs = "SELECT entry, user_id FROM holdem_players WHERE event = ?"
            self._users |= {(event, each): user for each, user in self.rows(theirs, event)}
        return self._users.setdefault((event, entry), None)
