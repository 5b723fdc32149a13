"""Brings over the points in standings that a manager pastes from elsewhere."""

import asyncio

from bot.chat import markup
from bot.chat.context import Context
from bot.chat.reply import Modal, Reply
from bot.leagues import typed_points
from bot.leagues.commands.managing import manager_action
from bot.leagues.commands.season import privately
from bot.leagues.store import season_changes, seasons
from bot.leagues.store.season_changes import ChangeDetails, ChangeKind
from bot.leagues.views import season_controls as controls
from bot.leagues.views import season_views as views
from bot.poker.hand import Player
from bot.poker.permissions import LEAGUE
from bot.poker.refusal import excerpt
from bot.text.english import count

_MOST_NAMES_QUOTED = 15
_LONGEST_MEMBER_NAME = 32


@controls.ASK_STANDINGS.handler
async def ask_standings(ctx: Context, season_number: int) -> Modal:
    LEAGUE.require(ctx.actor)
    return controls.BRING_OVER.modal(
        "Paste standings",
        season_number,
        label="A line for each member: name, then points",
        hint="Ann 120\nBob 95",
        is_long=True,
    )


@controls.BRING_OVER.handler
async def bring_over(ctx: Context, season_number: int) -> Reply:
    """Gives members the points in standings that a manager has pasted from elsewhere."""
    action = manager_action(ctx)
    lines = typed_points.read_standings(ctx.entered)
    members = await asyncio.gather(*(_only_member_called(ctx, name) for name, _ in lines))
    points_by_player: dict[Player, int] = {}
    left_out = []
    for (name, points), member in zip(lines, members, strict=True):
        if member and points is not None and member not in points_by_player:
            points_by_player[member] = points
        else:
            left_out.append(markup.as_typed(excerpt(name, _LONGEST_MEMBER_NAME)))
    if points_by_player:
        details = ChangeDetails(ChangeKind.BROUGHT_OVER)
        await ctx.write(season_changes.adjust, action, season_number, points_by_player, details)
    note = f"{count(len(points_by_player), 'member')} got their points."
    if left_out:
        quoted = ", ".join(left_out[:_MOST_NAMES_QUOTED])
        note += (
            f" **Left out, {len(left_out)}:** {quoted}. A line needs its points, and a name that "
            "just one member has. Adjust these one by one."
        )
    season = await ctx.read(seasons.numbered, ctx.server_id, season_number)
    past_nights = await ctx.read(seasons.past_nights, ctx.server_id, season.number)
    undoable_id = ctx.id if points_by_player else None
    return privately(ctx, views.manager_panel(season, past_nights, note, undoable_id))


async def _only_member_called(ctx: Context, name: str) -> Player | None:
    """Returns the person with this display name or user name, unless there are none or several."""
    wanted = typed_points.comparable(name)
    matching = [
        member
        for member in await ctx.guild.members_called(name[:_LONGEST_MEMBER_NAME])
        if not member.bot and wanted in (typed_points.comparable(member.display_name), member.name)
    ]
    return ctx.named(matching[0]) if len(matching) == 1 else None
