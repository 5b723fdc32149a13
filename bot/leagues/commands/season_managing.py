"""The panel behind Manage in /season: how a season is scored, its friendlies and adjustments."""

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
from bot.poker.language import Sentence, say
from bot.poker.league.season import Scale
from bot.poker.permissions import LEAGUE
from bot.poker.reading import tidy
from bot.poker.refusal import Refusal, excerpt
from bot.text.figures import signed

# Discord allows 45 characters in a modal's title. An excerpt adds an ellipsis.
_LONGEST_TITLE = 44

_MOST_KNOCKOUT_POINTS = 999

_RESCORED = Sentence("The whole season has been scored again.")


@controls.MANAGE.handler
async def show_panel(ctx: Context, season_number: int) -> Reply:
    LEAGUE.require(ctx.actor)
    return await _panel(ctx, season_number)


@controls.SCALE.handler
async def set_scale(ctx: Context, season_number: int) -> Reply:
    action = manager_action(ctx)
    await ctx.write(season_changes.set_scale, action, season_number, Scale(ctx.entered))
    return await _panel(ctx, season_number, _RESCORED())


@controls.ASK_BEST.handler
async def ask_best(ctx: Context, season_number: int) -> Modal:
    LEAGUE.require(ctx.actor)
    return controls.BEST.modal(
        say("Best nights", context="at most 45 characters"),
        season_number,
        label=say("How many of each person's nights count", context="at most 45 characters"),
        hint=say("Such as 8, or all", context="leave the word all in English"),
    )


@controls.BEST.handler
async def set_best(ctx: Context, season_number: int) -> Reply:
    best = _read_best(ctx.entered)
    await ctx.write(season_changes.set_best, manager_action(ctx), season_number, best)
    return await _panel(ctx, season_number, _RESCORED())


@controls.ASK_KNOCKOUT_POINTS.handler
async def ask_knockout_points(ctx: Context, season_number: int) -> Modal:
    LEAGUE.require(ctx.actor)
    return controls.KNOCKOUT_POINTS.modal(
        say("Knockout points", context="at most 45 characters"),
        season_number,
        label=say("Points for each person knocked out", context="at most 45 characters"),
        hint=say("Such as 2, or 0 for none"),
    )


@controls.KNOCKOUT_POINTS.handler
async def set_knockout_points(ctx: Context, season_number: int) -> Reply:
    action = manager_action(ctx)
    points = _read_knockout_points(ctx.entered)
    await ctx.write(season_changes.set_knockout_points, action, season_number, points)
    return await _panel(ctx, season_number, _RESCORED())


@controls.FRIENDLY.handler
async def set_friendly(ctx: Context, season_number: int) -> Reply:
    action = manager_action(ctx)
    night_number, becomes_friendly = (int(word) for word in ctx.entered.split())
    if becomes_friendly:
        await ctx.write(season_changes.set_friendly, action, night_number, True)
        note = say("Tournament {number} is now a friendly.", number=night_number)
        return await _panel(ctx, season_number, note)
    # The night is either unfinished or a friendly. The call that does not apply does nothing.
    await ctx.write(season_changes.count_unfinished, action, night_number)
    await ctx.write(season_changes.set_friendly, action, night_number, False)
    note = say("Tournament {number} now counts.", number=night_number)
    return await _panel(ctx, season_number, note)


@controls.WHOM_TO_ADJUST.handler
async def offer_to_adjust(ctx: Context, season_number: int) -> Reply:
    LEAGUE.require(ctx.actor)
    member = ctx.chosen
    if member.is_bot:
        raise Refusal(say("{name} is a bot. Choose a person."), name=member.name)
    player = Player(int(ctx.entered), ctx.server_id, member.name)
    buttons = [
        controls.ASK_POINTS.button(
            say("Type the points"), season_number, player.user_id, member.name
        ),
        controls.MANAGE.button(
            say("Back", context="button that goes to the page before"), season_number
        ),
    ]
    text = say("Give **{name}** more or fewer points.", name=markup.name(player))
    return Reply(text=text, controls=buttons, private=True, in_place=True)


@controls.ASK_POINTS.handler
async def ask_points(ctx: Context, season_number: int, user_id: int, name: str) -> Modal:
    LEAGUE.require(ctx.actor)
    title = say("Adjust {name}", context="a member's points; at most 45 characters", name=name)
    return controls.ADJUST.modal(
        excerpt(title, _LONGEST_TITLE),
        season_number,
        user_id,
        name,
        label=say("Points, and then the reason", context="at most 45 characters"),
        hint=say("Such as: -5 misdeal in week 3"),
    )


@controls.ADJUST.handler
async def adjust(ctx: Context, season_number: int, user_id: int, name: str) -> Reply:
    points, reason = typed_points.read_adjustment(ctx.entered)
    action = manager_action(ctx)
    player = Player(user_id, ctx.server_id, name)
    details = ChangeDetails(ChangeKind.WITH_REASON, reason=reason)
    await ctx.write(season_changes.adjust, action, season_number, {player: points}, details)
    note = say("**{name}** gets {points}.", name=markup.name(player), points=signed(points))
    return await _panel(ctx, season_number, note, can_undo=True)


@controls.UNDO.handler
async def undo(ctx: Context, season_number: int, interaction_id: int) -> Reply:
    await ctx.write(season_changes.undo, manager_action(ctx), season_number, interaction_id)
    note = say("Undone.", context="an adjustment of points was taken back")
    return await _panel(ctx, season_number, note)


def _read_best(typed: str) -> int | None:
    """Returns how many nights should count, or None for all of them."""
    word = tidy(typed).lower()
    if word == "all":
        return None
    if not (word.isdecimal() and 1 <= int(word) <= 999):
        raise Refusal(
            say(
                "Type a number of nights from 1 to 999, or `all`. I got {typed}.",
                context="leave `all` in English",
            ),
            typed=typed,
        )
    return int(word)


def _read_knockout_points(typed: str) -> int:
    digits = tidy(typed).removeprefix("+")
    if not (digits.isdecimal() and int(digits) <= _MOST_KNOCKOUT_POINTS):
        raise Refusal(
            say(
                "Type a whole number of points from 0 to {most}. I got {typed}.",
                most=_MOST_KNOCKOUT_POINTS,
            ),
            typed=typed,
        )
    return int(digits)


async def _panel(
    ctx: Context, season_number: int, note: str | None = None, *, can_undo: bool = False
) -> Reply:
    season = await ctx.read(seasons.numbered, ctx.server_id, season_number)
    past_nights = await ctx.read(seasons.past_nights, ctx.server_id, season.number)
    undoable_id = ctx.id if can_undo else None
    return privately(ctx, views.manager_panel(season, past_nights, note, undoable_id))
