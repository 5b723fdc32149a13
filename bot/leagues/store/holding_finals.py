"""Opens a season's final, and records how it ended."""

from typing import NamedTuple

from bot.leagues.options import DEFAULT_PLAN
from bot.leagues.store import (
    announcements,
    competitions,
    finals,
    nights,
    opening,
    seasons,
    shelf,
    standings,
)
from bot.leagues.store.competitions import Competition
from bot.leagues.store.finals import Final
from bot.leagues.store.nights import Night, NightPlan
from bot.leagues.store.season_changes import ManagerAction
from bot.leagues.store.seasons import Season
from bot.poker.hand import Player
from bot.poker.holdem.event.event import Event
from bot.poker.holdem.event.forms import TOURNAMENT
from bot.poker.holdem.event.scoring import has_played
from bot.poker.holdem.event.stages import Ending
from bot.poker.language import say, say_count
from bot.poker.refusal import Refusal
from bot.store.sql import Sql

FEWEST_FINALISTS = 2
MOST_FINALISTS = TOURNAMENT.most_entrants

# A night that ends in one of these ways is opened again, or may be, so its finalists are kept.
_MAY_GO_ON = (Ending.ELSEWHERE, Ending.MISSED, Ending.TOO_EARLY)


class FinalProposal(NamedTuple):
    """The final that a season would have if it were opened now."""

    season: Season
    channel_id: int
    last_rank: int
    finalists: list[Player]
    plan: NightPlan
    # These people won an earlier final of the season.
    earlier_winners: list[Player]
    # These are the server's other nights that are not over.
    other_nights: list[Night]


async def propose(
    sql: Sql, server_id: int, channel_id: int, season_number: int, last_rank: int
) -> FinalProposal:
    """Works out a final in this channel. Raises `Refusal` if it could not be opened."""
    season = await seasons.numbered(sql, server_id, season_number)
    if any(final.is_open for final in await finals.of_season(sql, server_id, season.number)):
        raise Refusal(
            say(
                "This season has a final already. `/tournament` in its channel shows it, "
                "and can move it or call it off."
            )
        )
    await competitions.require_room(sql, server_id, channel_id, is_league=False)
    rows = await standings.of_season(sql, server_id, season.number)
    finalists = [row.player for row in rows if row.rank <= last_rank]
    if len(finalists) < FEWEST_FINALISTS:
        raise Refusal(
            say("A final needs two people in the standings. Play a night that counts first.")
        )
    if len(finalists) > MOST_FINALISTS:
        raise Refusal(
            say_count(
                "With ties, {count} would qualify, and a tournament holds {most}. Type a "
                "smaller number.",
                "With ties, {count} would qualify, and a tournament holds {most}. Type a "
                "smaller number.",
                len(finalists),
                most=MOST_FINALISTS,
            )
        )
    in_server = await competitions.in_server(sql, server_id)
    return FinalProposal(
        season=season,
        channel_id=channel_id,
        last_rank=last_rank,
        finalists=finalists,
        plan=_plan(in_server, channel_id),
        earlier_winners=await finals.winners(sql, server_id, season.number),
        other_nights=[each.night for each in in_server if each.night],
    )


async def open_final(
    sql: Sql, action: ManagerAction, proposal: FinalProposal, name: str, starts_at: int
) -> Night:
    """Opens a final that was proposed in the same transaction, and invites its finalists."""
    server_id = action.server_id
    season_number = proposal.season.number
    if starts_at <= action.at:
        raise Refusal(say("That time has passed. Press **Hold a final** again, and give another."))
    await _drop_shelved_finals(sql, server_id, season_number)
    plan = proposal.plan._replace(name=name)
    match = await opening.open_night(
        sql, server_id, proposal.channel_id, plan, action.at, starts_at
    )
    await finals.add(
        sql, server_id, season_number, match.number, proposal.last_rank, proposal.finalists
    )
    night = await nights.find(sql, match.number)
    assert night, "The night has just been opened."
    await opening.request_post(sql, match, proposal.channel_id, action.at)
    await announcements.invite(sql, night, proposal.finalists, action.interaction_id)
    return night


async def conclude(sql: Sql, final: Final, event: Event) -> None:
    """Records how a final ended. One that was played joins its own season, even a closed one."""
    if event.ending in _MAY_GO_ON:
        return
    if event.hands:
        season = await seasons.numbered(sql, final.server_id, final.season)
        await seasons.add_night(sql, season, final.night_number)
    if winners := _winners(event):
        await finals.set_winners(sql, final, winners)
    await finals.forget_finalists(sql, final.night_number)


async def call_off_all(sql: Sql, server_id: int, now: float) -> None:
    """Calls off a server's coming finals, and gives up its shelved ones, as its seasons go."""
    for season in await seasons.every(sql, server_id):
        await _drop_shelved_finals(sql, server_id, season.number)
    for night in await nights.open_in(sql, server_id):
        if night.is_final:
            await nights.change_event(sql, night, lambda event: event.end_early(now))


def _plan(in_server: list[Competition], channel_id: int) -> NightPlan:
    """Returns a plan with the terms of the channel's league, or else of any league."""
    leagues = [each.league for each in in_server if each.league]
    in_channel = [league for league in leagues if league.channel_id == channel_id]
    plans = [league.plan for league in in_channel + leagues]
    model = plans[0] if plans else DEFAULT_PLAN
    return NightPlan(model.terms, is_friendly=True)


def _winners(event: Event) -> list[Player]:
    """Returns who won, which is nobody if the final was called off or its places do not count."""
    if not (event.hands and event.ending and event.ending.gives_points):
        return []
    results = event.results()
    return [
        entrant.player
        for entrant in event.contestants
        if entrant.player and results[entrant.entry].place == 1 and has_played(event, entrant)
    ]


async def _drop_shelved_finals(sql: Sql, server_id: int, season_number: int) -> None:
    """Keeps a final that was missed from coming back if the clock is set back."""
    its_finals = await finals.of_season(sql, server_id, season_number)
    numbers = {final.night_number for final in its_finals}
    for shelved in await shelf.nights_of(sql, server_id):
        if shelved.id in numbers:
            await shelf.drop(sql, shelved)
