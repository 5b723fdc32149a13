"""Brings over the points in standings that a manager pastes, after showing what would change."""

from dataclasses import replace

from bot.chat.context import Context, ServerContext
from bot.chat.reply import Modal, Reply
from bot.leagues.commands.managing import manager_action
from bot.leagues.commands.season import privately
from bot.leagues.paste import columns, matching, reading
from bot.leagues.store import pastes, seasons
from bot.leagues.views import paste_views as views
from bot.leagues.views import season_controls as controls
from bot.poker.language import say
from bot.poker.permissions import LEAGUE
from bot.store.jobs import Job


@controls.ASK_STANDINGS.handler
async def ask_standings(ctx: Context, season_number: int) -> Modal:
    LEAGUE.require(ctx.actor)
    return controls.BRING_OVER.modal(
        say("Paste standings", context="at most 45 characters"),
        season_number,
        label=say("A line for each member: name, then points", context="at most 45 characters"),
        hint=say("Ann 120\nBob 95"),
        is_long=True,
    )


@controls.BRING_OVER.handler
async def read_paste(ctx: Context, season_number: int) -> Reply:
    """Matches the lines to members, and asks the next question. It changes nobody's points."""
    action = manager_action(ctx)
    season = (await ctx.read(seasons.numbered, ctx.server_id, season_number)).number
    paste = reading.read(ctx.entered)
    past_nights = await ctx.read(seasons.past_nights, ctx.server_id, season)
    if any((night.day, night.number) in paste.nights for night in past_nights):
        return privately(ctx, views.outcome(season, views.OWN_DOWNLOAD()))
    cells_by_player, left_out = await matching.match(ctx, paste.lines)
    notes = views.left_out(left_out)
    if paste.was_cut_short:
        notes.append(views.CUT_SHORT())
    if not cells_by_player:
        return privately(ctx, views.nobody_matched(season, notes))
    await ctx.write(pastes.hold, action, cells_by_player)
    candidates = columns.with_numbers(cells_by_player)
    if len(candidates) > 1:
        question = views.column_question(season, ctx.id, cells_by_player, candidates, notes)
        return privately(ctx, question)
    column = candidates[0]
    preview = await ctx.read(pastes.preview, ctx.server_id, season, ctx.id, column)
    return privately(ctx, views.confirmation(season, ctx.id, column, preview, notes))


@views.CHOOSE_COLUMN.handler
async def choose_column(ctx: Context, season: int, paste_id: int) -> Reply:
    """Answers in a new message, because only the question's message lists the lines left out."""
    LEAGUE.require(ctx.actor)
    column = int(ctx.entered)
    preview = await ctx.read(pastes.preview, ctx.server_id, season, paste_id, column)
    return replace(views.confirmation(season, paste_id, column, preview, []), private=True)


@views.LIST.handler
async def list_changes(ctx: Context, season: int, paste_id: int, column: int, page: int) -> Reply:
    """Shows a page of the changes. Page 0 opens the first page in a new message."""
    LEAGUE.require(ctx.actor)
    preview = await ctx.read(pastes.preview, ctx.server_id, season, paste_id, column)
    reply = views.change_list(season, paste_id, column, preview, max(page, 1))
    return replace(reply, private=True, in_place=page > 0)


@views.APPLY.handler
async def apply(ctx: Context, season: int, paste_id: int, column: int) -> Reply:
    await ctx.write(pastes.apply, manager_action(ctx), season, paste_id, column)
    return await _outcome(ctx, season, paste_id)


@views.CANCEL.handler
async def cancel(ctx: Context, season: int, paste_id: int) -> Reply:
    LEAGUE.require(ctx.actor)
    await ctx.write(pastes.drop, paste_id)
    return await _outcome(ctx, season, paste_id)


@views.UNDO.handler
async def undo(ctx: Context, season: int, paste_id: int) -> Reply:
    await ctx.write(pastes.undo, manager_action(ctx), season, paste_id)
    return await _outcome(ctx, season, paste_id)


async def expire(server: ServerContext, job: Job) -> None:
    await server.write(pastes.drop, int(job.subject))


async def _outcome(ctx: Context, season: int, paste_id: int) -> Reply:
    """Says what has become of a paste, which an earlier press may have decided."""
    if await ctx.read(pastes.is_undone, ctx.server_id, season, paste_id):
        return privately(ctx, views.outcome(season, views.UNDONE()))
    if await ctx.read(pastes.is_applied, ctx.server_id, season, paste_id):
        return privately(ctx, views.outcome(season, views.APPLIED(), undoable_id=paste_id))
    return privately(ctx, views.outcome(season, views.CANCELLED()))
