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
from bot.poker.language import Sentence, say, say_count
from bot.poker.permissions import SERVER
from bot.poker.refusal import Refusal
from bot.store.deletion import DeletionResult, DeletionTarget, begin
from bot.store.deletion_record import DAYS_KEPT
from bot.text.names import legible

# The argument is the id of the user who asked.
FORGET = Control[int]("forget")
# The argument is a user's id, `_EVERYONE` or `_EVERYONE_AND_THE_LEAGUE`.
RESET = Control[str]("reset")
CANCEL = Control[()]("cancel")

_EVERYONE = "all"
_EVERYONE_AND_THE_LEAGUE = "all-and-league"
_FOR_YOUR_OWN = Sentence("`/forget-me` deletes your own.", context="your own records")
_DELETE = Sentence("Delete", context="button that confirms a deletion")


def about_copies() -> str:
    """Says what becomes of the copies of someone's data once it has been deleted."""
    return say(
        "The bot's backups lose it once the bot has run for another week. A code made from your "
        "id, which keeps it deleted, goes once the bot has run for {days} days. Copies that the "
        "host has made are theirs to delete.",
        context="'it' is the data that a member deletes",
        days=DAYS_KEPT,
    )


@app_commands.command(name="forget-me")
@privately
async def forget_me(ctx: Context) -> Reply:
    """Delete all that the bot has stored about you, in every server."""
    delete = FORGET.button(_DELETE(), ctx.player.user_id, style=ButtonStyle.danger)
    return _ask(say("Delete your name, hands and records in **every** server?"), delete)


@app_commands.command()
@app_commands.describe(player="Whose records to clear; everyone's by default")
@app_commands.guild_only
@app_commands.default_permissions(manage_guild=True)
@privately
async def reset(ctx: Context, player: discord.User | None = None) -> Reply:
    """Clear this server's records, or one member's."""
    SERVER.require(ctx.actor, hint=_FOR_YOUR_OWN())
    if player:
        delete = RESET.button(_DELETE(), str(player.id), style=ButtonStyle.danger)
        name = markup.name(ctx.named(player))
        question = say(
            "Delete **{name}'s** hands and records here? They leave any game.", name=name
        )
        return _ask(question, delete)
    if LEAGUES.are_on(ctx.settings):
        question = say(
            "Delete **everyone's** hands, records and seasons here? It ends what is being played."
        )
    else:
        question = say(
            "Delete **everyone's** hands and records here, even those of games that are turned "
            "off? It ends what is being played."
        )
    sentences = [question]
    planned = await ctx.read(LEAGUES.entry_lists, ctx.server_id)
    if any(each.night.is_final for each in planned):
        sentences.append(say("The season's final is called off."))
    if any(each.user_ids for each in planned):
        sentences.append(
            say("Planned tournaments' entries go too, and those who entered get a ping.")
        )
    if not await ctx.read(LEAGUES.count, ctx.server_id):
        return _ask(
            " ".join(sentences), RESET.button(_DELETE(), _EVERYONE, style=ButtonStyle.danger)
        )
    return _ask(
        " ".join([*sentences, say("Does the league stop?")]),
        RESET.button(say("Delete, keep the league"), _EVERYONE, style=ButtonStyle.danger),
        RESET.button(
            say("Delete, stop the league"), _EVERYONE_AND_THE_LEAGUE, style=ButtonStyle.danger
        ),
    )


@FORGET.handler
async def confirm_forget(ctx: Context, owner: int) -> Reply:
    if ctx.player.user_id != owner:
        raise Refusal(say("That button is someone else's. Type `/forget-me` for your own."))
    deleted = await _delete(ctx, DeletionTarget(user_id=owner))
    if not deleted.records:
        return Reply(text=say("Nothing was stored about you."), in_place=True)
    return Reply(text=" ".join((say("Deleted."), about_copies())), in_place=True)


@RESET.handler
async def confirm_reset(ctx: Context, whose: str) -> Reply:
    SERVER.require(ctx.actor, hint=_FOR_YOUR_OWN())
    user_id = int(whose) if whose.isdecimal() else None
    stops_league = whose == _EVERYONE_AND_THE_LEAGUE
    entry_lists = await ctx.read(LEAGUES.entry_lists, ctx.server_id)
    deleted = await _delete(ctx, DeletionTarget(user_id, ctx.server_id))
    sentences = [_describe_reset(user_id, deleted)]
    if stops_league:
        await ctx.write(LEAGUES.stop, ctx.server_id, ctx.time)
        sentences.append(say("The league has stopped."))
    if user_id is None:
        await LEAGUES.tell_of_reset(ctx, entry_lists)
    return Reply(text=" ".join(sentences), in_place=True)


def _describe_reset(user_id: int | None, deleted: DeletionResult) -> str:
    if user_id is None:
        if deleted.records:
            return say_count(
                "Deleted the records of {count:,} player in this server.",
                "Deleted the records of {count:,} players in this server.",
                deleted.records,
            )
        return say("This server had no records, so nothing was deleted.")
    if deleted.records:
        name = markup.as_typed(legible(deleted.name))
        return say("Deleted the records of **{name}** in this server.", name=name)
    return say("{mention} had no records here, so nothing was deleted.", mention=f"<@{user_id}>")


@CANCEL.handler
async def cancel(ctx: Context) -> Reply:
    return Reply(text=say("Nothing was deleted."), in_place=True)


async def _delete(ctx: Context, whose: DeletionTarget) -> DeletionResult:
    deleted = await ctx.write_deletion(lambda sql: begin(sql, whose, ctx.time, LEAVES))
    # Deleted rows linger in the write-ahead log. If this fails, the deletion's job tries again.
    await ctx.database.empty_log()
    return deleted


def _ask(question: str, *answers: Button) -> Reply:
    text = " ".join((question, say("This cannot be undone.")))
    keep = CANCEL.button(say("Cancel", context="button that leaves things as they are"))
    return Reply(text=text, controls=[*answers, keep])
