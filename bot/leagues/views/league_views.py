"""A manager's panel for a league or a night, and the questions that come before a change."""

from dataclasses import replace
from datetime import datetime, tzinfo
from zoneinfo import ZoneInfo

from discord import ButtonStyle

from bot.chat import markup
from bot.chat.reply import Button, Menu, Modal, Reply
from bot.chat.routes.guild import Reach
from bot.games.holdem.views import controls as holdem_controls
from bot.leagues.options import NightOptions
from bot.leagues.store.competitions import Competition, CompetitionKey
from bot.leagues.store.nights import Night, NightPlan
from bot.leagues.views import league_controls as controls
from bot.leagues.views import names, schedules
from bot.leagues.when import StartReading
from bot.poker.holdem.variant import BY_NAME
from bot.poker.language import Sentence, say, say_count, spoken

_LAST_ROW = 4
_IS_A_FINAL = Sentence("A final: only those who qualified can enter, and it gives no points.")
_SEPARATE = Sentence("Separate: {start}", context="button that opens a separate tournament then")


def panel(competition: Competition, reach: Reach = Reach.OPEN, note: str | None = None) -> Reply:
    if competition.league:
        change_label = say("Change league", context="button that changes a league's settings")
    else:
        change_label = say("Change", context="button that changes a tournament's settings")
    lines = [*_when_and_where(competition), "", *_present_settings(competition)]
    if reach is not Reach.OPEN:
        lines.insert(0, _why_it_waits(reach, change_label))
    embed = markup.embed(_title(competition), *lines)
    buttons = _panel_buttons(competition, reach, change_label)
    return Reply(embed, note, controls=buttons, private=True)


def change_page(
    competition: Competition, *page_controls: Button | Menu, note: str | None = None
) -> Reply:
    """Returns the present settings, above the controls that change them."""
    effect = say("Entries are kept.")
    if competition.league:
        effect = say("A change holds from the next night that has not begun. Entries are kept.")
    lines = [*_when_and_where(competition), "", *_present_settings(competition), "", effect]
    back = controls.PANEL.button(
        say("Back", context="button that goes to the page before"),
        *competition.key,
        True,
        row=_LAST_ROW,
    )
    embed = markup.embed(_title(competition), *lines)
    return Reply(embed, note, controls=[*page_controls, back], private=True, in_place=True)


def start_modal(key: CompetitionKey, is_for_league: bool) -> Modal:
    if is_for_league:
        title = say("The league's day and time", context="at most 45 characters")
        hint = say(
            "Such as every other friday 8pm",
            context="keep the example in a form that the bot can read",
        )
    else:
        title = say("Move this night", context="at most 45 characters")
        hint = say(
            "Such as saturday 8pm, or 9pm",
            context="keep the example in a form that the bot can read",
        )
    label = say("Day and time, or only the time", context="at most 45 characters")
    return controls.START.modal(title, *key, is_for_league, label=label, hint=hint)


def ask_to_change(
    competition: Competition, options: NightOptions, starts: list[int], offers_one_off: bool
) -> Reply:
    """Asks a manager to confirm a change, and says all that it will do.

    `starts` holds each way in which the new start time can be read. It is empty if none was typed.
    With `offers_one_off`, the manager may have meant a tournament beside the league instead.
    """
    lines = [_change_question(competition, options, starts)]
    lines += _new_schedule_lines(competition, options, starts)
    new_plan = options.applied_to(competition.plan)
    if new_plan != competition.plan:
        if options.name:
            lines.append(say("Its name: {name}", name=markup.as_typed(new_plan.name)))
        lines += [*_settings(new_plan), _whether_it_will_count(competition, options)]
    if effect := _effect_on_later_nights(competition, options, starts):
        lines.append(effect)
    if starts:
        lines.append(say("Entries are kept, and those who entered get a ping."))
    else:
        lines.append(say("Entries are kept."))
    answers = _change_answers(competition, options, starts)
    if offers_one_off and not options.repeat:
        lines.append(say("Or open a separate tournament, and leave the league as it is."))
        answers += _one_off_answers(options, starts, _zone_of_labels(competition, options))
    return _question(competition, "\n".join(lines), *answers)


