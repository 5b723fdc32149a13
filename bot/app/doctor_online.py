"""The doctor's checks that ask Discord. They change nothing, so a running bot is not disturbed."""

import asyncio
from contextlib import suppress

import discord
from discord import app_commands

from bot.app import network, portal
from bot.app.doctor import Finding
from bot.app.registration import invite_link
from bot.app.undocumented import silence_voice_warnings
from bot.commands.catalog import commands_on
from bot.config import TOKEN_REJECTED, Settings

_TIMEOUT_SECONDS = 40
_SERVERS_CHECKED = 50


def ask_discord(settings: Settings) -> list[Finding]:
    try:
        return asyncio.run(asyncio.wait_for(_ask(settings), _TIMEOUT_SECONDS))
    except discord.LoginFailure:
        return [Finding("token", TOKEN_REJECTED, passed=False)]
    except network.UNREACHABLE as error:
        reason = str(error) or type(error).__name__
        fix = network.what_to_check(error)
        return [Finding("token", f"Cannot ask Discord: {reason}. {fix}", passed=False)]


async def _ask(settings: Settings) -> list[Finding]:
    silence_voice_warnings()
    async with discord.Client(
        intents=discord.Intents(guilds=True), connector=network.connector()
    ) as client:
        await client.login(settings.token)
        return [
            Finding("token", f"Discord knows it as {client.user}"),
            *(Finding("application", fault, passed=False) for fault in portal.faults(client)),
            await _check_commands(app_commands.CommandTree(client), settings),
            Finding("invite", invite_link(client)),
        ]


async def _check_commands(
    tree: app_commands.CommandTree[discord.Client], settings: Settings
) -> Finding:
    """Checks that Discord lists each of the bot's commands once, with today's options."""
    server = discord.Object(settings.server_id) if settings.server_id else None
    try:
        registered = await tree.fetch_commands(guild=server)
    except (discord.Forbidden, discord.NotFound):
        fix = "Check DISCORD_GUILD_ID, or invite the bot with the link below."
        return Finding("commands", f"The bot is not {settings.scope}. {fix}", passed=False)
    # A command is compared by its name and the names of its options.
    at_discord = {(each.name, *(option.name for option in each.options)) for each in registered}
    commands = commands_on(settings)
    expected = {(each.name, *(option.name for option in each.parameters)) for each in commands}
    fix = "Start `pokerbot run`, which registers them."
    wrong = sorted({f"/{name}" for name, *_ in at_discord.symmetric_difference(expected)})
    if wrong:
        return Finding("commands", f"Missing or outdated: {' '.join(wrong)}. {fix}", passed=False)
    if server and await tree.fetch_commands():
        return Finding("commands", f"They are global too, so listed twice. {fix}", passed=False)
    if not server and (other := await _server_with_own_commands(tree)):
        fix = f"Start the bot once with DISCORD_GUILD_ID={other}, and then again without it."
        return Finding(
            "commands", f"Server {other} has them too, so listed twice. {fix}", passed=False
        )
    return Finding("commands", f"all {len(expected)} are registered {settings.scope}")


async def _server_with_own_commands(tree: app_commands.CommandTree[discord.Client]) -> int | None:
    """Returns the id of a server that has commands registered for it alone, if there is one.

    Such commands are left behind if the bot once ran with DISCORD_GUILD_ID on another database.
    """
    with suppress(discord.NotFound):
        async for server in tree.client.fetch_guilds(limit=_SERVERS_CHECKED):
            with suppress(discord.Forbidden):
                if await tree.fetch_commands(guild=server):
                    return server.id
    return None
