"""Nothing that a handler defines or changes can be left unconnected by forgetting it."""

import importlib
import pkgutil
from types import ModuleType

import pytest
from discord import app_commands

import bot
from bot.chat.interactions.controls import Control, Handler, by_control_name, handlers_in
from bot.commands.catalog import HANDLERS, commands_on
from bot.config import Settings


def defined(kind):
    """Returns every value of this class in any module of the bot, by its name."""
    return {
        f"{module.name}.{name}": value
        for module in pkgutil.walk_packages(bot.__path__, "bot.")
        if module.name != "bot.__main__"
        for name, value in vars(importlib.import_module(module.name)).items()
        if isinstance(value, kind)
    }


async def answer(ctx):
    pass


def test_every_control_has_a_handler():
    handled = {handler.control for handler in HANDLERS.values()}
    assert handled == set(defined(Control).values()), "Give `handlers_in` the handler's module."


def test_every_handler_is_in_use():
    assert set(HANDLERS.values()) == set(defined(Handler).values())


def test_every_slash_command_is_listed():
    assert {command.callback for command in commands_on(Settings())} == {
        command.callback for command in defined(app_commands.Command).values()
    }


def test_a_control_with_two_handlers_is_an_error():
    control = Control[()]("twice")
    with pytest.raises(ValueError, match="Two handlers answer controls named 'twice'"):
        by_control_name([control.handler(answer), control.handler(answer)])


def test_two_controls_with_one_name_are_an_error():
    with pytest.raises(ValueError, match="a name of its own"):
        by_control_name([Control[()]("same").handler(answer), Control[()]("same").handler(answer)])


def test_a_handler_belongs_to_the_module_that_defines_it_and_not_to_one_that_imports_it():
    defines, imports = ModuleType(__name__), ModuleType("another")
    defines.answer = imports.answer = Control[()]("shared").handler(answer)
    assert handlers_in(defines) == [defines.answer]
    assert handlers_in(imports) == []
