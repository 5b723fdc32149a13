"""A release may add commands, choices and optional options, and may take none away."""

import pytest

BOARDS = "wins win-rate points streak accuracy duels holdem daily"
PERIODS = "all month week today yesterday last-week last-month"
RELEASED = {  # each option's name, type, whether it could be left out, and choices
    "poker": [("card", "string", False, "")],
    "draw": [],
    "duel": [("opponent", "user", True, "")],
    "leaderboard": [
        ("by", "string", True, BOARDS),
        ("period", "string", True, PERIODS),
    ],
    "stats": [("player", "user", True, "")],
    "history": [],
    "odds": [],
    "verify": [("hand", "integer", True, "")],
    "classify": [("hand", "string", False, ""), ("ace_low", "boolean", True, "")],
    "forget-me": [],
    "reset": [("player", "user", True, "")],
    "help": [],
    "holdem": [
        ("pace", "string", True, "quick normal long"),
        ("clock", "integer", True, ""),
        ("computers", "integer", True, ""),
        ("form", "string", True, "game drop-in"),
        ("chips", "integer", True, ""),
    ],
    "tournament": [
        ("day", "string", True, ""),
        ("time", "string", True, ""),
        ("weekly", "boolean", True, ""),
        ("pace", "string", True, "quick normal long"),
        ("clock", "integer", True, ""),
        ("chips", "integer", True, ""),
        ("reentries", "integer", True, ""),
        ("computers", "integer", True, ""),
    ],
    "season": [("new", "string", True, "")],
    "equity": [("hands", "string", False, ""), ("board", "string", True, "")],
    "daily": [],
    "setup": [
        ("timezone", "string", True, ""),
        ("results", "channel", True, ""),
        ("quiet", "boolean", True, ""),
    ],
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
