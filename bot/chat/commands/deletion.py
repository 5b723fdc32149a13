"""/forget-me and /reset, each confirmed with a button."""

import discord
from discord import app_commands

from bot.chat import context, words
from bot.chat.answers import privately
from bot.chat.context import Interaction
from bot.chat.reply import Action, Reply, action
from bot.poker.refusal import Refusal
from bot.store.deletion import forget

_EVERYONE = "all"


@app_commands.command(name="forget-me")
@privately
async def forget_me(interaction: Interaction) -> Reply:
    """Delete all that the bot has stored about you, in every server."""
    question = "Delete your name, hands and records in **every** server?"
    return _ask(question, confirm_forget, interaction.user.id)


@app_commands.command()
@app_commands.describe(player="Whose records to clear; everyone's by default")
@app_commands.guild_only
@app_commands.default_permissions(manage_guild=True)
@privately
async def reset(interaction: Interaction, player: discord.User | None = None) -> Reply:
    """Clear this server's records, or one member's."""
    _require_manager(interaction)
    whose = f"{words.name(context.player(interaction, player))}'s" if player else "everyone's"
    question = f"Delete **{whose}** hands and records in this server?"
    return _ask(question, confirm_reset, player.id if player else _EVERYONE)


@action("forget")
async def confirm_forget(interaction: Interaction, owner: str) -> Reply:
    if interaction.user.id != int(owner):
        raise Refusal("That button is someone else's. Type `/forget-me` for your own.")
    return await _delete(interaction, "Nothing is stored about you now.", interaction.user.id, None)


@action("reset")
async def confirm_reset(interaction: Interaction, whose: str) -> Reply:
    server_id = _require_manager(interaction)
    user_id = None if whose == _EVERYONE else int(whose)
    return await _delete(interaction, "Those records start again from nothing.", user_id, server_id)


@action("cancel")
async def cancel(interaction: Interaction) -> Reply:
    return Reply(text="Nothing was deleted.", in_place=True)


async def _delete(
    interaction: Interaction, result: str, user_id: int | None, server_id: int | None
) -> Reply:
    client = interaction.client
    forgotten = await forget(client.database, context.now(), user_id=user_id, server_id=server_id)

    async def rewrite_duels(_: int | None) -> None:
        for post in forgotten.stale_posts:
            await client.referee.rewrite(post)

    return Reply(text=f"Deleted. {result}", in_place=True, then=rewrite_duels)


def _ask(question: str, confirm: Action, whose: object) -> Reply:
    delete = confirm.button("Delete", whose, style=discord.ButtonStyle.danger)
    text = f"{question} This cannot be undone."
    return Reply(text=text, buttons=[delete, cancel.button("Cancel")])


def _require_manager(interaction: Interaction) -> int:
    """A server can override a command's default permissions, and they do not guard buttons."""
    if interaction.guild_id is None or not interaction.permissions.manage_guild:
        raise Refusal("That needs the Manage Server permission. `/forget-me` deletes your own.")
    return interaction.guild_id
