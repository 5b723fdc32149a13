"""Everything that the rest of the bot needs from leagues and seasons, as one value."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import tzinfo

from bot.chat.context import ServerContext
from bot.chat.interactions.controls import Handler, handlers_in
from bot.chat.interactions.slash import Command
from bot.chat.jobs import DoJob
from bot.chat.live.scene import MatchRules
from bot.config import Settings
from bot.games.holdem.store.hooks import TournamentHooks
from bot.leagues import announcing, upkeep, waiting
from bot.leagues.commands import (
    changing,
    final,
    managing,
    pasting,
    season,
    season_managing,
    showing,
    tournament,
)
from bot.leagues.hooks import TOURNAMENT_HOOKS
from bot.leagues.store import competitions, leagues, nights, pastes, stopping, upkeep_job
from bot.leagues.store.changing import keep_local_hour
from bot.store.sql import Sql


@dataclass(frozen=True)
class LeagueParts:
    commands: Sequence[Command]
    handlers: Sequence[Handler]
    jobs: Mapping[str, DoJob]
    # These must be added to every connection on which hold'em is played, shown or deleted.
    hooks: TournamentHooks

    are_on: Callable[[Settings], bool]
    # While leagues are off, the referee must be given each game's rules through this function.
    leaving_nights_alone: Callable[[MatchRules], MatchRules]
    # Call this at each start, before the referee runs.
    wait_or_return: Callable[[Sql, Settings, float], Awaitable[None]]

    tell_of_reset: Callable[[ServerContext, list[nights.EntryList]], Awaitable[None]]

    # Each of the rest takes a server's id, and acts on all of that server's leagues.
    count: Callable[[Sql, int], Awaitable[int]]
    stop: Callable[[Sql, int, float], Awaitable[None]]
    # Read these lists before a server is reset, and hand them to `tell_of_reset` afterwards.
    entry_lists: Callable[[Sql, int], Awaitable[list[nights.EntryList]]]
    # Call this when a channel has been deleted, a thread has been locked or unlocked, or the
    # server has chosen a language.
    look_again: Callable[[Sql, int], Awaitable[None]]
    # Call this with the old time zone, after the server has chosen a new one. It returns False
    # if every league has a zone of its own.
    keep_local_hour: Callable[[Sql, int, tzinfo, float], Awaitable[bool]]


LEAGUES = LeagueParts(
    commands=[tournament.tournament, season.season],
    handlers=handlers_in(
        tournament, showing, managing, changing, season, season_managing, final, pasting
    ),
    jobs={upkeep_job.JOB: upkeep.run, pastes.EXPIRY_JOB: pasting.expire},
    hooks=TOURNAMENT_HOOKS,
    are_on=waiting.are_leagues_on,
    leaving_nights_alone=waiting.leaving_nights_alone,
    wait_or_return=waiting.wait_or_return,
    count=leagues.count,
    stop=stopping.stop_all_leagues,
    entry_lists=nights.entry_lists,
    tell_of_reset=announcing.tell_of_reset,
    look_again=competitions.schedule_upkeep_if_any,
    keep_local_hour=keep_local_hour,
)
