"""The plain values with which a handler answers a command or a press."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from typing import Literal, NamedTuple, TypeAlias

import discord

from bot.pictures.canvas import Picture
from bot.store.matches import Match


@dataclass(frozen=True)
class Button:
    custom_id: str
    label: str
    style: discord.ButtonStyle = discord.ButtonStyle.secondary
    disabled: bool = False
    row: int | None = None


@dataclass(frozen=True)
class Menu:
    custom_id: str
    prompt: str
    # This maps each value to the label that is shown for it.
    choices: Mapping[str, str]
    chosen: str | None = None
    row: int | None = None
    # If this is set, Discord lists the server's channels, roles or members in place of `choices`.
    of: Literal["channel", "role", "member"] | None = None


class Attachment(NamedTuple):
    name: str
    content: bytes


@dataclass(frozen=True)
class Reply:
    """The content of one message, and how it is to be sent."""

    embed: discord.Embed | None = None
    text: str | None = None
    # The picture is shown in the embed, whose text must be complete without it.
    picture: Picture | None = None
    attachments: Sequence[Attachment] = ()
    controls: Sequence[Button | Menu] = ()
    private: bool = False
    # If this is set, someone has chosen to tell the channel, so it is public in a quiet server too.
    is_shared: bool = False
    # If this is set, the reply rewrites the message that the pressed control is on.
    in_place: bool = False
    # These are the only users whom the message may notify.
    pinged: tuple[int, ...] = ()
    pinged_role: int | None = None
    # Discord posts a message with a nonce only once, however often it is sent in a few minutes.
    nonce: str | None = None
    # When a post with a nonce is looked for, only messages with a greater id count as that post.
    newer_than: int = 0


@dataclass(frozen=True)
class Modal:
    """A pop-up form with one box to type in.

    Open it from a button, never from a menu. A menu cannot be drawn again once it has opened a
    modal, so whoever closed the modal could not make the same choice a second time.
    """

    custom_id: str
    title: str
    label: str
    hint: str
    # If this is set, the box takes many lines.
    is_long: bool = False


@dataclass(frozen=True)
class Overlay:
    """A note, a question or a menu that is laid over a player's private message in a match.

    The message beneath the overlay is still kept up to date.
    """

    # This is added below the message's own text, and so above its embed.
    text: str | None = None
    # These replace the last row of controls, so that no other row moves.
    controls: Sequence[Button | Menu] = ()
    # This replaces everything but the message's own text.
    instead: Reply | None = None
    # If this is set, the picture and all other controls are left out, to fit a phone's screen.
    is_urgent: bool = False

    @property
    def waits_for_press(self) -> bool:
        return bool(self.controls or self.instead)

    def over(self, reply: Reply) -> Reply:
        """Returns the reply with this overlay laid over it."""
        lines = [line for line in (reply.text, self.text) if line]
        text = "\n".join(lines) if lines else None
        if self.instead:
            return replace(self.instead, text=text)
        if not self.controls:
            return replace(reply, text=text)
        if self.is_urgent:
            return replace(reply, text=text, picture=None, controls=self.controls)
        last_row = max(map(_row_of, reply.controls), default=0)
        kept = [control for control in reply.controls if _row_of(control) < last_row]
        added = [replace(control, row=last_row + _row_of(control)) for control in self.controls]
        return replace(reply, text=text, controls=[*kept, *added])


def _row_of(control: Button | Menu) -> int:
    return 0 if control.row is None else control.row


class Place(Enum):
    """The message in which a `Show` appears."""

    # This is the message that the pressed control is on.
    PRESSED = auto()
    # This is a new public message. The previous one is rewritten to point to it.
    BOTTOM = auto()
    # This is the caller's own private message.
    PRIVATE = auto()


@dataclass(frozen=True)
class Show:
    """An answer that shows a match as it stands, in a message that is then kept up to date."""

    match: Match
    place: Place = Place.PRESSED
    # The note is shown above the match, in this answer only.
    note: str | None = None
    pinged: tuple[int, ...] = ()
    # The overlay is laid over the caller's private message.
    overlay: Overlay | None = None
    # This is the part of the match, such as a table, that the caller's private message follows.
    watching: int | None = None
    # If only one part of the match has changed, naming it here saves reading the others.
    part: int | None = None
    # This is that part's next deadline, which saves the referee from reading every deadline.
    due: float = 0


class ChannelCheck:
    """An answer that tests, in this channel, each kind of message that play depends on."""


class Dismiss:
    """An answer that removes the private message that the pressed control is on."""


Response: TypeAlias = Reply | Modal | Show | ChannelCheck | Dismiss
