"""The names of nights and seasons. A default name is never stored, and is worded only here.

These are plain text, so pass them through `markup.as_typed` before they go into a message.
"""

from bot.leagues.repeat import Repeat
from bot.leagues.store.competitions import Competition
from bot.leagues.store.nights import Night
from bot.leagues.store.seasons import Season
from bot.poker.holdem.variant import BY_NAME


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
        return "Weekly poker night"
    if repeat:
        return "Monthly poker night" if repeat.is_monthly else "Poker night"
    return f"{BY_NAME[variant].noun.capitalize()} tournament"


def of_final(season: Season) -> str:
    """Returns the name that a final is given when it is opened, as if a manager had typed it."""
    return f"{of_season(season)} final"


def of_season(season: Season) -> str:
    if season.name:
        return season.name
    return f"Season {season.number}"
