"""Draws a reply's picture, and turns the reply into the arguments that discord.py takes."""

import io
import logging
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

import discord

from bot.chat.reply import Button, Menu, Modal, Reply
from bot.pictures.canvas import Picture
from bot.poker.language import Sentence, call_in, spoken
from bot.worker import Worker

log = logging.getLogger(__name__)

_PICTURE_NAME = "picture.png"
_CHANNEL_TYPES_FOR_PLAY = [
    discord.ChannelType.text,
    discord.ChannelType.news,
    discord.ChannelType.public_thread,
]
_NO_UPLOADS = Sentence(
    "Discord would not take the file that goes with this. Ask the bot's host for it."
)


@dataclass
class Payload:
    """A reply that is ready to send, because its picture has been drawn."""

    reply: Reply
    png: bytes | None = None
    # This is true for an edit of a message that already has the reply's picture.
    keeps_picture: bool = False
    # Each attempt makes a discord.py view of the controls, which is kept here until `release`.
    _views: list[discord.ui.View] = field(default_factory=list)

    @property
    def picture(self) -> Picture | None:
        """Returns the picture that the message will have once this has been written."""
        return self.reply.picture if self.png or self.keeps_picture else None

    @property
    def has_uploads(self) -> bool:
        return bool(self.png or self.reply.attachments)

    def drop_uploads(self) -> None:
        """Leaves out the picture and any files. The loss of a file is explained in the text."""
        text = _NO_UPLOADS() if self.reply.attachments else self.reply.text
        self.reply = replace(self.reply, text=text, attachments=())
        self.png = None

    def release(self) -> None:
        """Frees the views that the attempts made.

        A view and its buttons refer to each other. If they were left to the garbage collector, it
        would pause the bot.
        """
        while self._views:
            self._views.pop().clear_items()

    def to_send(self) -> dict[str, Any]:
        """Returns discord.py's keyword arguments for sending a new message."""
        arguments = self._body()
        if files := self._files():
            arguments["files"] = files
        return arguments

    def to_edit(self) -> dict[str, Any]:
        """Returns discord.py's keyword arguments for editing a message."""
        arguments = self._body()
        # A message keeps its attachments when an edit does not mention them.
        if not self.keeps_picture:
            arguments["attachments"] = self._files()
        return arguments

    def _files(self) -> list[discord.File]:
        """Returns new file objects for each attempt, because sending uses them up."""
        picture = self.reply.picture
        files = []
        if picture and self.png:
            alt_text = picture.alt_text
            files.append(discord.File(io.BytesIO(self.png), _PICTURE_NAME, description=alt_text))
        for attachment in self.reply.attachments:
            files.append(discord.File(io.BytesIO(attachment.content), attachment.name))
        return files

    def _body(self) -> dict[str, Any]:
        reply = self.reply
        view = discord.ui.View(timeout=None)
        for control in reply.controls:
            view.add_item(_to_item(control))
        # discord.py would keep a view in memory if it had not been stopped.
        view.stop()
        self._views.append(view)
        embeds = [] if reply.embed is None else [reply.embed]
        if self.picture:
            embeds = [
                embed.copy().set_image(url=f"attachment://{_PICTURE_NAME}") for embed in embeds
            ]
        body: dict[str, Any] = {"content": reply.text, "embeds": embeds, "view": view}
        if reply.pinged:
            users = [discord.Object(user_id) for user_id in reply.pinged]
            body["allowed_mentions"] = discord.AllowedMentions(users=users)
        elif reply.pinged_role:
            roles = [discord.Object(reply.pinged_role)]
            body["allowed_mentions"] = discord.AllowedMentions(roles=roles)
        return body


class Painter:
    """Draws pictures in a worker thread, so that the event loop is not held up."""

    def __init__(self) -> None:
        self._worker = Worker("painter", batch=32)

    async def paint(self, server_id: int, reply: Reply) -> Payload:
        if reply.picture is None:
            return Payload(reply)
        draw = partial(call_in, spoken(), reply.picture.png)
        try:
            return Payload(reply, await self._worker.do(server_id, draw))
        except Exception:
            log.exception("Could not draw a picture, so the text goes alone")
            return Payload(reply)

    async def idle(self) -> None:
        """Waits until the thread has nothing to draw."""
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
    # discord.py would keep a modal in memory if it had not been stopped.
    made.stop()
    return made


def _to_item(control: Button | Menu) -> discord.ui.Item[Any]:
    if isinstance(control, Button):
        return discord.ui.Button(**vars(control))
    menu: dict[str, Any] = {
        "custom_id": control.custom_id,
        "placeholder": control.prompt,
        "row": control.row,
    }
    match control.of:
        case "channel":
            return discord.ui.ChannelSelect(channel_types=_CHANNEL_TYPES_FOR_PLAY, **menu)
        case "role":
            return discord.ui.RoleSelect(**menu)
        case "member":
            return discord.ui.UserSelect(**menu)
    options = [
        discord.SelectOption(label=label, value=value, default=value == control.chosen)
        for value, label in control.choices.items()
    ]
    return discord.ui.Select(options=options, **menu)
