"""/forget-me and /reset, each confirmed with a button."""

import discord
from discord import ButtonStyle, app_commands

from bot.chat import words
from bot.chat.call import Call
from bot.chat.controls import Control
from bot.chat.reply import Button, Reply
from bot.chat.slash import privately
from bot.games.catalog import LEAVES
from bot.poker.refusal import Refusal
from bot.store.deletion import Whose, forget

FORGET = Control[int]("forget")  # who asked
RESET = Control[str]("reset")  # a user's id, or everyone
CANCEL = Control[()]("cancel")

_EVERYONE = "all"


@app_commands.command(name="forget-me")
@privately
async def forget_me(call: Call) -> Reply:
    """Delete all that the bot has stored about you, in every server."""
    delete = FORGET.button("Delete", call.player.user_id, style=ButtonStyle.danger)
    return _ask("Delete your name, hands and records in **every** server?", delete)


@app_commands.command()
@app_commands.describe(player="Whose records to clear; everyone's by default")
@app_commands.guild_only
@app_commands.default_permissions(manage_guild=True)
@privately
async def reset(call: Call, player: discord.User | None = None) -> Reply:
    """Clear this server's records, or one member's."""
    _require_manager(call)
    whose = f"{words.name(call.named(player))}'s" if player else "everyone's"
    delete = RESET.button(
        "Delete", str(player.id) if player else _EVERYONE, style=ButtonStyle.danger
    )
    return _ask(f"Delete **{whose}** hands and records in this server?", delete)


@FORGET.handler
async def confirm_forget(call: Call, owner: int) -> Reply:
    if call.player.user_id != owner:
        raise Refusal("That button is someone else's. Type `/forget-me` for your own.")
    return await _delete(call, Whose(user_id=owner), "Nothing is stored about you now.")


@RESET.handler
async def confirm_reset(call: Call, member: str) -> Reply:
    _require_manager(call)
    whose = Whose(None if member == _EVERYONE else int(member), call.server_id)
    return await _delete(call, whose, "Those records start again from nothing.")


@CANCEL.handler
async def cancel(call: Call) -> Reply:
    return Reply(text="Nothing was deleted.", in_place=True)


async def _delete(call: Call, whose: Whose, result: str) -> Reply:
    forgotten = await forget(call.database, whose, call.time, LEAVES)
    return Reply(text=f"Deleted. {result}", in_place=True, changed=forgotten.changed)


def _ask(question: str, delete: Button) -> Reply:
    text = f"{question} This cannot be undone."
    return Reply(text=text, controls=[delete, CANCEL.button("Cancel")])


def _require_manager(call: Call) -> None:
    """A server can override a command's default permissions, and they do not guard buttons."""
    if not call.is_manager:
        raise Refusal("That needs the Manage Server permission. `/forget-me` deletes your own.")
