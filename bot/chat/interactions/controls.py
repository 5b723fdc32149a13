"""Buttons, menus and modals, and the handlers that answer them.

A `Control` is one kind of button, menu or modal. Its id has the form `name:argument:argument` and
holds everything that the handler needs, so a control still works after a restart.

If a release changes what a control's arguments mean, it must give the control a new name.
Otherwise a button on an old message would do something that its label does not say.
"""

import inspect
from collections.abc import Awaitable, Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from types import ModuleType
from typing import Any, Generic, Literal, TypeVarTuple

from discord import ButtonStyle

from bot.chat.context import Context
from bot.chat.reply import Button, Menu, Modal, Response
from bot.poker.language import Sentence, say
from bot.poker.refusal import Refusal

Arguments = TypeVarTuple("Arguments")

OUT_OF_DATE = Sentence(
    "That button is out of date. A game goes on from its command: `/help` lists them."
)


@dataclass(frozen=True)
class Handler:
    """The function that answers one control, with the types of the arguments in its id."""

    control: "Control[*tuple[Any, ...]]"
    function: Callable[..., Awaitable[Response]]
    argument_types: tuple[Callable[[str], object], ...]

    async def __call__(self, ctx: Context, words: list[str]) -> Response:
        """Calls the function. `words` are the parts of the id that follow the control's name."""
        if self.argument_types[-1:] == (str,):
            # A last argument that is text may itself contain colons, so its parts are rejoined.
            last = len(self.argument_types) - 1
            words = [*words[:last], ":".join(words[last:])]
        try:
            typed_words = zip(self.argument_types, words, strict=True)
            arguments = [_read_argument(kind, word) for kind, word in typed_words]
        except ValueError:
            raise Refusal(OUT_OF_DATE()) from None
        return await self.function(ctx, *arguments)


class Control(Generic[*Arguments]):
    """One kind of button, menu or modal.

    The type parameters are the arguments in its id. mypy checks them both where the control is
    put on a message and where it is handled.

    Set `is_move` for a control that is pressed during play. A move does not count towards the
    rate limit, and never waits behind a command.

    Once the host has turned a game off, only its moves are answered, so that play can be finished.
    Set `starts_game` for a move that must be refused then too.
    """

    def __init__(self, name: str, *, is_move: bool = False, starts_game: bool = False) -> None:
        self.name = name
        self.is_move = is_move
        self.starts_game = starts_game

    def handler(self, function: Callable[[Context, *Arguments], Awaitable[Response]]) -> Handler:
        """Marks a function as this control's handler, so that `handlers_in` finds it."""
        _, *parameters = inspect.signature(function).parameters.values()
        return Handler(self, function, tuple(parameter.annotation for parameter in parameters))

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
        """Returns a menu that Discord fills with the server's channels, roles or members."""
        return Menu(self._id(arguments), prompt, {}, of=of)

    def modal(
        self, title: str, *arguments: *Arguments, label: str, hint: str, is_long: bool = False
    ) -> Modal:
        return Modal(self._id(arguments), title, label, hint, is_long)

    def _id(self, arguments: tuple[object, ...]) -> str:
        return ":".join([self.name, *map(_write_argument, arguments)])


def handlers_in(*modules: ModuleType) -> list[Handler]:
    """Returns every handler that these modules define.

    `tests/chat/test_wiring.py` fails if a control's handler is in a module that nobody lists.
    """
    return [
        value
        for module in modules
        for value in vars(module).values()
        if isinstance(value, Handler) and value.function.__module__ == module.__name__
    ]


def by_control_name(handlers: Iterable[Handler]) -> dict[str, Handler]:
    """Returns the handlers by their controls' names. Raises `ValueError` if two share a name."""
    by_name: dict[str, Handler] = {}
    for handler in handlers:
        name = handler.control.name
        if name in by_name:
            raise ValueError(
                f"Two handlers answer controls named {name!r}: {_place_of(by_name[name])} and "
                f"{_place_of(handler)}. Give each control one handler and a name of its own."
            )
        by_name[name] = handler
    return by_name


def pager(turn_to: Callable[[str, int], Button], page: int, more: bool) -> list[Button]:
    """Returns the Previous and Next buttons, or no buttons if there is only one page.

    `turn_to` makes a button from its label and the number of the page that it opens.
    """
    if page == 1 and not more:
        return []
    return [
        replace(
            turn_to(say("Previous", context="button that turns a page"), page - 1),
            disabled=page == 1,
        ),
        replace(
            turn_to(say("Next", context="button that turns a page"), page + 1), disabled=not more
        ),
    ]


def _place_of(handler: Handler) -> str:
    return f"{handler.function.__module__}.{handler.function.__name__}"


def _write_argument(argument: object) -> str:
    if isinstance(argument, bool):
        return "1" if argument else "0"
    return str(argument)


def _read_argument(kind: Callable[[str], object], word: str) -> object:
    if kind is bool:
        return word == "1"
    return kind(word)
