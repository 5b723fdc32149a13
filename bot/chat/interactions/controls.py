"""Buttons, menus and modals. An id, `name:argument:…`, holds all that a press needs.

So each outlives a restart. An id may change between releases, but to a new name: an old message's
button must not come to mean something else.
"""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, replace
from typing import Generic, Literal, TypeVarTuple

from discord import ButtonStyle

from bot.chat.context import Context
from bot.chat.reply import Button, Menu, Modal, Response
from bot.poker.refusal import Refusal

Arguments = TypeVarTuple("Arguments")

UNKNOWN = "That button is out of date. A game goes on from its command: `/help` lists them."


@dataclass(frozen=True)
class Handler:
    """What using one kind of control does."""

    name: str
    free: bool
    act: Callable[..., Awaitable[Response]]
    types: tuple[Callable[[str], object], ...]

    async def __call__(self, ctx: Context, words: list[str]) -> Response:
        if self.types[-1:] == (str,):  # text at the end may hold colons of its own
            last = len(self.types) - 1
            words = [*words[:last], ":".join(words[last:])]
        try:
            arguments = [_read(kind, word) for kind, word in zip(self.types, words, strict=True)]
        except ValueError:
            raise Refusal(UNKNOWN) from None
        return await self.act(ctx, *arguments)


class Control(Generic[*Arguments]):
    """One kind of control. mypy holds both its uses and its handler to its arguments.

    A `free` one is a move: it does not count towards the rate limit, nor wait behind a command.
    """

    def __init__(self, name: str, *, free: bool = False) -> None:
        self.name, self.free = name, free

    def handler(self, act: Callable[[Context, *Arguments], Awaitable[Response]]) -> Handler:
        _, *parameters = inspect.signature(act).parameters.values()
        return Handler(self.name, self.free, act, tuple(each.annotation for each in parameters))

    def button(
        self,
        label: str,
        *arguments: *Arguments,
        style: ButtonStyle = ButtonStyle.secondary,
        disabled: bool = False,
        row: int | None = None,
    ) -> Button:
        return Button(self._id(arguments), label, style, disabled, row)

    def menu(
        self,
        prompt: str,
        *arguments: *Arguments,
        choices: Mapping[str, str],
        chosen: str | None = None,
    ) -> Menu:
        return Menu(self._id(arguments), prompt, choices, chosen)

    def menu_of(
        self, prompt: str, *arguments: *Arguments, of: Literal["channel", "role", "member"]
    ) -> Menu:
        return Menu(self._id(arguments), prompt, {}, of=of)

    def modal(
        self, title: str, *arguments: *Arguments, label: str, hint: str, is_long: bool = False
    ) -> Modal:
        return Modal(self._id(arguments), title, label, hint, is_long)

    def _id(self, arguments: tuple[object, ...]) -> str:
        words = (int(each) if isinstance(each, bool) else each for each in arguments)
        return ":".join(map(str, (self.name, *words)))


def pager(turn_to: Callable[[str, int], Button], page: int, more: bool) -> list[Button]:
    """Previous and Next, each made from its label and the page that it turns to."""
    if page == 1 and not more:
        return []
    return [
        replace(turn_to("Previous", page - 1), disabled=page == 1),
        replace(turn_to("Next", page + 1), disabled=not more),
    ]


def _read(kind: Callable[[str], object], word: str) -> object:
    return word == "1" if kind is bool else kind(word)
