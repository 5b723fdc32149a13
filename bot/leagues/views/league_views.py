"""A manager's panel and its questions, and the messages that gather people."""

from datetime import datetime, tzinfo

from discord import ButtonStyle

from bot.chat import markup
from bot.chat.reply import Button, Menu, Modal, Reply
from bot.chat.routes.guild import Reach
from bot.games.holdem.views import controls as table_controls
from bot.leagues.options import NightOptions
from bot.leagues.store.leagues import LeagueAndNight
from bot.leagues.store.nights import Announcement, Night, NightPlan
from bot.leagues.views import league_controls as controls
from bot.poker.holdem.event.stages import Ending
from bot.poker.holdem.variant import BY_NAME
from bot.poker.league.schedule import MONTHS, WEEKDAYS, Weekly, spell_time
from bot.text.english import count

_MOST_MENTIONS = 75  # that fit in a message beside its words
_WAITING = {
    Reach.DELETED: "Its channel has been deleted.",
    Reach.CLOSED: "I cannot post in its channel.",
    Reach.REMOVED: "I cannot post in its channel.",
}

_CALLED_OFF = {
    Ending.TOO_FEW: "{name} of {when} is off: fewer than two checked in.",
    Ending.MISSED: "{name} of {when} is off: the bot was not running at its start.",
    Ending.TOO_EARLY: (
        "{name} of {when} is off for now: the bot's clock was wrong, and an earlier night comes "
        "first."
    ),
}
_LOCKED = (
    "**Its thread is locked.** It waits until the thread is unlocked, or until **{change}** gives "
    "it another channel."
)


def panel(fixture: LeagueAndNight, reach: Reach = Reach.OPEN, note: str | None = None) -> Reply:
    league, night, key = fixture.league, fixture.night, fixture.key
    change = controls.CHANGE.button("Change league" if league else "Change", *key, row=1)
    buttons = [change]
    if night and reach is Reach.OPEN:
        way_in = table_controls.MORE.button("More…", night.number)
        if fixture.coming:
            way_in = table_controls.JOIN.button("Enter", night.number, style=ButtonStyle.success)
        buttons.append(way_in)
    if night:
        wish = NightOptions(is_friendly=not night.plan.is_friendly)
        label = "Make it count" if night.plan.is_friendly else "Make it a friendly"
        buttons.append(controls.GRANT.button(label, *key, wish.packed()))
    has_begun, skip = not fixture.coming, "Skip this night" if league else "Call it off"
    buttons += [
        controls.ASK_START.button("Move this night", *key, False, disabled=has_begun, row=1),
        controls.SKIP.button(skip, *key, False, disabled=has_begun, row=2),
        *[controls.STOP.button("Stop league", *key, False, row=2)] * bool(league),
        controls.OPEN.button("Open another here", NightOptions().packed(), row=3),
    ]
    lines = _when_and_where(fixture)
    if reach is Reach.LOCKED:
        lines.insert(0, _LOCKED.format(change=change.label))
    elif reach in _WAITING:
        lines.insert(
            0, f"**{_WAITING[reach]}** It waits until **{change.label}** gives it another."
        )
    embed = markup.embed(_title(fixture), *lines, "", *settings(fixture.plan))
    return Reply(embed, note, controls=buttons, private=True)


def changing(fixture: LeagueAndNight, *own: Button | Menu, note: str | None = None) -> Reply:
    applies = "A change holds from the next night that has not begun. " * bool(fixture.league)
    lines = (
        *_when_and_where(fixture),
        "",
        *settings(fixture.plan),
        "",
        f"{applies}Entries are kept.",
    )
    back = controls.PANEL.button("Back", *fixture.key, True)
    embed = markup.embed(_title(fixture), *lines)
    return Reply(embed, note, controls=[*own, back], private=True, in_place=True)


def settings(plan: NightPlan) -> list[str]:
    pace, clock, chips, reentries, open_cards, variant = plan.terms
    terms = (
        BY_NAME[variant].noun.capitalize(),
        f"about {count(pace.hours, 'hour')}",
        f"{clock} s a turn",
        count(chips, "chip"),
        f"{reentries or 'no'} {'re-entry' if reentries == 1 else 're-entries'}",
        f"{'open' if open_cards else 'closed'} cards",
        *[count(plan.computers, "computer")] * bool(plan.computers),
    )
    reminded = f"<@&{plan.role_id}> is" if plan.role_id else "No role is"
    counts = "A friendly: it does not count" if plan.is_friendly else "It counts"
    return [" · ".join(terms), f"{reminded} reminded 3 hours before.", f"{counts} for `/season`."]


def start_box(league: int, night: int, is_weekly: bool) -> Modal:
    title = "Every week's day and time" if is_weekly else "Move this night"
    label, hint = "The day and time, or only the time", "Such as saturday 8pm, or 9pm"
    return controls.START.modal(title, league, night, is_weekly, label=label, hint=hint)


