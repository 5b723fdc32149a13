"""Lists every slash command, handler and kind of job, including those of games and leagues."""

from discord import app_commands

from bot.chat.interactions.controls import by_control_name, handlers_in
from bot.chat.interactions.slash import Command, copy_of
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
from bot.config import Settings
from bot.games.catalog import GAMES, games_on, leaderboards_on
from bot.leagues.feature import LEAGUES
from bot.store.deletion import JOB as DELETION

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


def commands_on(settings: Settings) -> list[Command]:
    """Returns the commands to register, which are those that serve a game that is on."""
    commands = [command for game in games_on(settings) for command in game.commands]
    if LEAGUES.game in settings.games:
        commands += LEAGUES.commands
    return [
        *commands,
        _leaderboard_command(settings),
        stats.stats,
        history.history,
        verify.verify,
        classify.classify,
        deletion.forget_me,
        deletion.reset,
        setup.setup,
        guide.guide,
    ]


def _leaderboard_command(settings: Settings) -> Command:
    """Returns /leaderboard with only the boards that are on as the choices of `by`."""
    boards = [app_commands.Choice(name=key, value=key) for key in leaderboards_on(settings)]
    return app_commands.choices(by=boards)(copy_of(leaderboard.leaderboard))
