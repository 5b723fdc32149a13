"""Builds the post that says when a tournament is, who has entered, and what its rules are."""

import discord

from bot.chat import markup
from bot.games.holdem.store.hooks import TournamentDetails
from bot.games.holdem.views.forms.form_view import FormView, first_page
from bot.games.holdem.views.forms.knockout import starting_chips
from bot.poker.holdem.event import late_entry
from bot.poker.holdem.event.lobbies import CHECK_IN
from bot.poker.holdem.event.stages import EventStage
from bot.poker.holdem.event.state import State
from bot.poker.language import say, say_count


def announcement(form: FormView) -> discord.Embed:
    night = form.snapshot.night
    assert night, "The snapshot of a tournament has its night until play begins."
    when_lines = [*_start_lines(form.event), _end_line(form.event)]
    if night.how_it_repeats:
        when_lines.append(night.how_it_repeats)
    return markup.embed(
        markup.as_typed(night.name),
        *when_lines,
        _entered_line(form, night),
        "",
        _rules_paragraph(form, night),
        form.who_sees_cards,
    ).set_footer(text=form.footer)


def _start_lines(event: State) -> list[str]:
    starts_at = event.check_in.starts_at
    closes = markup.countdown(event.deadline)
    if starts_at is None:
        return [say("A host starts it, or it closes {when}.", when=closes)]
    if event.check_in.is_late:
        return [
            say("It waits for a second player to check in, or is called off {when}.", when=closes)
        ]
    start = say(
        "**Starts {date}**, {countdown}.",
        date=f"<t:{starts_at}:F>",
        countdown=markup.countdown(starts_at),
    )
    if event.stage is EventStage.CHECK_IN:
        return [start, say("**Check-in is open.** Only those with a ✓ are dealt in.")]
    opens = say_count(
        "Check-in opens {count} minute before.",
        "Check-in opens {count} minutes before.",
        CHECK_IN // 60,
    )
    return [start, opens]


def _end_line(event: State) -> str:
    hours = event.terms.pace.hours
    if starts_at := event.check_in.starts_at:
        return say("It should end at about {time}.", time=f"<t:{starts_at + hours * 3600}:t>")
    return say_count(
        "It should last about {count:,} hour.", "It should last about {count:,} hours.", hours
    )


def _entered_line(form: FormView, night: TournamentDetails) -> str:
    event = form.event
    names = []
    for entrant in event.waiting:
        name = form.names[entrant.entry]
        is_checked_in = entrant.is_person and event.is_ready(entrant)
        names.append(f"{name} ✓" if is_checked_in else name)
    if names:
        entered = ", ".join(first_page(names))
    else:
        entered = say("nobody yet", context="in place of a list of who has entered")
    if night.final:
        # The usual limit would suggest that there is room for those who did not qualify.
        return say_count(
            "**Entered, {count}:** {names}",
            "**Entered, {count}:** {names}",
            len(names),
            names=entered,
        )
    return say_count(
        "**Entered, {count} of {most}:** {names}",
        "**Entered, {count} of {most}:** {names}",
        len(names),
        most=event.form.most_entrants,
        names=entered,
    )


def _rules_paragraph(form: FormView, night: TournamentDetails) -> str:
    event = form.event
    turns = say_count(
        "A turn lasts {count} second, with a time bank of {bank_seconds}.",
        "A turn lasts {count} seconds, with a time bank of {bank_seconds}.",
        event.terms.clock,
        bank_seconds=event.form.rules.time_bank_seconds,
    )
    sentences = [
        say(
            "It is {variant}.",
            context="names the game, such as no-limit hold'em",
            variant=event.variant.in_words,
        ),
        *form.variant_rules,
        starting_chips(event.terms.chips),
        turns,
        _late_entry_sentence(event),
        _whether_it_counts(event, night),
    ]
    return " ".join(sentences)


def _late_entry_sentence(event: State) -> str:
    minutes = late_entry.minutes(event)
    if event.terms.reentries == 0:
        return say_count(
            "Entry stays open for {count} minute of play, with no re-entries.",
            "Entry stays open for {count} minutes of play, with no re-entries.",
            minutes,
        )
    return say_count(
        "Entry stays open for {minutes} minutes of play, with {count} re-entry each.",
        "Entry stays open for {minutes} minutes of play, with {count} re-entries each.",
        event.terms.reentries,
        minutes=minutes,
    )


def _whether_it_counts(event: State, night: TournamentDetails) -> str:
    if night.final:
        return say_count(
            "Only the top {count} of **{season}** can enter, with any ties. "
            "It gives no points, and `/season` names its winner.",
            "Only the top {count} of **{season}** can enter, with any ties. "
            "It gives no points, and `/season` names its winner.",
            night.final.last_rank,
            season=markup.as_typed(night.final.season_name),
        )
    if night.is_friendly:
        return say("It is a friendly, so it does not count for `/season`.")
    if event.computers:
        return say(
            "Computers get no points, so it counts for `/season` only if two or more people play."
        )
    return say("It counts for `/season` if two or more people play.")
