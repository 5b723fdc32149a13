"""The buttons of a manager's panel."""

from dataclasses import replace
from datetime import datetime

from bot.chat.context import Context
from bot.chat.reply import Reply, Response
from bot.chat.routes.guild import Reach
from bot.games.holdem.commands.pressing import OUT_OF_SIGHT
from bot.games.holdem.views import controls as holdem_controls
from bot.leagues import when
from bot.leagues.options import NightOptions
from bot.leagues.store import leagues as store
from bot.leagues.store.leagues import LeagueAndNight
from bot.leagues.store.season_changes import Act
from bot.leagues.views import league_controls as controls
from bot.leagues.views import league_views as views
from bot.poker.league.schedule import Weekly
from bot.poker.permissions import LEAGUE
from bot.poker.refusal import Refusal
from bot.store.sql import Sql


def act_of(ctx: Context) -> Act:
    LEAGUE.require(ctx.actor)
    return Act(ctx.player, ctx.now, ctx.id)


async def may_manage(ctx: Context, fixture: LeagueAndNight) -> bool:
    """One that waits for a channel can be reached from anywhere."""
    if not LEAGUE.allows(ctx.actor):
        return False
    channel_id = fixture.channel_id
    return await ctx.sees(channel_id) or await ctx.guild.reach(channel_id) is not Reach.OPEN


async def managed(ctx: Context, league: int, night: int) -> LeagueAndNight:
    LEAGUE.require(ctx.actor)
    fixture = await ctx.read(store.find, ctx.server_id, league, night)
    if not await may_manage(ctx, fixture):
        raise Refusal(OUT_OF_SIGHT)
    return fixture


async def panel(ctx: Context, fixture: LeagueAndNight, note: str | None = None) -> Reply:
    return views.panel(fixture, await ctx.guild.reach(fixture.channel_id), note)


@controls.PANEL.handler
async def show(ctx: Context, league: int, night: int, in_place: bool) -> Reply:
    return replace(await panel(ctx, await managed(ctx, league, night)), in_place=in_place)


@holdem_controls.MANAGE_TOURNAMENT.handler
async def show_for_tournament(ctx: Context, night: int) -> Reply:
    return await panel(ctx, await managed(ctx, 0, night))


@controls.ASK_START.handler
async def ask_start(ctx: Context, league: int, night: int, is_weekly: bool) -> Response:
    LEAGUE.require(ctx.actor)
    return views.start_box(league, night, is_weekly)


@controls.START.handler
async def read_start(ctx: Context, league: int, night: int, is_weekly: bool) -> Reply:
    fixture = await managed(ctx, league, night)
    question = await ask_to_change(
        ctx, fixture, NightOptions(is_weekly=is_weekly or None), ctx.entered
    )
    return replace(question, in_place=True)


async def ask_to_change(
    ctx: Context, fixture: LeagueAndNight, wishes: NightOptions, day: str, time: str = ""
) -> Reply:
    """With only a time, a night keeps its day, and a league its weekday."""
    if not (day or time):
        return views.ask_to_change(fixture, wishes, [])
    zone, night, keeps = fixture.zone, fixture.coming, None
    if night and night.starts_at:
        keeps = datetime.fromtimestamp(night.starts_at, zone).date()
    if fixture.league and (wishes.is_weekly or not night):
        usual = fixture.league.weekly
        if night and night.league_day:
            usual = Weekly(night.league_day, usual.at)
        keeps = usual.next_start(zone, ctx.time).date()
    starts, says_weekly = await ctx.run_apart(when.read_start, day, time, zone, ctx.time, keeps)
    return views.ask_to_change(
        fixture, wishes._replace(is_weekly=1) if says_weekly else wishes, starts
    )


@controls.GRANT.handler
async def grant(ctx: Context, league: int, night: int, packed: str) -> Reply:
    key = (await managed(ctx, league, night)).key
    fixture = await ctx.write(store.change, act_of(ctx), key, NightOptions.unpacked(packed))
    return replace(await panel(ctx, fixture, "Changed."), in_place=True)


@controls.SKIP.handler
async def skip(ctx: Context, league: int, night: int, confirmed: bool) -> Reply:
    fixture = await managed(ctx, league, night)
    if not confirmed:
        return replace(views.ask_to_skip(fixture, ctx.time), in_place=True)
    await ctx.write(store.skip, ctx.server_id, fixture.key, ctx.time)
    goes_on = f" The next is <t:{views.following(fixture, ctx.time)}:F>." if fixture.league else ""
    return Reply(text=f"This night is called off.{goes_on}", in_place=True)


@controls.STOP.handler
async def stop(ctx: Context, league: int, night: int, confirmed: bool) -> Reply:
    fixture = await managed(ctx, league, night)
    if not confirmed:
        return replace(views.ask_to_stop(fixture), in_place=True)

    async def stop_as_it_is_now(sql: Sql) -> None:
        await store.stop(sql, await store.find(sql, ctx.server_id, league, night), ctx.time)

    await ctx.write(stop_as_it_is_now)
    return Reply(text="The league has stopped.", in_place=True)
