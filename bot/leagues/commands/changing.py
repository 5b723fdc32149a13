"""`Change league`: one setting at a time."""

from dataclasses import replace
from typing import Any, NamedTuple

from bot.chat.context import Context
from bot.chat.reply import Button, Menu, Reply, Response
from bot.chat.routes.guild import Reach
from bot.leagues.commands import managing
from bot.leagues.options import LONGEST_NAME, NightOptions
from bot.leagues.store import leagues as store
from bot.leagues.store.leagues import LeagueAndNight
from bot.leagues.views import league_controls as controls
from bot.leagues.views import league_views as views
from bot.poker.holdem.event.terms import Pace
from bot.poker.holdem.variant import VARIANTS
from bot.poker.reading import tidy
from bot.poker.refusal import Refusal
from bot.text.english import count
from bot.text.names import legible


class Number(NamedTuple):
    label: str
    least: int
    most: int


class Choice(NamedTuple):
    label: str
    options: dict[int, str]


# By the wish that each sets.
NUMBERS = {
    "clock": Number("Seconds for a turn", 15, 600),
    "chips": Number("Starting chips", 500, 50_000),
    "reentries": Number("Re-entries", 0, 10),
    "computers": Number("Computers", 0, 89),
}
_CHOICES = {
    "hours": Choice("Length", {p.hours: f"{p}: about {count(p.hours, 'hour')}" for p in Pace}),
    "version": Choice("Variant", {v.version: v.in_words for v in VARIANTS}),
    "open_cards": Choice("Closed or open cards", {0: "Closed", 1: "Open afterwards, for study"}),
    "is_friendly": Choice("Whether it counts", {0: "It counts for the season", 1: "A friendly"}),
}
_SETTINGS = {
    "start": "Day and time",
    "channel": "Channel",
    "name": "Name",
    "role_id": "Role to remind",
    **{key: each.label for key, each in _CHOICES.items()},
    **{key: each.label for key, each in NUMBERS.items()},
}


@controls.CHANGE.handler
async def change(ctx: Context, league: int, night: int) -> Reply:
    return _first_page(await managing.managed(ctx, league, night))


@controls.CHOOSE.handler
async def choose(ctx: Context, league: int, night: int) -> Response:
    fixture, setting = await managing.managed(ctx, league, night), ctx.entered
    about, label = (league, night, setting), _SETTINGS[setting]
    own: list[Button | Menu]
    match setting:
        case "start":
            return views.start_box(league, night, is_weekly=bool(fixture.league))
        case "name":
            return controls.SET.modal(label, *about, label=label, hint="Such as Friday Felt")
        case "channel":
            own = [controls.SET.menu_of("Its new channel", *about, of="channel")]
        case "role_id":
            nobody = controls.GRANT.button(
                "Remind nobody", league, night, NightOptions(role_id=0).packed()
            )
            own = [controls.SET.menu_of(label, *about, of="role"), nobody]
        case _ if setting in _CHOICES:
            options = {str(value): text for value, text in _CHOICES[setting].options.items()}
            own = [controls.SET.menu(label, *about, choices=options)]
        case _:
            _, least, most = NUMBERS[setting]
            return controls.SET.modal(label, *about, label=label, hint=f"From {least} to {most:,}")
    return views.changing(fixture, *own)


@controls.SET.handler
async def set_one(ctx: Context, league: int, night: int, setting: str) -> Reply:
    before, act = await managing.managed(ctx, league, night), managing.act_of(ctx)
    if setting == "channel":
        await _require_fit(ctx, int(ctx.entered))
        fixture = await ctx.write(store.rehouse, act, before.key, int(ctx.entered))
    else:
        wishes = NightOptions(is_weekly=1 if before.league else None)
        wishes = wishes._replace(**{setting: await _read(ctx, before, setting)})
        fixture = await ctx.write(store.change, act, before.key, wishes)
    return replace(_first_page(fixture, "Changed."), in_place=True)


def read_name(typed: str) -> str:
    name = legible(" ".join(tidy(typed).split()))
    if len(name) > LONGEST_NAME:
        raise Refusal(f"A name has room for {LONGEST_NAME} characters. Shorten {{}}.", name)
    return name


async def require_pingable(
    ctx: Context, role_id: int, is_mentionable: bool, channel_id: int
) -> None:
    if role_id == ctx.server_id:
        raise Refusal("I do not ping everyone. Choose a role that your players have.")
    if not (is_mentionable or await ctx.guild.may_ping_any_role(channel_id)):
        raise Refusal(
            f"I cannot ping <@&{role_id}>, so nothing was changed. In that role's settings, turn "
            "on **Allow anyone to @mention this role**, and try again."
        )


async def _read(ctx: Context, fixture: LeagueAndNight, setting: str) -> Any:
    if setting == "name":
        return read_name(ctx.entered)
    if setting == "role_id":
        await require_pingable(ctx, int(ctx.entered), ctx.chosen.is_mentionable, fixture.channel_id)
    if setting not in NUMBERS:
        return int(ctx.entered)
    label, least, most = NUMBERS[setting]
    digits = tidy(ctx.entered).replace(",", "").replace(" ", "")
    if not (digits.isdecimal() and least <= int(digits) <= most):
        raise Refusal(
            f"{label}: type a whole number from {least} to {most:,}, not {{}}.", ctx.entered
        )
    return int(digits)


async def _require_fit(ctx: Context, channel_id: int) -> None:
    reach = await ctx.guild.reach(channel_id)
    if reach is Reach.LOCKED:
        raise Refusal(
            f"<#{channel_id}> is locked, so nothing was changed. Unlock it, or choose another."
        )
    if reach is not Reach.OPEN:
        raise Refusal(
            f"I cannot post in <#{channel_id}>, so nothing was changed. Give me View Channel, "
            "Send Messages and Embed Links there, or choose another."
        )


def _first_page(fixture: LeagueAndNight, note: str | None = None) -> Reply:
    menu = controls.CHOOSE.menu("What to change", *fixture.key, choices=_SETTINGS)
    return views.changing(fixture, menu, note=note)
