"""Where one match is shown: what its public message, its private ones and its pings share."""

from contextlib import suppress

from bot.chat.live.sent_message import SentMessage
from bot.chat.live.slow_lane import SlowLane
from bot.chat.live.updater import Updater
from bot.chat.reply import Reply
from bot.chat.routes.channel_route import ChannelRoute
from bot.chat.routes.failures import Gone, Refused, Undelivered
from bot.chat.routes.interaction_route import InteractionRoute
from bot.chat.routes.payload import Painter, Payload
from bot.clock import Clock
from bot.store.matches import Match


class MatchChannel:
    def __init__(self, match: Match, painter: Painter, slow_lane: SlowLane, clock: Clock) -> None:
        self.clock = clock
        self.match, self._painter, self.slow_lane = match, painter, slow_lane
        self.name = f"{match.game} {match.number}"
        self.channel: ChannelRoute | None = None
        self.tidying = Updater(clock, self.name, self._tidy)
        self._tokens: dict[int, InteractionRoute] = {}  # each user's newest; the newest of all last
        self._leftovers: list[tuple[SentMessage, Reply | None]] = []

    def offer(self, token: InteractionRoute) -> None:
        """A token sends to its own channel, so one from any other is of no use."""
        if token.channel is self.channel:
            others = {u: t for u, t in self._tokens.items() if u != token.user_id and t.lasts}
            self._tokens = others | {token.user_id: token}

    def move_to(self, channel: ChannelRoute) -> None:
        if channel is not self.channel:
            self.channel, self._tokens = channel, {}

    def token_of(self, user_id: int) -> InteractionRoute | None:
        token = self._tokens.get(user_id)
        return token if token and token.lasts else None

    @property
    def newest_token(self) -> InteractionRoute | None:
        return next((token for token in reversed(self._tokens.values()) if token.lasts), None)

    async def paint(self, reply: Reply, over: SentMessage | None = None) -> Payload:
        """A picture that the message has already is not uploaded again, or it would flash."""
        if over and reply.picture and reply.picture == over.picture:
            return Payload(reply, keeps_picture=True)
        return await self._painter.paint(self.match.server_id, reply)

    def retire(self, message: SentMessage, line: Reply | None = None) -> None:
        """Shrinks it to a line, or deletes it."""
        if message.channel and not line:
            message.channel.screen.removed(message.id)
        self._leftovers.append((message, line))
        self.tidying.wake()

    async def _tidy(self) -> None:
        failures = []
        for leftover in list(self._leftovers):
            message, line = leftover
            try:
                with suppress(Gone, Refused):
                    await (message.edit(Payload(line)) if line else message.delete())
                self._leftovers.remove(leftover)
            except Undelivered as failure:
                failures.append(failure)
        if failures:
            raise failures[0]