def ask_to_skip(competition: Competition, now: float) -> Reply:
    sentences = [say("**Call off this night?**"), _fate_of_entries(competition)]
    if competition.league:
        sentences.append(
            say(
                "The league goes on {next_start}.",
                next_start=f"<t:{_following_start(competition, now)}:F>",
            )
        )
    yes = controls.SKIP.button(
        say("Yes, call it off"), *competition.key, True, style=ButtonStyle.danger
    )
    return _question(competition, " ".join(sentences), yes)


def skipped(competition: Competition, now: float) -> Reply:
    if competition.league:
        following = _following_start(competition, now)
        return Reply(
            text=say(
                "This night is called off. The next is {next_start}.",
                next_start=f"<t:{following}:F>",
            )
        )
    return Reply(text=say("This night is called off."))


def ask_to_stop(competition: Competition) -> Reply:
    sentences = [
        say("**Stop the league?**"),
        say("No more nights are opened, and `/season` stays."),
    ]
    if competition.coming_night:
        sentences += [say("The next is called off."), _fate_of_entries(competition)]
    elif competition.night:
        sentences.append(say("The night that has begun is played to its end."))
    yes = controls.STOP.button(
        say("Yes, stop it"), *competition.key, True, style=ButtonStyle.danger
    )
    return _question(competition, " ".join(sentences), yes)


def ask_which_start(options: NightOptions, starts: list[int], zone: tzinfo) -> Reply:
    """Offers to open a night at each of the times that the manager's words can mean."""
    buttons = [
        controls.OPEN.button(
            start_label(start, zone),
            options._replace(starts_at=start).packed(),
            style=ButtonStyle.primary,
        )
        for start in starts
    ]
    text = say(
        "That can be read in more than one way. Which do you mean, in `{zone}` time?", zone=zone
    )
    return Reply(text=text, controls=buttons, private=True)


def ask_about_far_start(options: NightOptions, start: int) -> Reply:
    packed = options._replace(starts_at=start).packed()
    yes = controls.OPEN.button(say("Yes, open it"), packed, style=ButtonStyle.primary)
    return Reply(
        text=say("**Open it for {start}?**", start=f"<t:{start}:F>"), controls=[yes], private=True
    )


def with_distance(question: Reply, reading: StartReading) -> Reply:
    """Warns of a start that may be a slip, as when yesterday's date is read as next year's."""
    if not reading.is_far_off:
        return question
    warning = say(
        "{day} is over two months away. If you meant a sooner day, type it again.",
        day=f"<t:{min(reading.starts)}:D>",
    )
    return replace(question, text=f"{question.text}\n{warning}")


def start_label(moment: int, zone: tzinfo) -> str:
    """Spells out a time for a button, since Discord does not show time stamps in a label."""
    start = datetime.fromtimestamp(moment, zone)
    day = spoken().short_day_with_weekday(start.date())
    return f"{day}, {spoken().time_of_day(start.time())}"


def _panel_buttons(competition: Competition, reach: Reach, change_label: str) -> list[Button]:
    key = competition.key
    buttons = [controls.CHANGE.button(change_label, *key, row=1)]
    if night := competition.night:
        if reach is Reach.OPEN:
            buttons.append(_button_to_play(night))
        if night.plan.is_friendly:
            label = say("Make it count", context="button that makes a night give season points")
        else:
            label = say("Make it a friendly", context="a friendly gives no season points")
        opposite = NightOptions(is_friendly=not night.plan.is_friendly)
        buttons.append(
            controls.APPLY_OPTIONS.button(label, *key, opposite.packed(), disabled=night.is_final)
        )
    has_no_coming_night = competition.coming_night is None
    skip_label = say("Skip this night") if competition.league else say("Call it off")
    buttons += [
        controls.ASK_START.button(
            say("Move this night", context="at most 45 characters"),
            *key,
            False,
            disabled=has_no_coming_night,
            row=1,
        ),
        controls.SKIP.button(skip_label, *key, False, disabled=has_no_coming_night, row=2),
    ]
    if competition.league:
        buttons.append(
            controls.STOP.button(say("Stop league", context="button"), *key, False, row=2)
        )
    buttons.append(controls.OPEN.button(say("Open another here"), NightOptions().packed(), row=3))
    return buttons


def _button_to_play(night: Night) -> Button:
    if night.has_begun:
        return holdem_controls.MORE.button(say("More…"), night.number)
    return holdem_controls.JOIN.button(
        say("Enter", context="button that enters a tournament"),
        night.number,
        style=ButtonStyle.success,
    )


