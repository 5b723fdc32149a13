"""The pages behind Change league, where a manager changes one setting at a time.

Each setting is known by the name of its field in `NightOptions`, except "start" and "channel".
"""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any, NamedTuple

from bot.chat.context import Context
from bot.chat.reply import Modal, Reply
from bot.chat.routes.guild import Reach
from bot.leagues.commands.managing import find_to_manage, manager_action
from bot.leagues.options import LONGEST_NAME, NO_ROLE, NightOptions
from bot.leagues.store import changing
from bot.leagues.store.competitions import Competition, CompetitionKey
from bot.leagues.views import league_controls as controls
from bot.leagues.views import league_views as views
from bot.leagues.views import names
from bot.poker.holdem.event.terms import Pace
from bot.poker.holdem.variant import VARIANTS
from bot.poker.language import Sentence, say, say_count, spoken
from bot.poker.reading import tidy
from bot.poker.refusal import Refusal
from bot.text.names import legible


class NumberSetting(NamedTuple):
    label: Sentence
    least: int
    most: int


class MenuSetting(NamedTuple):
    label: Sentence
    # This words the label of each value.
    labels_by_value: Mapping[int, Callable[[], str]]


NUMBER_SETTINGS = {
    "clock": NumberSetting(
        Sentence("Seconds for a turn", context="at most 45 characters"), 15, 600
    ),
    "chips": NumberSetting(
        Sentence("Starting chips", context="at most 45 characters"), 500, 50_000
    ),
    "reentries": NumberSetting(Sentence("Re-entries", context="at most 45 characters"), 0, 10),
    "computers": NumberSetting(
        Sentence("Computers", context="computer opponents; at most 45 characters"), 0, 89
    ),
}
_MENU_SETTINGS = {
    "hours": MenuSetting(
        Sentence("Length", context="how long a tournament lasts"),
        {pace.hours: partial(names.of_pace, pace) for pace in Pace},
    ),
    "version": MenuSetting(
        Sentence("Variant", context="hold'em or Omaha"),
        {variant.version: partial(names.of_rules, variant) for variant in VARIANTS},
    ),
    "open_cards": MenuSetting(
        Sentence("Closed or open cards"),
        {
            0: Sentence("Closed", context="cards that were not shown stay hidden"),
            1: Sentence("Open afterwards, for study"),
        },
    ),
    "is_friendly": MenuSetting(
        Sentence("Whether it counts"),
        {
            0: Sentence("It counts for the season"),
            1: Sentence("A friendly", context="a night that gives no season points"),
        },
    ),
}
# Each of these settings has a button, which opens a modal.
_TYPED_LABELS = {
    "start": Sentence("Day and time", context="at most 45 characters"),
    "name": Sentence("Name", context="a tournament's name; at most 45 characters"),
    **{name: setting.label for name, setting in NUMBER_SETTINGS.items()},
}
_BUTTONS_PER_ROW = 2
# These settings are in a menu, which leads to a menu of their values.
_CHOSEN_LABELS = {
    "channel": Sentence("Channel", context="a Discord channel"),
    "role_id": Sentence("Role to remind"),
    **{name: setting.label for name, setting in _MENU_SETTINGS.items()},
}


@controls.CHANGE.handler
async def list_settings(ctx: Context, league_id: int, night_number: int) -> Reply:
    return _first_page(await find_to_manage(ctx, league_id, night_number))


@controls.TYPE_SETTING.handler
async def ask_to_type(ctx: Context, league_id: int, night_number: int, setting: str) -> Modal:
    competition = await find_to_manage(ctx, league_id, night_number)
    key = CompetitionKey(league_id, night_number)
    if setting == "start":
        return views.start_modal(key, is_for_league=competition.league is not None)
    if setting == "name":
        hint = say("Such as Friday Felt")
    else:
        limits = NUMBER_SETTINGS[setting]
        hint = say("From {least} to {most:,}", least=limits.least, most=limits.most)
    label = _TYPED_LABELS[setting]()
    return controls.SET.modal(label, *key, setting, label=label, hint=hint)


