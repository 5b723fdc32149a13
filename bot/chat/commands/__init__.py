"""Every slash command and every kind of button. Each module holds one group."""

from typing import Any

from discord import app_commands

from bot.chat.commands import classify, guide, leaderboard, poker

COMMANDS: list[app_commands.Command[Any, ..., None]] = [
    poker.poker,
    leaderboard.leaderboard,
    classify.classify,
    guide.guide,
]
ACTIONS = {
    action.name: action
    for action in (
        poker.play_again,
        leaderboard.turn_page,
    )
}
