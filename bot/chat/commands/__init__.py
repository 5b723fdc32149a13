"""Every slash command and every kind of button. Each module holds one group."""

from typing import Any

from discord import app_commands

from bot.chat.commands import (
    classify,
    deletion,
    draw,
    duel,
    guide,
    history,
    leaderboard,
    odds,
    poker,
    stats,
    verify,
)

COMMANDS: list[app_commands.Command[Any, ..., None]] = [
    poker.poker,
    draw.draw,
    duel.duel,
    leaderboard.leaderboard,
    stats.stats,
    history.history,
    odds.odds,
    verify.verify,
    classify.classify,
    deletion.forget_me,
    deletion.reset,
    guide.guide,
]
ACTIONS = {
    action.name: action
    for action in (
        poker.play_again,
        draw.deal,
        draw.mark,
        draw.swap,
        duel.accept,
        duel.decline,
        duel.withdraw,
        duel.my_hand,
        duel.mark,
        duel.swap,
        duel.rematch,
        leaderboard.turn_page,
        history.turn_page,
        deletion.confirm_forget,
        deletion.confirm_reset,
        deletion.cancel,
    )
}