@controls.CHOOSE_SETTING.handler
async def offer_values(ctx: Context, league_id: int, night_number: int) -> Reply:
    """Shows a menu of values for the setting that was chosen."""
    competition = await find_to_manage(ctx, league_id, night_number)
    key = CompetitionKey(league_id, night_number)
    setting = ctx.entered
    if setting == "channel":
        channels = controls.SET.menu_of(say("Its new channel"), *key, setting, of="channel")
        return views.change_page(competition, channels)
    if setting == "role_id":
        roles = controls.SET.menu_of(_CHOSEN_LABELS[setting](), *key, setting, of="role")
        no_role = NightOptions(role_id=NO_ROLE).packed()
        nobody = controls.APPLY_OPTIONS.button(say("Remind nobody"), *key, no_role)
        return views.change_page(competition, roles, nobody)
    label, labels_by_value = _MENU_SETTINGS[setting]
    choices = {str(value): text() for value, text in labels_by_value.items()}
    menu = controls.SET.menu(label(), *key, setting, choices=choices)
    return views.change_page(competition, menu)


@controls.SET.handler
async def set_value(ctx: Context, league_id: int, night_number: int, setting: str) -> Reply:
    competition = await find_to_manage(ctx, league_id, night_number)
    action = manager_action(ctx)
    if setting == "channel":
        channel_id = int(ctx.entered)
        await _require_postable(ctx, channel_id)
        changed = await ctx.write(changing.move_to_channel, action, competition.key, channel_id)
    else:
        given: dict[str, Any] = {setting: await _read_value(ctx, competition, setting)}
        options = NightOptions(repeat=competition.repeat, **given)
        changed = await ctx.write(changing.apply_options, action, competition.key, options)
    return _first_page(changed, say("Changed.", context="a setting has been changed"))


def read_name(typed: str) -> str:
    """Returns a night's name with its spaces tidied. Raises `Refusal` if it is too long."""
    name = legible(" ".join(tidy(typed).split()))
    if len(name) > LONGEST_NAME:
        raise Refusal(
            say_count(
                "A name has room for {count} character. Shorten {name}.",
                "A name has room for {count} characters. Shorten {name}.",
                LONGEST_NAME,
            ),
            name=name,
        )
    return name


async def require_pingable(
    ctx: Context, role_id: int, is_mentionable: bool, channel_id: int
) -> None:
    # The role @everyone has the same id as its server.
    if role_id == ctx.server_id:
        raise Refusal(say("I do not ping everyone. Choose a role that your players have."))
    if not (is_mentionable or await ctx.guild.may_ping_any_role(channel_id)):
        raise Refusal(
            say(
                "I cannot ping {role}, so nothing was changed. In that role's settings, "
                "turn on **Allow anyone to @mention this role**, and try again.",
                role=f"<@&{role_id}>",
            )
        )


async def _read_value(ctx: Context, competition: Competition, setting: str) -> int | str:
    if setting == "name":
        return read_name(ctx.entered)
    if setting in NUMBER_SETTINGS:
        return _read_number(ctx.entered, NUMBER_SETTINGS[setting])
    chosen = int(ctx.entered)
    if setting == "role_id":
        await require_pingable(ctx, chosen, ctx.chosen.is_mentionable, competition.channel_id)
    return chosen


def _read_number(typed: str, setting: NumberSetting) -> int:
    label, least, most = setting
    # The hint groups its digits as the language does, so that form must be read too.
    digits = tidy(typed.replace(spoken().thousands_mark, "")).replace(",", "").replace(" ", "")
    if not (digits.isdecimal() and least <= int(digits) <= most):
        raise Refusal(
            say(
                "{setting}: type a whole number from {least} to {most:,}, not {typed}.",
                setting=label(),
                least=least,
                most=most,
            ),
            typed=typed,
        )
    return int(digits)


async def _require_postable(ctx: Context, channel_id: int) -> None:
    reach = await ctx.guild.reach(channel_id)
    if reach is Reach.LOCKED:
        raise Refusal(
            say(
                "{channel} is locked, so nothing was changed. Unlock it, or choose another.",
                channel=f"<#{channel_id}>",
            )
        )
    if reach is not Reach.OPEN:
        raise Refusal(
            say(
                "I cannot post in {channel}, so nothing was changed. Give me View "
                "Channel, Send Messages and Embed Links there, or choose another.",
                channel=f"<#{channel_id}>",
            )
        )


def _first_page(competition: Competition, note: str | None = None) -> Reply:
    key = competition.key
    buttons = [
        controls.TYPE_SETTING.button(label(), *key, setting, row=index // _BUTTONS_PER_ROW)
        for index, (setting, label) in enumerate(_TYPED_LABELS.items())
    ]
    choices = {setting: label() for setting, label in _CHOSEN_LABELS.items()}
    menu = controls.CHOOSE_SETTING.menu(say("Channel, role and more"), *key, choices=choices)
    return views.change_page(competition, *buttons, menu, note=note)
