"""A reply with its picture drawn, in the form that discord.py takes."""

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any

import discord

from bot.chat.reply import Reply

_FILENAME = "picture.png"
_painter = ThreadPoolExecutor(1, "painter")  # one, since pictures share fonts and cached pieces


@dataclass(frozen=True)
class Message:
    reply: Reply
    file: discord.File | None = None

    @staticmethod
    async def of(reply: Reply, may_attach: bool) -> "Message":
        if reply.picture is None or not may_attach:
            return Message(reply)
        png = await asyncio.get_running_loop().run_in_executor(_painter, reply.picture.png)
        file = discord.File(io.BytesIO(png), _FILENAME, description=reply.picture.alt_text)
        return Message(reply, file)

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
