"""Every slash command, kind of control and kind of job, the games' own included."""

from bot.chat.interactions.slash import Command
from bot.commands import (
    classify,
    deletion,
    deletion_job,
    guide,
    history,
    leaderboard,
    setup,
    stats,
    verify,
    weekly,
)
from bot.games.catalog import GAMES, JOBS_OF_GAMES
from bot.store.deletion import JOB as DELETION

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
        setup.check,
        setup.stop_results,
        deletion.confirm_forget,
        deletion.confirm_reset,
        deletion.cancel,
    )
}
JOBS = JOBS_OF_GAMES | {weekly.JOB: weekly.post_winners, DELETION: deletion_job.finish_deletions}
