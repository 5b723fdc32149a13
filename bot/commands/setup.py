"""/setup, with which a manager sees and changes a server's settings."""

from dataclasses import replace
from datetime import datetime, tzinfo

import discord
from discord import app_commands

from bot.chat import markup
from bot.chat.context import Context, ServerContext
from bot.chat.interactions.controls import Control
from bot.chat.interactions.slash import MOST_SUGGESTIONS, Command, copy_of, privately, suggesting
from bot.chat.reply import ChannelCheck, Reply
from bot.chat.routes.failures import Undelivered
from bot.commands import timezones, weekly
from bot.leagues.feature import LEAGUES
from bot.poker.language import ENGLISH, Sentence, say, speaking
from bot.poker.periods import Calendar
from bot.poker.permissions import SERVER
from bot.poker.refusal import Refusal
from bot.store import matches, servers
from bot.store.servers import Setup
from bot.store.sql import Sql
from bot.text import translations

CHECK = Control[()]("setup-check")
STOP_RESULTS = Control[()]("setup-no-results")

_LEAGUE_KEEPS_ITS_HOUR = Sentence(
    "A league on the server's time zone keeps its hour on the new clock, for its next night too."
)
_LEAGUE_KEEPS_ITS_ZONE = Sentence(
    "The league has a time zone of its own, so its nights do not move."
)
_WITH_CREATE_EVENTS = Sentence(
    "With Create Events, I would also list each poker night among the server's events."
)
_INTEGRATIONS = Sentence(
    "To turn a command off in this server or in one channel, use **Server Settings → "
    "Integrations**."
)


class _TextChannel(app_commands.Transformer):
    """Turns a channel option into the channel's id.

    discord.py's own transformer would fail for a channel that is not in its cache.
    """

    type = discord.AppCommandOptionType.channel
    channel_types = [discord.ChannelType.text, discord.ChannelType.news]  # noqa: RUF012

    async def transform(self, _: discord.Interaction, channel: discord.abc.Snowflake, /) -> int:
        return channel.id


@suggesting
async def _suggest_zones(server: ServerContext, typed: str) -> dict[str, str]:
    now = server.clock.now()
    return {
        zone.name: zone.label(now) for zone in timezones.suggestions(typed, now)[:MOST_SUGGESTIONS]
    }


@app_commands.command()
@app_commands.describe(
    timezone="Where days, weeks and months begin, from the next midnight",
    results="A channel for each week's winners",
    quiet="Whether answers are private, apart from games that people play together",
    language="The language in which I write to everyone here",
)
@app_commands.autocomplete(timezone=_suggest_zones)
@app_commands.guild_only
@app_commands.default_permissions(manage_guild=True)
@privately
async def setup(
    ctx: Context,
    timezone: app_commands.Range[str, None, 100] | None = None,
    results: app_commands.Transform[int, _TextChannel] | None = None,
    quiet: bool | None = None,
    language: str | None = None,
) -> Reply:
    """See or change this server's settings."""
    SERVER.require(ctx.actor)
    # The answer to a change of language is already in the new one.
    new_language = translations.load(language) if language else ctx.language

    async def change(sql: Sql, zone: tzinfo | None) -> tuple[Setup, Sentence | None]:
        """Returns the new settings, and what a change of zone has meant for the leagues."""
        before = await servers.setup(sql, ctx.server_id)
        chosen = before
        old_zone = before.calendar.zone
        if zone and zone != old_zone:
            chosen = chosen._replace(calendar=chosen.calendar.moved_to(zone, ctx.time))
        if quiet is not None:
            chosen = chosen._replace(quiet=quiet)
        if results:
            chosen = chosen._replace(results_channel=results)
        if language:
            chosen = chosen._replace(language_code=new_language.code)
            # The messages of games in play must be written again, in the new language.
            for match in await matches.in_server(sql, ctx.server_id):
                matches.note_change(sql, match)
            await LEAGUES.look_again(sql, ctx.server_id)
        await _save(sql, ctx, chosen)
        if chosen.calendar.zone == old_zone:
            return chosen, None
        return chosen, await _move_leagues(sql, ctx, old_zone)

    with speaking(new_language):
        zone = timezones.read_zone(timezone, ctx.time) if timezone else None
        if results:
            await _try_posting(ctx, results)
        chosen, note = await ctx.write(change, zone)
        return replace(_show(ctx, chosen), text=note() if note else None)


def with_languages() -> Command:
    """Returns /setup with a choice for each language that has a catalogue."""
    choices = [app_commands.Choice(name=name, value=code) for code, name in _languages().items()]
    return app_commands.choices(language=choices)(copy_of(setup))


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


async def _move_leagues(sql: Sql, ctx: Context, old_zone: tzinfo) -> Sentence | None:
    """Has the leagues follow a new time zone, and returns what to say of that, if anything."""
    if not await LEAGUES.count(sql, ctx.server_id):
        return None
    has_followed = await LEAGUES.keep_local_hour(sql, ctx.server_id, old_zone, ctx.time)
    if not LEAGUES.are_on(ctx.settings):
        return None
    return _LEAGUE_KEEPS_ITS_HOUR if has_followed else _LEAGUE_KEEPS_ITS_ZONE


async def _try_posting(ctx: Context, channel_id: int) -> None:
    """Posts in the channel, which is the only sure way to learn that the bot can, or refuses."""
    first_post = Reply(text=say("Each week's poker winners will be posted here."))
    try:
        await ctx.post(channel_id, first_post)
    except Undelivered:
        raise Refusal(
            say(
                "I cannot post in {channel}, so nothing was changed. Give me View Channel and "
                "Send Messages there, or choose another channel.",
                channel=f"<#{channel_id}>",
            )
        ) from None


def _show(ctx: Context, chosen: Setup) -> Reply:
    lines = [_timezone_line(chosen.calendar, ctx.time)]
    buttons = [CHECK.button(say("Check this channel"))]
    if chosen.results_channel:
        channel = f"<#{chosen.results_channel}>"
        lines.append(say("**results:** each week's winners go to {channel}.", channel=channel))
        buttons.append(STOP_RESULTS.button(say("Stop posting results")))
    else:
        lines.append(say("**results:** each week's winners are not posted."))
    if chosen.quiet:
        lines.append(say("**quiet:** only games played together, and what is shared, are public."))
    else:
        lines.append(say("**quiet:** hands, boards and stats are shown in public."))
    own_name = _languages()[translations.load(chosen.language_code).code]
    lines.append(say("**language:** I write in {language}.", language=own_name))
    lines += ["", _INTEGRATIONS()]
    if LEAGUES.are_on(ctx.settings) and not ctx.bot_may_list_events:
        lines += ["", _WITH_CREATE_EVENTS()]
    embed = markup.embed(say("This server's settings"), *lines)
    embed.set_footer(text=say("Change one with the option of that name"))
    return Reply(embed, controls=buttons, in_place=ctx.pressed_privately)


def _languages() -> dict[str, str]:
    """Returns each language's name for itself, by its code."""
    others = {code: translations.command_words(code).own_name for code in translations.codes()}
    return {ENGLISH.code: "English", **others}


def _timezone_line(calendar: Calendar, now: float) -> str:
    local_time = f"{datetime.fromtimestamp(now, calendar.zone):%H:%M}"
    sentences = [
        say("**timezone:** `{zone}`, where it is {time}.", zone=calendar.zone, time=local_time)
    ]
    if now < calendar.applies_from:
        countdown = markup.countdown(calendar.applies_from)
        sentences.append(say("It applies from the next midnight, {when}.", when=countdown))
    return " ".join(sentences)
