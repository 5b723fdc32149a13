"""Every slash command, kind of control and kind of match, the games' own included."""

from bot.chat.interactions.slash import Command
from bot.commands import (
    classify,
    deletion,
    eraser,
    guide,
    history,
    leaderboard,
    setup,
    stats,
    verify,
    weekly,
)
from bot.games.catalog import GAMES, MATCH_RULES
from bot.store.deletion import KEY as DELETION

COMMANDS: list[Command] = [
    *(command for game in GAMES for command in game.commands),
    leaderboard.leaderboard,
    stats.stats,
    history.history,
    verify.verify,
    classify.classify,
    deletion.forget_me,
    deletion.reset,
    setup.setup,
    guide.guide,
]
HANDLERS = {
    handler.name: handler
    for handler in (
        *(handler for game in GAMES for handler in game.handlers),
        leaderboard.turn_page,
        leaderboard.choose_board,
        leaderboard.choose_period,
        history.turn_page,
        guide.turn_to,
        setup.stop_results,
        deletion.confirm_forget,
        deletion.confirm_reset,
        deletion.cancel,
    )
}
RULES = MATCH_RULES | {weekly.KEY: weekly.RULES, DELETION: eraser.RULES}
