"""Lists every slash command, handler and kind of job, including those of games and leagues."""

from discord import app_commands

from bot.chat.interactions.controls import Handler, by_control_name, handlers_in
from bot.chat.interactions.slash import Command, copy_of
from bot.chat.live.scene import MatchRules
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
from bot.games.catalog import GAMES, MATCH_RULES, games_on, has_deals_to_verify, leaderboards_on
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
    if LEAGUES.are_on(settings):
        commands += LEAGUES.commands
    if has_deals_to_verify(settings):
        commands.append(verify.verify)
    return [
        *commands,
        _leaderboard_command(settings),
        stats.stats,
        history.history,
        classify.classify,
        deletion.forget_me,
        deletion.reset,
        setup.with_languages(),
        guide.guide,
    ]


def handlers_off(settings: Settings) -> set[Handler]:
    """Returns the handlers to refuse: all of a game that is off, except those that finish play."""
    games_off = [game for game in GAMES if game not in games_on(settings)]
    refused = {
        handler
        for game in games_off
        for handler in game.handlers
        if handler.control.starts_game or not handler.control.is_move
    }
    if not LEAGUES.are_on(settings):
        refused.update(LEAGUES.handlers)
    return refused


def match_rules(settings: Settings) -> dict[str, MatchRules]:
    """Returns the referee's rules for every game, since a match outlasts its game's going off."""
    if LEAGUES.are_on(settings):
        return MATCH_RULES
    return {key: LEAGUES.leaving_nights_alone(rules) for key, rules in MATCH_RULES.items()}


def _leaderboard_command(settings: Settings) -> Command:
    """Returns /leaderboard with only the boards that are on as the choices of `by`."""
    # discord.py offers a name for translation by itself only while it makes the command.
    names = [app_commands.locale_str(key) for key in leaderboards_on(settings)]
    boards = [app_commands.Choice(name=name, value=name.message) for name in names]
    return app_commands.choices(by=boards)(copy_of(leaderboard.leaderboard))
