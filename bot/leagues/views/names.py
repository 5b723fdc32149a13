"""The names of nights and seasons. A default name is never stored, and is worded only here.

These are plain text, so pass them through `markup.as_typed` before they go into a message.
"""

from bot.leagues.repeat import Repeat
from bot.leagues.store.competitions import Competition
from bot.leagues.store.nights import Night
from bot.leagues.store.seasons import Season
from bot.poker.holdem.event.terms import Pace
from bot.poker.holdem.variant import BY_NAME, Variant
from bot.poker.language import say, say_count


def of_night(night: Night) -> str:
    return typed_or_default(night.plan.name, night.repeat, night.plan.terms.variant)


def of_competition(competition: Competition) -> str:
    plan = competition.plan
    return typed_or_default(plan.name, competition.repeat, plan.terms.variant)


def typed_or_default(typed: str, repeat: Repeat | None, variant: str) -> str:
    """Returns the name that a manager typed for a night or a league, or else its default name."""
    if typed:
        return typed
    if repeat is Repeat.WEEKLY:
        return say("Weekly poker night")
    if repeat and repeat.is_monthly:
        return say("Monthly poker night")
    if repeat:
        return say("Poker night", context="a default name")
    return say(
        "{variant} tournament",
        context="a default name, such as Omaha tournament",
        variant=BY_NAME[variant].title,
    )


def of_final(season: Season) -> str:
    """Returns the name that a final is given when it is opened.

    It is stored as if a manager had typed it, so it stays in the language of that day.
    """
    return say(
        "{season} final", context="the name of a season's last tournament", season=of_season(season)
    )


def of_season(season: Season) -> str:
    if season.name:
        return season.name
    return say("Season {number}", context="a default name", number=season.number)


def of_pace(pace: Pace) -> str:
    match pace:
        case Pace.QUICK:
            return say_count("quick: about {count} hour", "quick: about {count} hours", pace.hours)
        case Pace.NORMAL:
            return say_count(
                "normal: about {count} hour", "normal: about {count} hours", pace.hours
            )
        case Pace.LONG:
            return say_count("long: about {count} hour", "long: about {count} hours", pace.hours)


def of_rules(variant: Variant) -> str:
    return variant.in_words
