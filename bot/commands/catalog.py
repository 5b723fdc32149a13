"""Every slash command and every kind of control, the games' own included."""

from bot.chat.slash import Command
from bot.commands import classify, deletion, guide, history, leaderboard, stats, verify
from bot.games.catalog import GAMES

COMMANDS: list[Command] = [
    *(command for game in GAMES for command in game.commands),
    leaderboard.leaderboard,
    stats.stats,
    history.history,
    verify.verify,
    classify.classify,
    deletion.forget_me,
    deletion.reset,
    guide.guide,
]
HANDLERS = {
    handler.name: handler
    for handler in (
        *(handler for game in GAMES for handler in game.handlers),
        leaderboard.turn_page,
        history.turn_page,
        deletion.confirm_forget,
        deletion.confirm_reset,
        deletion.cancel,
    )
}
