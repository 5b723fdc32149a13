"""The panel behind Manage in /season: how a season is scored, its friendlies and adjustments."""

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
from bot.poker.league.season import Scale
from bot.poker.permissions import LEAGUE
from bot.poker.reading import tidy
from bot.poker.refusal import Refusal, excerpt
from bot.text.english import count, signed

_MOST_NAMES_QUOTED = 15
# Discord allows 32 characters in a name, and 45 in a modal's title. An excerpt adds an ellipsis.
_LONGEST_MEMBER_NAME = 32
_LONGEST_TITLE = 44

_RESCORED = "The whole season has been scored again."


@controls.MANAGE.handler
async def show_panel(ctx: Context, season_number: int) -> Reply:
    LEAGUE.require(ctx.actor)
    return await _panel(ctx, season_number)


@controls.SCALE.handler
async def set_scale(ctx: Context, season_number: int) -> Reply:
    action = manager_action(ctx)
    await ctx.write(season_changes.set_scale, action, season_number, Scale(ctx.entered))
    return await _panel(ctx, season_number, _RESCORED)


@controls.ASK_BEST.handler
async def ask_best(ctx: Context, season_number: int) -> Modal:
    LEAGUE.require(ctx.actor)
    return controls.BEST.modal(
        "Best nights",
        season_number,
        label="How many of each person's nights count",
        hint="Such as 8, or all",
    )


@controls.BEST.handler
async def set_best(ctx: Context, season_number: int) -> Reply:
    best = _read_best(ctx.entered)
    await ctx.write(season_changes.set_best, manager_action(ctx), season_number, best)
    return await _panel(ctx, season_number, _RESCORED)


@controls.FRIENDLY.handler
async def set_friendly(ctx: Context, season_number: int) -> Reply:
    action = manager_action(ctx)
    night_number, becomes_friendly = (int(word) for word in ctx.entered.split())
    if becomes_friendly:
        await ctx.write(season_changes.set_friendly, action, night_number, True)
        return await _panel(ctx, season_number, f"Tournament {night_number} is now a friendly.")
    # The night is either unfinished or a friendly. The call that does not apply does nothing.
    await ctx.write(season_changes.count_unfinished, action, night_number)
    await ctx.write(season_changes.set_friendly, action, night_number, False)
    return await _panel(ctx, season_number, f"Tournament {night_number} now counts.")


@controls.ASK_POINTS.handler
async def ask_points(ctx: Context, season_number: int) -> Modal:
    LEAGUE.require(ctx.actor)
    member = ctx.chosen
    if member.is_bot:
        raise Refusal("{} is a bot. Choose a person.", member.name)
    return controls.ADJUST.modal(
        excerpt(f"Adjust {member.name}", _LONGEST_TITLE),
        season_number,
        int(ctx.entered),
        member.name,
        label="Points, and then the reason",
        hint="Such as: -5 misdeal in week 3",
    )


@controls.ADJUST.handler
async def adjust(ctx: Context, season_number: int, user_id: int, name: str) -> Reply:
    points, reason = typed_points.read_adjustment(ctx.entered)
    action = manager_action(ctx)
    player = Player(user_id, ctx.server_id, name)
    details = ChangeDetails(ChangeKind.WITH_REASON, reason=reason)
    await ctx.write(season_changes.adjust, action, season_number, {player: points}, details)
    note = f"**{markup.name(player)}** gets {signed(points)}."
    return await _panel(ctx, season_number, note, can_undo=True)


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
    return await _panel(ctx, season_number, note, can_undo=bool(points_by_player))


@controls.UNDO.handler
async def undo(ctx: Context, season_number: int, interaction_id: int) -> Reply:
    await ctx.write(season_changes.undo, manager_action(ctx), season_number, interaction_id)
    return await _panel(ctx, season_number, "Undone.")


def _read_best(typed: str) -> int | None:
    """Returns how many nights should count, or None for all of them."""
    word = tidy(typed).lower()
    if word == "all":
        return None
    if not (word.isdecimal() and 1 <= int(word) <= 999):
        raise Refusal("Type a number of nights from 1 to 999, or `all`. I got {}.", typed)
    return int(word)


async def _only_member_called(ctx: Context, name: str) -> Player | None:
    """Returns the person with this display name or user name, unless there are none or several."""
    wanted = typed_points.comparable(name)
    matching = [
        member
        for member in await ctx.guild.members_called(name[:_LONGEST_MEMBER_NAME])
        if not member.bot and wanted in (typed_points.comparable(member.display_name), member.name)
    ]
    return ctx.named(matching[0]) if len(matching) == 1 else None


async def _panel(
    ctx: Context, season_number: int, note: str | None = None, *, can_undo: bool = False
) -> Reply:
    season = await ctx.read(seasons.numbered, ctx.server_id, season_number)
    past_nights = await ctx.read(seasons.past_nights, ctx.server_id, season.number)
    undoable_id = ctx.id if can_undo else None
    return privately(ctx, views.manager_panel(season, past_nights, note, undoable_id))
