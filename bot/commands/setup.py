"""/setup, with which a manager sees and changes a server's settings."""

from dataclasses import replace
from datetime import datetime

import discord
from discord import app_commands

from bot.chat import markup
from bot.chat.context import Context, ServerContext
from bot.chat.interactions.controls import Control
from bot.chat.interactions.slash import MOST_SUGGESTIONS, privately, suggesting
from bot.chat.reply import ChannelCheck, Reply
from bot.chat.routes.failures import Undelivered
from bot.commands import timezones, weekly
from bot.leagues.feature import LEAGUES
from bot.poker.periods import Calendar
from bot.poker.permissions import SERVER
from bot.poker.refusal import Refusal
from bot.store import servers
from bot.store.servers import Setup
from bot.store.sql import Sql

CHECK = Control[()]("setup-check")
STOP_RESULTS = Control[()]("setup-no-results")

_LEAGUE_KEEPS_ITS_HOUR = (
    "A league on the server's time zone keeps its hour on the new clock, for its next night too."
)
_LEAGUE_KEEPS_ITS_ZONE = "The league has a time zone of its own, so its nights do not move."
_WITH_CREATE_EVENTS = (
    "With Create Events, I would also list each poker night among the server's events."
)
_INTEGRATIONS = (
    "To turn a command off in this server or in one channel, use **Server Settings → "
    "Integrations**."
)
_FIRST_POST = Reply(text="Each week's poker winners will be posted here.")


class _TextChannel(app_commands.Transformer):
    """Turns a channel option into the channel's id.

    discord.py's own transformer would fail for a channel that is not in its cache.
    """

    type = discord.AppCommandOptionType.channel
    channel_types = [discord.ChannelType.text, discord.ChannelType.news]  # noqa: RUF012

    async def transform(self, _: discord.Interaction, channel: discord.abc.Snowflake, /) -> int:
        return channel.id


@app_commands.command()
@app_commands.describe(
    timezone="Where days, weeks and months begin, from the next midnight",
    results="A channel for each week's winners",
    quiet="Whether answers are private, apart from games that people play together",
)
@app_commands.guild_only
@app_commands.default_permissions(manage_guild=True)
@privately
async def setup(
    ctx: Context,
    timezone: app_commands.Range[str, None, 100] | None = None,
    results: app_commands.Transform[int, _TextChannel] | None = None,
    quiet: bool | None = None,
) -> Reply:
    """See or change this server's settings."""
    SERVER.require(ctx.actor)
    zone = timezones.read_zone(timezone, ctx.time) if timezone else None
    if results:
        await _try_posting(ctx, results)

    async def change(sql: Sql) -> Reply:
        chosen = await servers.setup(sql, ctx.server_id)
        old_zone = chosen.calendar.zone
        if zone and zone != old_zone:
            chosen = chosen._replace(calendar=chosen.calendar.moved_to(zone, ctx.time))
        if quiet is not None:
            chosen = chosen._replace(quiet=quiet)
        if results:
            chosen = chosen._replace(results_channel=results)
        await _save(sql, ctx, chosen)
        reply = _show(ctx, chosen)
        if chosen.calendar.zone != old_zone and await LEAGUES.count(sql, ctx.server_id):
            has_followed = await LEAGUES.keep_local_hour(sql, ctx.server_id, old_zone, ctx.time)
            if LEAGUES.are_on(ctx.settings):
                note = _LEAGUE_KEEPS_ITS_HOUR if has_followed else _LEAGUE_KEEPS_ITS_ZONE
                return replace(reply, text=note)
        return reply

    return await ctx.write(change)


@setup.autocomplete("timezone")
@suggesting
async def suggest(server: ServerContext, typed: str) -> dict[str, str]:
    now = server.clock.now()
    return {
        zone.name: zone.label(now) for zone in timezones.suggestions(typed, now)[:MOST_SUGGESTIONS]
    }


@CHECK.handler
async def check(ctx: Context) -> ChannelCheck:
    SERVER.require(ctx.actor)
    return ChannelCheck()


@STOP_RESULTS.handler
async def stop_results(ctx: Context) -> Reply:
    SERVER.require(ctx.actor)

    async def change(sql: Sql) -> Setup:
        chosen = (await servers.setup(sql, ctx.server_id))._replace(results_channel=None)
        await _save(sql, ctx, chosen)
        return chosen

    return _show(ctx, await ctx.write(change))


async def _save(sql: Sql, ctx: Context, chosen: Setup) -> None:
    """Stores the settings if they have changed, and plans the next weekly post to suit them."""
    if chosen != await servers.setup(sql, ctx.server_id):
        await servers.save(sql, ctx.server_id, chosen)
        await weekly.plan(sql, ctx.server_id, ctx.time)


async def _try_posting(ctx: Context, channel_id: int) -> None:
    """Posts in the channel, which is the only sure way to learn that the bot can, or refuses."""
    try:
        await ctx.post(channel_id, _FIRST_POST)
    except Undelivered:
        raise Refusal(
            f"I cannot post in <#{channel_id}>, so nothing was changed. Give me View Channel and "
            "Send Messages there, or choose another channel."
        ) from None


def _show(ctx: Context, chosen: Setup) -> Reply:
    lines = [_timezone_line(chosen.calendar, ctx.time)]
    buttons = [CHECK.button("Check this channel")]
    if chosen.results_channel:
        lines.append(f"**results:** each week's winners go to <#{chosen.results_channel}>.")
        buttons.append(STOP_RESULTS.button("Stop posting results"))
    else:
        lines.append("**results:** each week's winners are not posted.")
    if chosen.quiet:
        lines.append("**quiet:** only games played together, and what is shared, are public.")
    else:
        lines.append("**quiet:** hands, boards and stats are shown in public.")
    lines += ["", _INTEGRATIONS]
    if LEAGUES.are_on(ctx.settings) and not ctx.bot_may_list_events:
        lines += ["", _WITH_CREATE_EVENTS]
    embed = markup.embed("This server's settings", *lines)
    embed.set_footer(text="Change one with the option of that name")
    return Reply(embed, controls=buttons, in_place=ctx.pressed_privately)


def _timezone_line(calendar: Calendar, now: float) -> str:
    local_time = datetime.fromtimestamp(now, calendar.zone)
    line = f"**timezone:** `{calendar.zone}`, where it is {local_time:%H:%M}."
    if now < calendar.applies_from:
        return f"{line} It applies from the next midnight, <t:{calendar.applies_from}:R>."
    return line
