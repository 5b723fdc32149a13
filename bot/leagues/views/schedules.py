"""Says how a league repeats. These are plain text, so a scheduled event can show them too."""

from datetime import tzinfo

from bot.leagues.repeat import Repeat
from bot.leagues.schedule import Schedule
from bot.poker.language import Sentence, say, spoken

_SENTENCES = {
    Repeat.WEEKLY: Sentence(
        "The league meets every {weekday} at {time}, {zone} time.",
        context="{weekday} can be any weekday, so use words that suit every gender",
    ),
    Repeat.EVERY_TWO_WEEKS: Sentence(
        "The league meets every other {weekday} at {time}, {zone} time.",
        context="{weekday} can be any weekday, so use words that suit every gender",
    ),
    Repeat.EVERY_THREE_WEEKS: Sentence(
        "The league meets every three weeks on {weekday} at {time}, {zone} time.",
        context="{weekday} can be any weekday, so use words that suit every gender",
    ),
    Repeat.EVERY_FOUR_WEEKS: Sentence(
        "The league meets every four weeks on {weekday} at {time}, {zone} time.",
        context="{weekday} can be any weekday, so use words that suit every gender",
    ),
    Repeat.FIRST_OF_MONTH: Sentence(
        "The league meets on the first {weekday} of the month at {time}, {zone} time.",
        context="{weekday} can be any weekday, so use words that suit every gender",
    ),
    Repeat.SECOND_OF_MONTH: Sentence(
        "The league meets on the second {weekday} of the month at {time}, {zone} time.",
        context="{weekday} can be any weekday, so use words that suit every gender",
    ),
    Repeat.THIRD_OF_MONTH: Sentence(
        "The league meets on the third {weekday} of the month at {time}, {zone} time.",
        context="{weekday} can be any weekday, so use words that suit every gender",
    ),
    Repeat.FOURTH_OF_MONTH: Sentence(
        "The league meets on the fourth {weekday} of the month at {time}, {zone} time.",
        context="{weekday} can be any weekday, so use words that suit every gender",
    ),
    Repeat.LAST_OF_MONTH: Sentence(
        "The league meets on the last {weekday} of the month at {time}, {zone} time.",
        context="{weekday} can be any weekday, so use words that suit every gender",
    ),
}
_OFFSET_PREFIX = "Etc/GMT"


def how_it_repeats(schedule: Schedule) -> str:
    return _SENTENCES[schedule.repeat](
        weekday=spoken().weekday(schedule.first_day.weekday()),
        time=f"{schedule.at:%H:%M}",
        zone=zone_name(schedule.zone),
    )


def whose_zone(schedule: Schedule) -> str:
    if schedule.has_own_zone:
        return say("It keeps that time zone, whatever the server's is.")
    return say("It follows the server's time zone.")


def zone_name(zone: tzinfo) -> str:
    name = str(zone)
    if name.startswith((f"{_OFFSET_PREFIX}+", f"{_OFFSET_PREFIX}-")):
        # The time zone database gives an offset the opposite of its usual sign.
        hours = -int(name.removeprefix(_OFFSET_PREFIX))
        return f"UTC{hours:+}"
    return name.replace("_", " ")
