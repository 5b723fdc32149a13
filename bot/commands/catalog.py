"""Lists every slash command, handler and kind of job, including those of games and leagues."""

from bot.chat.interactions.controls import by_control_name, handlers_in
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
from bot.games.catalog import GAMES
from bot.leagues.feature import LEAGUES
from bot.store.deletion import JOB as DELETION

COMMANDS: list[Command] = [
    *(command for game in GAMES for command in game.commands),
    *LEAGUES.commands,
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
HANDLERS = by_control_name(
    [
        *(handler for game in GAMES for handler in game.handlers),
        *LEAGUES.handlers,
        *handlers_in(deletion, guide, history, leaderboard, setup),
    ]
)
JOBS = {
    **LEAGUES.jobs,
    weekly.JOB: weekly.post_winners,
    DELETION: deletion_job.finish_deletions,
}