def _why_it_waits(reach: Reach, change_label: str) -> str:
    if reach is Reach.LOCKED:
        return say(
            "**Its thread is locked.** It waits until the thread is unlocked, or "
            "until **{button}** gives it another channel.",
            button=change_label,
        )
    remedy = say("It waits until **{button}** gives it another.", button=change_label)
    if reach is Reach.DELETED:
        return " ".join([say("**Its channel has been deleted.**"), remedy])
    return " ".join([say("**I cannot post in its channel.**"), remedy])


def _title(competition: Competition) -> str:
    return markup.as_typed(names.of_competition(competition))


def _when_and_where(competition: Competition) -> list[str]:
    league = competition.league
    night = competition.night
    lines = [
        say(
            "In {channel}.",
            context="where a tournament is held",
            channel=f"<#{competition.channel_id}>",
        )
    ]
    if league:
        lines += [schedules.how_it_repeats(league.schedule), schedules.whose_zone(league.schedule)]
    if night is None:
        return lines
    entered = say_count("{count} entered", "{count} entered", night.people_entered)
    if night.has_begun:
        lines.append(say("**This night is being played.**"))
    elif night.starts_at:
        start = say("**This night:** {start}", start=f"<t:{night.starts_at}:F>")
        lines.append(f"{start} · {entered}")
    else:
        start = say("**This night:** when a host starts it")
        lines.append(f"{start} · {entered}")
    return lines


def _present_settings(competition: Competition) -> list[str]:
    plan = competition.plan
    if competition.is_final:
        return [*_settings(plan), _IS_A_FINAL()]
    night_plan = competition.night.plan if competition.night else plan
    return [*_settings(plan), _whether_it_counts(night_plan.is_friendly, plan.is_friendly)]


def _settings(plan: NightPlan) -> list[str]:
    terms = plan.terms
    if terms.open_cards:
        cards = say("open cards", context="everyone's cards are shown afterwards")
    else:
        cards = say("closed cards", context="cards that were not shown stay hidden")
    items = [
        BY_NAME[terms.variant].title,
        say_count("about {count} hour", "about {count} hours", terms.pace.hours),
        say("{seconds} s a turn", seconds=terms.clock),
        say_count("{count:,} chip", "{count:,} chips", terms.chips),
        _reentries(terms.reentries),
        cards,
    ]
    if plan.computers:
        items.append(say_count("{count:,} computer", "{count:,} computers", plan.computers))
    lines = [" · ".join(items)]
    if plan.role_id:
        lines.append(say("{role} is reminded 3 hours before.", role=f"<@&{plan.role_id}>"))
    else:
        lines.append(say("No role is reminded 3 hours before."))
    return lines


def _whether_it_will_count(competition: Competition, options: NightOptions) -> str:
    if competition.is_final:
        return _IS_A_FINAL()
    night = competition.coming_night
    this_plan = options.applied_to(night.plan if night else competition.plan)
    later_plan = this_plan
    if competition.league:
        # Without a repeat, being a friendly is meant for the open night alone.
        later_plan = options.applied_to(competition.plan) if options.repeat else competition.plan
    return _whether_it_counts(this_plan.is_friendly, later_plan.is_friendly)


def _whether_it_counts(is_friendly: bool, are_later_nights_friendlies: bool) -> str:
    if is_friendly and are_later_nights_friendlies:
        return say("A friendly: it does not count for `/season`.")
    if is_friendly:
        return say("This night alone is a friendly. Later nights count for `/season`.")
    if are_later_nights_friendlies:
        return say("This night alone counts for `/season`. Later nights are friendlies.")
    return say("It counts for `/season` if two or more people play.")


def _reentries(allowed: int) -> str:
    if allowed == 0:
        return say("no re-entries")
    return say_count("{count} re-entry", "{count} re-entries", allowed)


def _change_question(competition: Competition, options: NightOptions, starts: list[int]) -> str:
    if len(starts) > 1:
        zone = schedules.zone_name(_zone_of_labels(competition, options))
        if options.repeat:
            return say("**Which start do you mean for this schedule, in {zone} time?**", zone=zone)
        if competition.is_final:
            return say("**Move the final to which of these, in {zone} time?**", zone=zone)
        return say("**Move this night to which of these, in {zone} time?**", zone=zone)
    if starts and options.repeat:
        return say("**Hold it on this schedule, from {start}?**", start=f"<t:{starts[0]}:F>")
    if starts and competition.is_final:
        return say("**Move the final to {start}?**", start=f"<t:{starts[0]}:F>")
    if starts:
        return say("**Move this night to {start}?**", start=f"<t:{starts[0]}:F>")
    if competition.league:
        return say("**Change the league here?**")
    if competition.is_final:
        return say("**Change the final here?**")
    return say("**Change the tournament here?**")


