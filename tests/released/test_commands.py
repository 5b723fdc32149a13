"""A release may add commands, choices and optional options, and may take none away."""

import pytest

BOARDS = "wins win-rate points streak accuracy duels"
RELEASED = {  # each option's name, type, whether it could be left out, and choices
    "poker": [("card", "string", False, "")],
    "draw": [],
    "duel": [("opponent", "user", False, "")],
    "leaderboard": [
        ("by", "string", True, BOARDS),
        ("period", "string", True, "all month week today"),
    ],
    "stats": [("player", "user", True, "")],
    "history": [],
    "odds": [],
    "verify": [("hand", "integer", True, "")],
    "classify": [("hand", "string", False, ""), ("ace_low", "boolean", True, "")],
    "forget-me": [],
    "reset": [("player", "user", True, "")],
    "help": [],
}


@pytest.mark.parametrize("name", RELEASED)
async def test_a_command_keeps_its_options(room, name):
    [command] = [c for c in await room.env.bot.tree.fetch_commands() if c.name == name]
    assert len(command.options) >= len(RELEASED[name])
    for option, (called, kind, optional, choices) in zip(
        command.options, RELEASED[name], strict=False
    ):
        assert (option.name, option.type.name) == (called, kind)
        assert not (optional and option.required)
        assert {choice.value for choice in option.choices} >= set(choices.split())
    assert not any(option.required for option in command.options[len(RELEASED[name]) :])
