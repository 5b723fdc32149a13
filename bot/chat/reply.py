"""What a command or a button answers with, as plain values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple, TypeAlias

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


class Attachment(NamedTuple):
    name: str
    content: bytes


@dataclass(frozen=True)
class Reply:
    embed: discord.Embed | None = None
    text: str | None = None
    picture: Picture | None = None  # shown in the embed, whose text must be complete without it
    attachment: Attachment | None = None
    controls: Sequence[Button | Menu] = ()
    private: bool = False
    in_place: bool = False  # rewrites the message that the pressed button is on
    ping: int | None = None  # the one user that it may notify
    nonce: str | None = None  # Discord posts it once, however often it is sent in a few minutes
    changed: Sequence[Match] = ()  # matches whose messages and deadlines need another look


@dataclass(frozen=True)
class Modal:
    """A modal with one box to type in."""

    custom_id: str
    title: str
    label: str
    hint: str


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
    ping: int | None = None


Response: TypeAlias = Reply | Modal | Show
