"""What a command or a button answers with, as plain values."""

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
    choices: Mapping[str, str]  # each value's label
    chosen: str | None = None
    row: int | None = None
    of: Literal["channel", "role", "member"] | None = None  # the server's own, in place of choices


class Attachment(NamedTuple):
    name: str
    content: bytes


@dataclass(frozen=True)
class Reply:
    embed: discord.Embed | None = None
    text: str | None = None
    picture: Picture | None = None  # shown in the embed, whose text must be complete without it
    attachments: Sequence[Attachment] = ()
    controls: Sequence[Button | Menu] = ()
    private: bool = False
    in_place: bool = False  # rewrites the message that the pressed button is on
    pinged: tuple[int, ...] = ()  # the only users that it may notify
    pinged_role: int | None = None
    nonce: str | None = None  # Discord posts it once, however often it is sent in a few minutes
    newer_than: int = 0  # with a nonce: a message like it from before this id is another one


@dataclass(frozen=True)
class Modal:
    """A modal with one box to type in."""

    custom_id: str
    title: str
    label: str
    hint: str
    is_long: bool = False  # whether it takes many lines


@dataclass(frozen=True)
class Overlay:
    """A note, a question or a menu inside a private message, which goes on being kept true."""

    text: str | None = None  # under its first line
    controls: Sequence[Button | Menu] = ()  # in place of its last row, so that no other moves
    instead: Reply | None = None  # in place of all but its first line
    is_urgent: bool = False  # then the picture and all other rows make way, to fit a phone

    @property
    def waits_for_press(self) -> bool:
        return bool(self.controls or self.instead)

    def over(self, reply: Reply) -> Reply:
        text = "\n".join(filter(None, (reply.text, self.text))) or None
        if self.instead:
            return replace(self.instead, text=text)
        if not self.controls:
            return replace(reply, text=text)
        if self.is_urgent:
            return replace(reply, text=text, picture=None, controls=self.controls)
        last_row = max((control.row or 0 for control in reply.controls), default=0)
        above = [control for control in reply.controls if (control.row or 0) < last_row]
        own = [replace(control, row=last_row + (control.row or 0)) for control in self.controls]
        return replace(reply, text=text, controls=[*above, *own])


class Place(Enum):
    PRESSED = auto()  # the message that the button is on
    BOTTOM = auto()  # a new public message, to which the one before then points
    PRIVATE = auto()  # the caller's own private message


@dataclass(frozen=True)
class Show:
    """Answers with a match as it stands, in a message that is kept true from then on."""

    match: Match
    place: Place = Place.PRESSED
    note: str | None = None  # above it, this once
    pinged: tuple[int, ...] = ()
    overlay: Overlay | None = None  # for the caller's private message
    watching: int | None = None  # the part of the match that their private message is to follow
    part: int | None = None  # the only one that has changed, if that is so
    due: float = 0  # that part's next deadline


class ChannelCheck:
    """Answers by trying, in this channel, each kind of message that play depends on."""


Response: TypeAlias = Reply | Modal | Show | ChannelCheck
