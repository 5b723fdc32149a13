"""Shows what is planned in a server, which is what /tournament does when it is given no options."""

from bot.chat.context import Context
from bot.chat.reply import Overlay, Response
from bot.games.holdem.commands import opening as holdem_opening
from bot.games.holdem.commands import pressing
from bot.leagues.commands import managing
from bot.leagues.store import competitions
from bot.leagues.store.competitions import Competition, CompetitionKey
from bot.leagues.views import choosing
from bot.leagues.views import league_controls as controls
from bot.poker.permissions import LEAGUE
from bot.poker.refusal import Refusal


async def in_sight(ctx: Context, in_server: list[Competition]) -> list[Competition]:
    """Returns the competitions that the caller may be shown."""
    return [each for each in in_server if await _may_see(ctx, each)]


async def show_planned(ctx: Context, visible: list[Competition], note: str | None) -> Response:
    """Shows what this channel has, or else what the server has. Of several, it asks which."""
    in_channel = [each for each in visible if each.channel_id == ctx.channel_id]
    first, *others = in_channel or visible
    # Someone who types the command beside a night that is being played wants their seat at once.
    # If two are being played, such as a final and a league's night, they must still choose.
    played_here = [each for each in in_channel if each.night and each.night.has_begun]
    if others and played_here != [first]:
        return choosing.ask_which([first, *others], note)
    return await _show(ctx, first, note)


@controls.SHOW_CHOSEN.handler
async def show_chosen(ctx: Context) -> Response:
    league_id, night_number = map(int, ctx.entered.split())
    key = CompetitionKey(league_id, night_number)
    competition = await ctx.read(competitions.find, ctx.server_id, key)
    if not await _may_see(ctx, competition):
        raise Refusal(pressing.OUT_OF_SIGHT())
    return await _show(ctx, competition, note=None)


async def _may_see(ctx: Context, competition: Competition) -> bool:
    if LEAGUE.allows(ctx.actor):
        return await managing.may_manage(ctx, competition)
    return competition.night is not None and await ctx.sees(competition.night.channel_id)


async def _show(ctx: Context, competition: Competition, note: str | None) -> Response:
    if LEAGUE.allows(ctx.actor):
        return await _show_to_manager(ctx, competition)
    assert competition.night, "A member is shown only a competition that has an open night."
    await pressing.mark_present(ctx, competition.night.number)
    return pressing.show_seat(ctx, competition.night.number, Overlay(note))


async def _show_to_manager(ctx: Context, competition: Competition) -> Response:
    """Shows the tournament if it is in this channel and is a one-off, or the manager is playing.

    Otherwise it shows the manager's panel.
    """
    night = competition.night
    if night and night.channel_id == ctx.channel_id:
        event = await pressing.mark_present(ctx, night.number)
        entrant = event.entrant_of(ctx.player)
        if not competition.league or (entrant and event.holds(entrant)):
            return await holdem_opening.show_running_event(ctx, event, None)
    return await managing.panel(ctx, competition)
