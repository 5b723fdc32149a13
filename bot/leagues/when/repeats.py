"""Reads how a league repeats, such as `every other thursday` or `last friday of the month`.

The weekday itself stays in the phrase, for `days.py` to read.
"""

from bot.leagues.repeat import Repeat
from bot.leagues.when import words
from bot.leagues.when.phrase import Nonsense, Phrase
from bot.leagues.when.words import EVERY, any_of
from bot.poker.language import say
from bot.poker.refusal import Refusal

_BY_WEEKS_APART = {
    1: Repeat.WEEKLY,
    2: Repeat.EVERY_TWO_WEEKS,
    3: Repeat.EVERY_THREE_WEEKS,
    4: Repeat.EVERY_FOUR_WEEKS,
}
_BY_PLACE_IN_MONTH = {
    1: Repeat.FIRST_OF_MONTH,
    2: Repeat.SECOND_OF_MONTH,
    3: Repeat.THIRD_OF_MONTH,
    4: Repeat.FOURTH_OF_MONTH,
}
_WEEKDAY = any_of([*words.WEEKDAYS, *words.PLURAL_WEEKDAYS])
_BEFORE_WEEKDAY = rf"(?= {_WEEKDAY}(?!\S))"
_ORDINAL = any_of(words.ORDINALS)
_COUNT = rf"\d{{1,4}}|{any_of(words.NUMBERS)}"


def take_repeat(phrase: Phrase) -> Repeat | None:
    """Returns how the phrase repeats, if it does. Refuses a repeat that no league can have."""
    repeat = _take_monthly(phrase) or _take_weeks_apart(phrase)
    impossible = rf"{EVERY}(?: (?:{_COUNT}|{words.OTHER}))?(?: \S+)?|{words.DAILY}|{words.MONTHLY}"
    if found := phrase.find(impossible):
        raise _cannot_repeat(phrase.quote(found[0]))
    return repeat


def _take_monthly(phrase: Phrase) -> Repeat | None:
    found = phrase.take(
        rf"(?:(?P<every>{EVERY}) (?!{words.THE_MONTH}))?"
        rf"(?P<place>{_ORDINAL}|{words.LAST}){_BEFORE_WEEKDAY}"
    )
    if found is None:
        return None
    names_month = phrase.take(rf"{words.OF} {words.THE_MONTH}") or phrase.take(words.MONTHLY)
    place = words.ORDINALS.get(found["place"])
    # "Every first friday" is monthly, but "every second friday" may mean every two weeks.
    if not (names_month or (found["every"] and place in (None, 1))):
        raise Refusal(
            say(
                "{typed} can mean more than one thing. Give a date, or type it like "
                "every 2 weeks on friday 8pm, or second friday of the month 8pm."
            ),
            typed=phrase.quoted,
        )
    if place is None:
        return Repeat.LAST_OF_MONTH
    if place not in _BY_PLACE_IN_MONTH:
        raise Refusal(
            say("Not every month has a fifth. Type it like last friday of the month 8pm.")
        )
    return _BY_PLACE_IN_MONTH[place]


def _take_weeks_apart(phrase: Phrase) -> Repeat | None:
    counted = phrase.take(
        rf"{EVERY} (?P<count>{_COUNT}|{_ORDINAL})(?: ?{words.WEEKS}|{_BEFORE_WEEKDAY})"
    )
    if counted:
        count = counted["count"]
        weeks = words.NUMBERS.get(count) or words.ORDINALS.get(count) or int(count)
        if weeks not in _BY_WEEKS_APART:
            raise _cannot_repeat(phrase.quote(counted[0]))
        return _BY_WEEKS_APART[weeks]
    every_other = rf"{EVERY} {words.OTHER}(?: {words.WEEKS}|{_BEFORE_WEEKDAY})"
    if phrase.take(rf"{every_other}|{EVERY} {words.FORTNIGHT}|{words.FORTNIGHTLY}"):
        return Repeat.EVERY_TWO_WEEKS
    says_weekly = phrase.take(rf"{EVERY} {words.WEEKS}|{words.WEEKLY}")
    says_every = phrase.take(rf"{EVERY}{_BEFORE_WEEKDAY}")
    if says_weekly or says_every:
        return Repeat.WEEKLY
    if phrase.find(any_of(words.PLURAL_WEEKDAYS)):
        return Repeat.WEEKLY
    return None


def _cannot_repeat(typed: str) -> Refusal:
    return Nonsense(
        say(
            "A league cannot repeat {typed}. "
            "A league meets on one weekday, every one to four weeks or once a month. "
            "Type it like every other friday 8pm, or first friday of the month 8pm."
        ),
        typed=typed,
    )