def ask_to_change(fixture: LeagueAndNight, wishes: NightOptions, starts: list[int]) -> Reply:
    """With a `Yes` for each way that its start can be read."""
    league, key, lines = fixture.league, fixture.key, []
    if starts[1:]:
        lines.append("**That can be read in more than one way. Which do you mean?**")
    elif starts and wishes.is_weekly:
        weekly = Weekly.starting(datetime.fromtimestamp(starts[0], fixture.zone))
        lines.append(f"**Hold it on {weekly}, from <t:{starts[0]}:F>?**")
    elif starts:
        lines.append(f"**Move this night to <t:{starts[0]}:F>?**")
    else:
        lines.append(f"**Change the {'league' if league else 'tournament'} here?**")
    if (plan := wishes.over(fixture.plan)) != fixture.plan:
        lines += [*[f"Its name: {markup.as_typed(plan.name)}"] * bool(wishes.name), *settings(plan)]
    if wishes.is_weekly:
        lines.append("That holds for later weeks too.")
    elif league and starts:
        after = league.weekly.next_start(fixture.zone, max(starts)).timestamp()
        lines.append(f"Later weeks keep their day: the next is <t:{after:.0f}:F>.")
    elif league:
        only_this = wishes.is_friendly is not None
        lines.append(f"That holds for later weeks too{', but for being a friendly' * only_this}.")
    lines.append(f"Entries are kept{', and those who entered get a ping' * bool(starts)}.")
    answers = [
        controls.GRANT.button(
            moment_label(start, fixture.zone) if start and starts[1:] else "Yes",
            *key,
            wishes._replace(starts_at=start or None).packed(),
            style=ButtonStyle.primary,
        )
        for start in starts or [0]
    ]
    another = controls.OPEN.button("Open another here", wishes.packed())
    is_for_another = league and not (starts or wishes.is_weekly)  # as a rehearsal is
    return _question(fixture, "\n".join(lines), *answers, *[another] * bool(is_for_another))


def ask_to_skip(fixture: LeagueAndNight, now: float) -> Reply:
    text = f"**Call off this night?** {_entries(fixture)}"
    if fixture.league:
        text += f" The league goes on <t:{following(fixture, now)}:F>."
    yes = controls.SKIP.button("Yes, call it off", *fixture.key, True, style=ButtonStyle.danger)
    return _question(fixture, text, yes)


def ask_to_stop(fixture: LeagueAndNight) -> Reply:
    this_night = "The night that has begun is played to its end." * bool(fixture.night)
    if fixture.coming:
        this_night = f"The next is called off. {_entries(fixture)}"
    text = f"**Stop the league?** No more nights are opened, and `/season` stays. {this_night}"
    yes = controls.STOP.button("Yes, stop it", *fixture.key, True, style=ButtonStyle.danger)
    return _question(fixture, text.strip(), yes)


def following(fixture: LeagueAndNight, now: float) -> int:
    """The start of a league's night after this one."""
    assert fixture.league
    return int(fixture.league.weekly.next_start(fixture.zone, now).timestamp())


def moment_label(moment: int, zone: tzinfo) -> str:
    """For a button, where Discord shows no time stamp."""
    start = datetime.fromtimestamp(moment, zone)
    day = f"{WEEKDAYS[start.weekday()][:3]} {start.day} {MONTHS[start.month - 1][:3]}"
    return f"{day}, {spell_time(start.time())}"


def reminder(night: Night) -> Reply:
    role_id, name = night.plan.role_id, markup.as_typed(night.name)
    return Reply(
        text=f"<@&{role_id}> **{name}** is on <t:{night.starts_at}:F>.",
        controls=[table_controls.JOIN.button("Enter", night.number, style=ButtonStyle.success)],
        pinged_role=role_id,
        nonce=f"r{night.number} {night.starts_at}",
    )


def announcement(news: Announcement) -> list[Reply]:
    """One message, unless it cannot hold all who entered."""
    name, when = f"**{markup.as_typed(news.name)}**", f"<t:{news.starts_at}:F>"
    text = f"{name} has moved: it is here on {when}. Entries are kept."
    if news.is_on_again:
        text = f"{name} is on again: it is here on {when}. Entries are kept."
    if news.ending:
        text = _CALLED_OFF.get(news.ending, "{name} of {when} is off.").format(name=name, when=when)
    user_ids, replies = [player.user_id for player in news.pinged], []
    for first in range(0, len(user_ids) or 1, _MOST_MENTIONS):
        pinged = tuple(user_ids[first : first + _MOST_MENTIONS])
        mentions = " ".join(f"<@{user_id}>" for user_id in pinged)
        said, nonce = f"{text}\n{mentions}".strip(), f"news {news.id} {first}"
        replies.append(Reply(text=said, pinged=pinged, nonce=nonce, newer_than=news.newer_than))
    return replies


def _title(fixture: LeagueAndNight) -> str:
    unnamed = "Weekly poker night" if fixture.league else fixture.plan.one_off_name
    return markup.as_typed(fixture.plan.name or unnamed)


def _when_and_where(fixture: LeagueAndNight) -> list[str]:
    league, night, where = fixture.league, fixture.night, f"<#{fixture.channel_id}>"
    lines = [f"{league.weekly}, `{fixture.zone}` time, in {where}." if league else f"In {where}."]
    if night and night.has_begun:
        lines.append("**This night is being played.**")
    elif night:
        start = f"<t:{night.starts_at}:F>" if night.starts_at else "when a host starts it"
        lines.append(f"**This night:** {start} · {night.entered} entered")
    if league and night and night.plan.is_friendly != league.plan.is_friendly:
        lines.append(f"This night alone {'is a friendly' if night.plan.is_friendly else 'counts'}.")
    return lines


def _entries(fixture: LeagueAndNight) -> str:
    entered = fixture.night.entered if fixture.night else 0
    return f"Entries ({entered}) are dropped, and get a ping." if entered else "Nobody has entered."


def _question(fixture: LeagueAndNight, text: str, *answers: Button) -> Reply:
    cancel = controls.PANEL.button("Cancel", *fixture.key, True)
    return Reply(text=text, controls=[*answers, cancel], private=True)
