"""A reply as a plain value, and the buttons on it."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any

import discord

from bot.chat.context import Interaction
from bot.pictures.canvas import Picture


@dataclass(frozen=True)
class Button:
    custom_id: str
    label: str
    style: discord.ButtonStyle = discord.ButtonStyle.secondary
    disabled: bool = False
    row: int | None = None


@dataclass(frozen=True)
class Reply:
    embed: discord.Embed | None = None
    text: str | None = None
    picture: Picture | None = None  # shown in the embed, whose text must be complete without it
    buttons: Sequence[Button] = ()
    private: bool = False
    in_place: bool = False  # rewrites the message that the pressed button is on
    ping: int | None = None  # the one user that it may notify
    then: Callable[[int | None], Awaitable[None]] | None = None  # runs after, with the message's id


@dataclass(frozen=True)
class ButtonKind:
    """A button's id, `name:argument:…`, holds all that a press needs, so it outlives a restart.

    Old messages keep their buttons for ever: never change a released name or its arguments.
    """

    name: str

    def button(self, label: str, *arguments: object, **looks: Any) -> Button:
        return Button(":".join(map(str, (self.name, *arguments))), label, **looks)

    def pager(self, *arguments: object, page: int, more: bool) -> list[Button]:
        """Previous and Next, with the page to turn to as the last argument."""
        if page == 1 and not more:
            return []
        return [
            self.button("Previous", *arguments, page - 1, disabled=page == 1),
            self.button("Next", *arguments, page + 1, disabled=not more),
        ]


Press = Callable[..., Awaitable[Reply]]


@dataclass(frozen=True)
class Action(ButtonKind):
    """A kind of button, and what pressing it does."""

    press: Press
    free: bool  # of the rate limit, which must not keep anyone from finishing a hand

    async def __call__(self, interaction: Interaction, *arguments: str) -> Reply:
        return await self.press(interaction, *arguments)


def action(name: str, *, free: bool = False) -> Callable[[Press], Action]:
    return lambda press: Action(name, press, free)
