"""A reply with its picture drawn, in the form that discord.py takes."""

import io
import logging
from dataclasses import dataclass, field, replace
from typing import Any

import discord

from bot.chat.reply import Button, Menu, Modal, Reply
from bot.pictures.canvas import Picture
from bot.worker import Worker

log = logging.getLogger(__name__)

_PICTURE = "picture.png"
_PLAYED_IN = [discord.ChannelType.text, discord.ChannelType.news, discord.ChannelType.public_thread]
_NO_UPLOADS = "Discord would not take the file that goes with this. Ask the bot's host for it."


@dataclass
class Payload:
    reply: Reply
    png: bytes | None = None
    keeps_picture: bool = False  # the message that it edits has that picture already
    _views: list[discord.ui.View] = field(default_factory=list)  # one for each attempt

    @property
    def picture(self) -> Picture | None:
        """The one that its message ends up with."""
        return self.reply.picture if self.png or self.keeps_picture else None

    @property
    def has_uploads(self) -> bool:
        return bool(self.png or self.reply.attachments)

    def drop_uploads(self) -> None:
        text = _NO_UPLOADS if self.reply.attachments else self.reply.text
        self.reply, self.png = replace(self.reply, text=text, attachments=()), None

    def release(self) -> None:
        """A view and its buttons refer to each other. Left to the collector, they cause pauses."""
        while self._views:
            self._views.pop().clear_items()

    def to_send(self) -> dict[str, Any]:
        files = self._files()
        return self._body() | ({"files": files} if files else {})

    def to_edit(self) -> dict[str, Any]:
        """A message keeps its attachments when an edit does not name them."""
        return self._body() | ({} if self.keeps_picture else {"attachments": self._files()})

    def _files(self) -> list[discord.File]:
        """New ones for each attempt, since sending uses them up."""
        picture, files = self.reply.picture, []
        if picture and self.png:
            alt_text = picture.alt_text
            files.append(discord.File(io.BytesIO(self.png), _PICTURE, description=alt_text))
        for attachment in self.reply.attachments:
            files.append(discord.File(io.BytesIO(attachment.content), attachment.name))
        return files

    def _body(self) -> dict[str, Any]:
        reply, view = self.reply, discord.ui.View(timeout=None)
        for control in reply.controls:
            view.add_item(_item(control))
        view.stop()  # or discord.py would keep it in memory
        self._views.append(view)
        embeds = [] if reply.embed is None else [reply.embed]
        if self.picture:
            embeds = [embed.copy().set_image(url=f"attachment://{_PICTURE}") for embed in embeds]
        body: dict[str, Any] = {"content": reply.text, "embeds": embeds, "view": view}
        if reply.pinged:
            users = [discord.Object(user_id) for user_id in reply.pinged]
            body["allowed_mentions"] = discord.AllowedMentions(users=users)
        elif reply.pinged_role:
            roles = [discord.Object(reply.pinged_role)]
            body["allowed_mentions"] = discord.AllowedMentions(roles=roles)
        return body


class Painter:
    """Draws off the event loop."""

    def __init__(self) -> None:
        self._worker = Worker("painter", batch=32)

    async def paint(self, server_id: int, reply: Reply) -> Payload:
        if reply.picture is None:
            return Payload(reply)
        try:
            return Payload(reply, await self._worker.do(server_id, reply.picture.png))
        except Exception:
            log.exception("Could not draw a picture, so the text goes alone")
            return Payload(reply)

    async def idle(self) -> None:
        await self._worker.idle()


def to_modal(modal: Modal) -> discord.ui.Modal:
    made = discord.ui.Modal(title=modal.title, custom_id=modal.custom_id)
    box: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id="text",
        placeholder=modal.hint,
        style=discord.TextStyle.long if modal.is_long else discord.TextStyle.short,
        max_length=4000 if modal.is_long else 100,
    )
    made.add_item(discord.ui.Label(text=modal.label, component=box))
    made.stop()  # as for a view
    return made


def _item(control: Button | Menu) -> discord.ui.Item[Any]:
    if isinstance(control, Button):
        return discord.ui.Button(**vars(control))
    menu: dict[str, Any] = {
        "custom_id": control.custom_id,
        "placeholder": control.prompt,
        "row": control.row,
    }
    match control.of:
        case "channel":
            return discord.ui.ChannelSelect(channel_types=_PLAYED_IN, **menu)
        case "role":
            return discord.ui.RoleSelect(**menu)
        case "member":
            return discord.ui.UserSelect(**menu)
    options = [
        discord.SelectOption(label=label, value=value, default=value == control.chosen)
        for value, label in control.choices.items()
    ]
    return discord.ui.Select(options=options, **menu)
