"""Tells Discord about the commands, and the host how to invite the bot."""

import logging
from contextlib import suppress

import discord
from discord import app_commands

from bot.chat.permissions import INVITED_WITH
from bot.config import Settings, SetupError
from bot.store import state
from bot.store.database import NO_SERVER, Database

log = logging.getLogger(__name__)

_DAILY_LIMIT = 30034


def invite_link(client: discord.Client) -> str:
    assert client.application_id, "known from login on"
    return discord.utils.oauth_url(client.application_id, permissions=INVITED_WITH)


async def register(
    tree: app_commands.CommandTree[discord.Client], database: Database, settings: Settings
) -> None:
    try:
        await _register(tree, database, settings)
    except discord.HTTPException as error:
        if error.status >= 500 or (error.status == 429 and error.code != _DAILY_LIMIT):
            raise
        fix = (
            "It allows 200 new commands a day, so wait a day."
            if error.code == _DAILY_LIMIT
            else f"Run `pokerbot doctor`, or invite the bot again: {invite_link(tree.client)}"
        )
        reason = " ".join(str(error).split())
        raise SetupError(f"Discord refused to register the commands: {reason}. {fix}") from None


async def _register(
    tree: app_commands.CommandTree[discord.Client], database: Database, settings: Settings
) -> None:
    """In one server or everywhere. A command in both scopes is listed twice, so clear the other."""
    server_id = settings.server_id
    previous = await database.read(NO_SERVER, state.command_server)
    commands = tree.get_commands()
    if previous not in (None, server_id):
        with suppress(discord.Forbidden, discord.NotFound):  # the bot has left, and they with it
            await tree.sync(guild=discord.Object(previous))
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
    for command in commands:  # a client may go on offering the global ones for a while
        tree.add_command(command, override=True)
    log.info("Commands registered %s", settings.scope)
    log.info("Invite the bot with %s", invite_link(tree.client))
