"""A reply as a plain value, and the buttons on it."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Any

import discord

from bot.chat.context import Interaction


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
    buttons: Sequence[Button] = ()
    private: bool = False
    in_place: bool = False  # rewrites the message that the pressed button is on

    def message(self) -> dict[str, Any]:
        """The arguments that all of discord.py's ways to send or edit have in common."""
        view = discord.ui.View(timeout=None)
        for button in self.buttons:
            view.add_item(discord.ui.Button(**vars(button)))
        view.stop()  # or discord.py would keep it in memory
        return {"content": self.text, "embeds": [self.embed] if self.embed else [], "view": view}


Press = Callable[..., Awaitable[Reply]]


@dataclass(frozen=True)
class Action:
    """What a kind of button does.

    A button's id is `name:argument:…` and holds all that a press needs, so it outlives the
    process. Old messages keep their buttons for ever: never change a released name or arguments.
    """

    name: str
    press: Press

    def button(self, label: str, *arguments: object, **looks: Any) -> Button:
        return Button(":".join(map(str, (self.name, *arguments))), label, **looks)

    async def __call__(self, interaction: Interaction, *arguments: str) -> Reply:
        return await self.press(interaction, *arguments)


def action(name: str) -> Callable[[Press], Action]:
    return lambda press: Action(name, press)