def _new_schedule_lines(
    competition: Competition, options: NightOptions, starts: list[int]
) -> list[str]:
    """Says how the league would repeat from each of the starts, if the options change that."""
    readings = [options._replace(starts_at=start) for start in starts]
    choices = [each for reading in readings if (each := reading.schedule(competition.server_zone))]
    if not choices:
        return []
    sentences = dict.fromkeys(schedules.how_it_repeats(schedule) for schedule in choices)
    return [*sentences, schedules.whose_zone(choices[0])]


def _effect_of_move(competition: Competition, starts_at: int) -> str:
    """A league has one night open at a time, so it misses those that start before this one ends."""
    ends_at = starts_at + competition.plan.terms.pace.hours * 3600
    following = _following_start(competition, after=ends_at)
    night = competition.night
    if night and night.starts_at:
        displaced = _following_start(competition, after=night.starts_at)
        if _following_start(competition, after=displaced) < following:
            return say(
                "Moved to {start}, it takes the place of **every night** from "
                "{displaced_start} until then. The next is then {next_start}.",
                start=f"<t:{starts_at}:f>",
                displaced_start=f"<t:{displaced}:D>",
                next_start=f"<t:{following}:F>",
            )
        if displaced < following:
            return say(
                "Moved to {start}, it takes the place of the night of {displaced_start}. "
                "The next is then {next_start}.",
                start=f"<t:{starts_at}:f>",
                displaced_start=f"<t:{displaced}:F>",
                next_start=f"<t:{following}:F>",
            )
    return say(
        "Later nights keep their days: the next is {next_start}.", next_start=f"<t:{following}:F>"
    )


def _effect_on_later_nights(
    competition: Competition, options: NightOptions, starts: list[int]
) -> str | None:
    if options.repeat:
        return say("That holds for later nights too.")
    if competition.league is None:
        return None
    if starts:
        return _effect_of_move(competition, max(starts))
    if options.is_friendly is not None:
        return say("That holds for later nights too, but for being a friendly.")
    return say("That holds for later nights too.")


def _change_answers(
    competition: Competition, options: NightOptions, starts: list[int]
) -> list[Button]:
    def confirm(label: str, starts_at: int | None) -> Button:
        packed = options._replace(starts_at=starts_at).packed()
        return controls.APPLY_OPTIONS.button(
            label, *competition.key, packed, style=ButtonStyle.primary
        )

    if len(starts) > 1:
        zone = _zone_of_labels(competition, options)
        return [confirm(start_label(start, zone), start) for start in starts]
    # A bare "Yes" could be taken for an answer to the offer of a separate tournament.
    if starts and not options.repeat:
        return [confirm(say("Yes, move it"), starts[0])]
    return [confirm(say("Yes, change it"), starts[0] if starts else None)]


def _one_off_answers(options: NightOptions, starts: list[int], zone: tzinfo) -> list[Button]:
    def open_at(label: str, starts_at: int | None) -> Button:
        return controls.OPEN.button(label, options._replace(starts_at=starts_at).packed(), row=1)

    if len(starts) > 1:
        return [open_at(_SEPARATE(start=start_label(start, zone)), start) for start in starts]
    return [open_at(say("Open a separate one"), starts[0] if starts else None)]


def _zone_of_labels(competition: Competition, options: NightOptions) -> tzinfo:
    return ZoneInfo(options.zone) if options.zone else competition.zone


def _following_start(competition: Competition, after: float) -> int:
    """Returns the league's first start after a moment, leaving out the night that is open."""
    assert competition.league, "Only a league has a schedule."
    return int(competition.league.schedule.next_start(after).timestamp())


def _fate_of_entries(competition: Competition) -> str:
    night = competition.night
    if night and night.people_entered:
        return say_count(
            "Entries ({count}) are dropped, and get a ping.",
            "Entries ({count}) are dropped, and get a ping.",
            night.people_entered,
        )
    return say("Nobody has entered.")


def _question(competition: Competition, text: str, *answers: Button) -> Reply:
    cancel = controls.PANEL.button(say("Cancel"), *competition.key, True)
    return Reply(text=text, controls=[*answers, cancel], private=True)
