"""`Manage`: a season's scoring, its friendlies and its adjustments."""

import asyncio

from bot.chat import markup
from bot.chat.context import Context
from bot.chat.reply import Button, Menu, Modal, Reply
from bot.leagues import typed_points
from bot.leagues.commands.managing import act_of
from bot.leagues.commands.season import privately
from bot.leagues.store import season_changes, seasons
from bot.leagues.store.seasons import PastNight
from bot.leagues.typed_points import folded
from bot.leagues.views import season_controls as controls
from bot.leagues.views import season_views as views
from bot.poker.hand import Player
from bot.poker.league.season import Scale
from bot.poker.permissions import LEAGUE
from bot.poker.reading import tidy
from bot.poker.refusal import Refusal, excerpt
from bot.text.english import count, signed

_MOST_QUOTED = 15  # lines that could not be read
_MOST_CHOICES = 25  # in one of Discord's menus


@controls.MANAGE.handler
async def manage(ctx: Context, number: int) -> Reply:
    LEAGUE.require(ctx.actor)
    return await _panel(ctx, number)


@controls.SCALE.handler
async def set_scale(ctx: Context, number: int) -> Reply:
    await ctx.write(season_changes.set_scale, act_of(ctx), number, Scale(ctx.entered))
    return await _panel(ctx, number, "The whole season has been scored again.")


@controls.ASK_BEST.handler
async def ask_best(ctx: Context, number: int) -> Modal:
    LEAGUE.require(ctx.actor)
    label = "How many of each person's nights count"
    return controls.BEST.modal("Best nights", number, label=label, hint="Such as 8, or all")


@controls.BEST.handler
async def set_best(ctx: Context, number: int) -> Reply:
    typed = tidy(ctx.entered).lower()
    if typed != "all" and not (typed.isdecimal() and 0 < int(typed) < 1000):
        raise Refusal("Type a number of nights from 1 to 999, or `all`. I got {}.", ctx.entered)
    best = None if typed == "all" else int(typed)
    await ctx.write(season_changes.set_best, act_of(ctx), number, best)
    return await _panel(ctx, number, "The whole season has been scored again.")


@controls.FRIENDLY.handler
async def set_friendly(ctx: Context, number: int) -> Reply:
    act, (event, is_friendly) = act_of(ctx), map(int, ctx.entered.split())
    if not is_friendly:
        await ctx.write(season_changes.count_unfinished, act, event)
    await ctx.write(season_changes.set_friendly, act, event, bool(is_friendly))
    now = "is now a friendly" if is_friendly else "now counts"
    return await _panel(ctx, number, f"Tournament {event} {now}.")


@controls.ASK_POINTS.handler
async def ask_points(ctx: Context, number: int) -> Modal:
    LEAGUE.require(ctx.actor)
    name, is_bot, _ = ctx.chosen
    if is_bot:
        raise Refusal("{} is a bot. Choose a person.", name)
    label, hint = "Points, and then the reason", "Such as: -5 misdeal in week 3"
    title = excerpt(f"Adjust {name}", 44)
    return controls.ADJUST.modal(title, number, int(ctx.entered), name, label=label, hint=hint)


@controls.ADJUST.handler
async def adjust(ctx: Context, number: int, user_id: int, name: str) -> Reply:
    points, reason = typed_points.read_adjustment(ctx.entered)
    player = Player(user_id, ctx.server_id, name)
    await ctx.write(season_changes.adjust, act_of(ctx), number, {player: points}, reason)
    return await _panel(ctx, number, f"**{markup.name(player)}** gets {signed(points)}.", ctx.id)


@controls.ASK_STANDINGS.handler
async def ask_standings(ctx: Context, number: int) -> Modal:
    LEAGUE.require(ctx.actor)
    label, hint = "A line for each member: name, then points", "Ann 120\nBob 95"
    return controls.BRING_OVER.modal(
        "Paste standings", number, label=label, hint=hint, is_long=True
    )


@controls.BRING_OVER.handler
async def bring_over(ctx: Context, number: int) -> Reply:
    act, lines = act_of(ctx), typed_points.read_standings(ctx.entered)
    members = await asyncio.gather(*(_member_called(ctx, name) for name, _ in lines))
    found: dict[Player, int] = {}
    left_out = []
    for (name, points), member in zip(lines, members, strict=True):
        if member and points is not None and member not in found:
            found[member] = points
        else:
            left_out.append(markup.as_typed(excerpt(name, 32)))
    note = f"{count(len(found), 'member')} got their points."
    if left_out:
        note += (
            f" **Left out, {len(left_out)}:** {', '.join(left_out[:_MOST_QUOTED])}. A line needs "
            "its points, and a name that just one member has. Adjust these one by one."
        )
    if found:
        await ctx.write(season_changes.adjust, act, number, found, "Standings brought over")
    return await _panel(ctx, number, note, ctx.id if found else None)


@controls.UNDO.handler
async def undo(ctx: Context, number: int, press: int) -> Reply:
    await ctx.write(season_changes.undo, act_of(ctx), number, press)
    return await _panel(ctx, number, "Undone.")


async def _member_called(ctx: Context, name: str) -> Player | None:
    alike = [
        member
        for member in await ctx.guild.members_called(name[:32])
        if not member.bot and folded(name) in (folded(member.display_name), member.name)
    ]
    return ctx.named(alike[0]) if len(alike) == 1 else None


def _choice_for(night: PastNight) -> tuple[str, str]:
    """Returns a menu's value and label. The value says whether the night becomes a friendly."""
    day, number = views.short_day(night.day), night.number
    if night.is_unfinished:
        return f"{number} 0", f"{day}, tournament {number}, unfinished: count it by chips"
    if night.is_friendly:
        return f"{number} 0", f"{day}, tournament {number}: make it count"
    return f"{number} 1", f"{day}, tournament {number}: make it a friendly"


async def _panel(
    ctx: Context, number: int, note: str | None = None, undoes: int | None = None
) -> Reply:
    season = await ctx.read(seasons.numbered, ctx.server_id, number)
    number, scales = season.number, {str(scale): text for scale, text in views.SCALES.items()}
    own: list[Button | Menu] = [
        controls.SCALE.menu("Scale", number, choices=scales, chosen=season.scale),
        controls.ASK_POINTS.menu_of("Adjust a member's points", number, of="member"),
    ]
    latest = (await ctx.read(seasons.past_nights, ctx.server_id, number))[:_MOST_CHOICES]
    nights = dict(map(_choice_for, latest))
    if nights:
        own.append(
            controls.FRIENDLY.menu("Friendlies and unfinished nights", number, choices=nights)
        )
    own += [
        views.back(season),
        controls.ASK_BEST.button("Best nights", number),
        controls.ASK_STANDINGS.button("Paste standings", number),
        *([controls.UNDO.button("Undo", number, undoes)] if undoes else []),
    ]
    listed = "Each change scores the whole season again, and is listed for all under **Changes**."
    embed = markup.embed(f"Manage {views.name(season)}", f"{views.scoring(season)}.", listed)
    return privately(ctx, Reply(embed, note, controls=own))
