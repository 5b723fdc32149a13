"""Keeps in memory the two choices of /setup that are needed before the database can be asked.

A deferral fixes who will see the answer, and is often made because the database is slow. An
apology for a database that has failed must still be in the server's language.
"""

from bot.poker.language import ENGLISH, Language
from bot.store import servers
from bot.store.database import NO_SERVER, Database
from bot.text import translations


class Preferences:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._quiet_ids: set[int] = set()
        self._code_by_server: dict[int, str] = {}
        self._code_by_user: dict[int, str] = {}

    async def refresh(self) -> None:
        self._quiet_ids = await self._database.read(NO_SERVER, servers.quiet_ids)
        self._code_by_server = await self._database.read(NO_SERVER, servers.language_codes)

    def is_quiet(self, server_id: int | None) -> bool:
        return server_id in self._quiet_ids

    def note_direct_message(self, user_id: int, locale: str) -> None:
        """Has a member's direct messages follow the language that their app is now set to."""
        self._code_by_user[user_id] = translations.nearest_code(locale)

    def language(self, server_id: int) -> Language:
        """Returns the language of a server, or of the direct messages of the user with this id."""
        if server_id in self._code_by_user:
            return translations.load(self._code_by_user[server_id])
        return translations.load(self._code_by_server.get(server_id, ENGLISH.code))
