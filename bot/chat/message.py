"""A reply with its picture drawn, in the form that discord.py takes."""

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import discord

from bot.batch import Batcher
from bot.chat.reply import Reply
from bot.pictures.canvas import Picture

_FILENAME = "picture.png"


@dataclass(frozen=True)
class Message:
    reply: Reply
    file: discord.File | None = None

    def to_send(self) -> dict[str, Any]:
        return self._body() | ({"file": self.file} if self.file else {})

    def to_edit(self) -> dict[str, Any]:
        return self._body() | {"attachments": [self.file] if self.file else []}

    def _body(self) -> dict[str, Any]:
        reply, view = self.reply, discord.ui.View(timeout=None)
        for button in reply.buttons:
            view.add_item(discord.ui.Button(**vars(button)))
        view.stop()  # or discord.py would keep it in memory
        embeds = [] if reply.embed is None else [reply.embed]
        for embed in embeds:
            embed.set_image(url=f"attachment://{_FILENAME}" if self.file else None)
        body: dict[str, Any] = {
            "content": reply.text,
            "embeds": embeds,
            "view": view,
        }
        if reply.ping:
            body["allowed_mentions"] = discord.AllowedMentions(users=[discord.Object(reply.ping)])
        return body


class Painter:
    """Draws off the event loop. Pictures that wait together share one trip to its thread."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(1, "painter")
        self._batcher = Batcher(self._draw, most=8)

    async def illustrate(self, reply: Reply, may_attach: bool) -> Message:
        if reply.picture is None or not may_attach:
            return Message(reply)
        png = io.BytesIO(await self._batcher.do(reply.picture))
        return Message(reply, discord.File(png, _FILENAME, description=reply.picture.alt_text))

    async def _draw(self, pictures: list[Picture]) -> list[bytes]:
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._thread, lambda: [each.png() for each in pictures])
