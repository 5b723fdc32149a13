"""A match's pings. An edit notifies nobody, so each is a new public message."""

from collections.abc import Awaitable, Callable, Collection

from bot.chat.live.match_channel import MatchChannel
from bot.chat.live.private_message import PrivateMessage
from bot.chat.live.scene import Ping
from bot.chat.live.sent_message import SentMessage, post
from bot.chat.live.updater import Updater
from bot.chat.reply import Reply
from bot.chat.routes.failures import Interrupted, NoRoom
from bot.chat.routes.payload import Payload

_MOST_MENTIONS = 80  # that fit in a message
_CROWD, _GATHERS_FOR = 10, 1.5  # from so many readers, pings wait these seconds for one another


class Pings:
    def __init__(
        self,
        where: MatchChannel,
        readers: Collection[PrivateMessage],
        store: Callable[[], Awaitable[None]],
    ) -> None:
        """`store` saves which have been sent, so that a restart does not send them again."""
        self._where, self._readers, self._store = where, readers, store
        self._gathering_since: float | None = None
        self.sent: dict[SentMessage, list[str]] = {}  # with the keys of those in it
        self.updating = Updater(where.clock, where.name, self._update)

    def look_again(self) -> None:
        if self.sent or self._due:
            self.updating.wake()

    @property
    def _due(self) -> list[tuple[PrivateMessage, Ping]]:
        return [(reader, ping) for reader in self._readers for ping in reader.pings]

    async def _update(self) -> None:
        due = self._due
        wanted = {ping.key for _, ping in due}
        for message in [message for message, keys in self.sent.items() if wanted.isdisjoint(keys)]:
            del self.sent[message]
            self._where.retire(message)
        sent = {key for keys in self.sent.values() for key in keys}
        for reader, ping in due:
            if ping.key in sent:
                reader.note_reached(ping)
        try:
            await self._send_some([(reader, ping) for reader, ping in due if ping.key not in sent])
        finally:
            await self._store()

    async def _send_some(self, unsent: list[tuple[PrivateMessage, Ping]]) -> None:
        channel = self._where.channel
        if not (unsent and channel):
            self._gathering_since = None
            return
        self._gathering_since = self._gathering_since or self._where.clock.elapsed()
        wait = self._gathering_since + _GATHERS_FOR - self._where.clock.elapsed()
        if len(self._readers) >= _CROWD and wait > 0:
            raise NoRoom(wait)
        _, first = unsent[0]
        alike = [(reader, ping) for reader, ping in unsent if ping.text == first.text]
        alike = alike[:_MOST_MENTIONS]
        users = tuple(reader.user_id for reader, _ in alike)
        mentions = " ".join(f"<@{user_id}>" for user_id in users)
        reply = Reply(text=f"{mentions}, {first.text}", controls=[first.button], pinged=users)
        try:
            # The channel first, since seats need the follow-ups.
            message = await post(Payload(reply), [channel, self._where.newest_token], channel)
        except Interrupted:
            for reader, _ in alike:
                reader.note_unreached()
            raise
        self.sent[message] = [ping.key for _, ping in alike]
        self.updating.wake()
