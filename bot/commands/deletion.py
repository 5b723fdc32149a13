"""/forget-me and /reset, each confirmed with a button."""

import discord
from discord import ButtonStyle, app_commands

from bot.chat import markup
from bot.chat.context import Context
from bot.chat.interactions.controls import Control
from bot.chat.interactions.slash import privately
from bot.chat.reply import Button, Reply
from bot.games.catalog import LEAVES
from bot.leagues.feature import LEAGUES
from bot.poker.permissions import SERVER
from bot.poker.refusal import Refusal
from bot.store.deletion import DeletionResult, DeletionTarget, begin
from bot.store.deletion_record import DAYS_KEPT
from bot.text.english import count
from bot.text.names import legible

# The argument is the id of the user who asked.
FORGET = Control[int]("forget")
# The argument is a user's id, `_EVERYONE` or `_EVERYONE_AND_THE_LEAGUE`.
RESET = Control[str]("reset")
CANCEL = Control[()]("cancel")

_EVERYONE = "all"
_EVERYONE_AND_THE_LEAGUE = "all-and-league"
COPIES = (
    "The bot's backups lose it once the bot has run for another week. A code made from your id, "
    f"which keeps it deleted, goes once the bot has run for {DAYS_KEPT} days. Copies that the host "
    "has made are theirs to delete."
)
_FOR_YOUR_OWN = " `/forget-me` deletes your own."


@app_commands.command(name="forget-me")
@privately
async def forget_me(ctx: Context) -> Reply:
    """Delete all that the bot has stored about you, in every server."""
    delete = FORGET.button("Delete", ctx.player.user_id, style=ButtonStyle.danger)
    return _ask("Delete your name, hands and records in **every** server?", delete)


@app_commands.command()
@app_commands.describe(player="Whose records to clear; everyone's by default")
@app_commands.guild_only
@app_commands.default_permissions(manage_guild=True)
@privately
async def reset(ctx: Context, player: discord.User | None = None) -> Reply:
    """Clear this server's records, or one member's."""
    SERVER.require(ctx.actor, hint=_FOR_YOUR_OWN)
    if player:
        delete = RESET.button("Delete", str(player.id), style=ButtonStyle.danger)
        name = markup.name(ctx.named(player))
        return _ask(f"Delete **{name}'s** hands and records here? They leave any game.", delete)
    if LEAGUES.are_on(ctx.settings):
        question = (
            "Delete **everyone's** hands, records and seasons here? It ends what is being played."
        )
    else:
        question = (
            "Delete **everyone's** hands and records here, even those of games that are turned "
            "off? It ends what is being played."
        )
    sentences = [question]
    planned = await ctx.read(LEAGUES.entry_lists, ctx.server_id)
    if any(each.night.is_final for each in planned):
        sentences.append("The season's final is called off.")
    if any(each.user_ids for each in planned):
        sentences.append("Planned tournaments' entries go too, and those who entered get a ping.")
    if not await ctx.read(LEAGUES.count, ctx.server_id):
        return _ask(
            " ".join(sentences), RESET.button("Delete", _EVERYONE, style=ButtonStyle.danger)
        )
    return _ask(
        " ".join([*sentences, "Does the league stop?"]),
        RESET.button("Delete, keep the league", _EVERYONE, style=ButtonStyle.danger),
        RESET.button("Delete, stop the league", _EVERYONE_AND_THE_LEAGUE, style=ButtonStyle.danger),
    )


@FORGET.handler
async def confirm_forget(ctx: Context, owner: int) -> Reply:
    if ctx.player.user_id != owner:
        raise Refusal("That button is someone else's. Type `/forget-me` for your own.")
    deleted = await _delete(ctx, DeletionTarget(user_id=owner))
    text = f"Deleted. {COPIES}" if deleted.records else "Nothing was stored about you."
    return Reply(text=text, in_place=True)


@RESET.handler
async def confirm_reset(ctx: Context, whose: str) -> Reply:
    SERVER.require(ctx.actor, hint=_FOR_YOUR_OWN)
    user_id = int(whose) if whose.isdecimal() else None
    stops_league = whose == _EVERYONE_AND_THE_LEAGUE
    entry_lists = await ctx.read(LEAGUES.entry_lists, ctx.server_id)
    deleted = await _delete(ctx, DeletionTarget(user_id, ctx.server_id))
    sentences = [_describe_reset(user_id, deleted)]
    if stops_league:
        await ctx.write(LEAGUES.stop, ctx.server_id, ctx.time)
        sentences.append("The league has stopped.")
    if user_id is None:
        await LEAGUES.tell_of_reset(ctx, entry_lists)
    return Reply(text=" ".join(sentences), in_place=True)


def _describe_reset(user_id: int | None, deleted: DeletionResult) -> str:
    if user_id is None:
        if deleted.records:
            return f"Deleted the records of {count(deleted.records, 'player')} in this server."
        return "This server had no records, so nothing was deleted."
    if deleted.records:
        name = markup.as_typed(legible(deleted.name))
        return f"Deleted the records of **{name}** in this server."
    return f"<@{user_id}> had no records here, so nothing was deleted."


@CANCEL.handler
async def cancel(ctx: Context) -> Reply:
    return Reply(text="Nothing was deleted.", in_place=True)


async def _delete(ctx: Context, whose: DeletionTarget) -> DeletionResult:
    deleted = await ctx.write_deletion(lambda sql: begin(sql, whose, ctx.time, LEAVES))
    # Deleted rows linger in the write-ahead log. If this fails, the deletion's job tries again.
    await ctx.database.empty_log()
    return deleted


def _ask(question: str, *answers: Button) -> Reply:
    text = f"{question} This cannot be undone."
    return Reply(text=text, controls=[*answers, CANCEL.button("Cancel")])
