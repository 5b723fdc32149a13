"""Registers the slash commands with Discord, and makes the link that invites the bot."""

import logging
from contextlib import suppress

import discord
from discord import app_commands

from bot.chat.permissions import INVITED_WITH
from bot.config import Settings, SetupError
from bot.store import state
from bot.store.database import NO_SERVER, Database

log = logging.getLogger(__name__)

# Discord answers with this error code when too many commands have been created in one day.
_DAILY_LIMIT = 30034


def invite_link(client: discord.Client) -> str:
    assert client.application_id, "The client must have logged in."
    return discord.utils.oauth_url(client.application_id, permissions=INVITED_WITH)


async def register(
    tree: app_commands.CommandTree[discord.Client], database: Database, settings: Settings
) -> None:
    """Registers the commands. Raises `SetupError` for a refusal that a restart would not cure."""
    try:
        await _register(tree, database, settings)
    except discord.HTTPException as error:
        is_daily_limit = error.code == _DAILY_LIMIT
        may_pass_soon = error.status >= 500 or (error.status == 429 and not is_daily_limit)
        if may_pass_soon:
            raise
        if is_daily_limit:
            fix = "It allows 200 new commands a day, so wait a day."
        else:
            fix = f"Run `pokerbot doctor`, or invite the bot again: {invite_link(tree.client)}"
        reason = " ".join(str(error).split())
        raise SetupError(f"Discord refused to register the commands: {reason}. {fix}") from None


async def _register(
    tree: app_commands.CommandTree[discord.Client], database: Database, settings: Settings
) -> None:
    """Registers the commands in the one server that the settings name, or else globally.

    Discord lists a command twice if it is registered in both ways, so the other way is cleared. The
    database remembers which server was used last time.
    """
    server_id = settings.server_id
    previous_server_id = await database.read(NO_SERVER, state.command_server)
    commands = tree.get_commands()
    if previous_server_id not in (None, server_id):
        # Syncing a server for which the tree has no commands clears it. If that is refused, the
        # bot has left the server, and its commands there are gone already.
        with suppress(discord.Forbidden, discord.NotFound):
            await tree.sync(guild=discord.Object(previous_server_id))
    await database.write(NO_SERVER, lambda sql: state.set_command_server(sql, server_id))
    if server_id is not None:
        server = discord.Object(server_id)
        tree.copy_global_to(guild=server)
        tree.clear_commands(guild=None)
        try:
            await tree.sync(guild=server)
        except (discord.Forbidden, discord.NotFound):
            raise SetupError(
                f"The bot is not in server {server_id}. Check DISCORD_GUILD_ID, or invite the bot "
                f"and start it again: {invite_link(tree.client)}"
            ) from None
    await tree.sync()
    # A player's app may offer the global commands for a while yet, so the bot still answers them.
    for command in commands:
        tree.add_command(command, override=True)
    log.info("Commands registered %s", settings.scope)
    log.info("Invite the bot with %s", invite_link(tree.client))
