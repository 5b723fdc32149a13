"""Says how a league repeats. These are plain text, so a scheduled event can show them too."""

from datetime import tzinfo

from bot.leagues.repeat import Repeat
from bot.leagues.schedule import Schedule
from bot.poker.league.days import WEEKDAYS

_SENTENCES = {
    Repeat.WEEKLY: "The league meets every {weekday} at {time}, {zone} time.",
    Repeat.EVERY_TWO_WEEKS: "The league meets every other {weekday} at {time}, {zone} time.",
    Repeat.EVERY_THREE_WEEKS: (
        "The league meets every three weeks on {weekday} at {time}, {zone} time."
    ),
    Repeat.EVERY_FOUR_WEEKS: (
        "The league meets every four weeks on {weekday} at {time}, {zone} time."
    ),
    Repeat.FIRST_OF_MONTH: (
        "The league meets on the first {weekday} of the month at {time}, {zone} time."
    ),
    Repeat.SECOND_OF_MONTH: (
        "The league meets on the second {weekday} of the month at {time}, {zone} time."
    ),
    Repeat.THIRD_OF_MONTH: (
        "The league meets on the third {weekday} of the month at {time}, {zone} time."
    ),
    Repeat.FOURTH_OF_MONTH: (
        "The league meets on the fourth {weekday} of the month at {time}, {zone} time."
    ),
    Repeat.LAST_OF_MONTH: (
        "The league meets on the last {weekday} of the month at {time}, {zone} time."
    ),
}
_OFFSET_PREFIX = "Etc/GMT"


def how_it_repeats(schedule: Schedule) -> str:
    return _SENTENCES[schedule.repeat].format(
        weekday=WEEKDAYS[schedule.first_day.weekday()],
        time=f"{schedule.at:%H:%M}",
        zone=zone_name(schedule.zone),
    )


def whose_zone(schedule: Schedule) -> str:
    if schedule.has_own_zone:
        return "It keeps that time zone, whatever the server's is."
    return "It follows the server's time zone."


def zone_name(zone: tzinfo) -> str:
    name = str(zone)
    if name.startswith((f"{_OFFSET_PREFIX}+", f"{_OFFSET_PREFIX}-")):
        # The time zone database gives an offset the opposite of its usual sign.
        hours = -int(name.removeprefix(_OFFSET_PREFIX))
        return f"UTC{hours:+}"
    return name.replace("_", " ")
