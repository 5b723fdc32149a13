"""The words of days and times that each catalogue translates, by the English that they stand for.

A spelling may be in several lists. `translating.py` then tries each of its meanings.
"""

from bot.poker.language import Sentence

ORDINAL_ENDINGS = Sentence(
    "st, nd, rd, th", context="typed words: the endings of a place in figures, such as 1st"
)
BY_ENGLISH = {
    "monday": Sentence("monday", context="typed words: the weekday, with any informal names"),
    "tuesday": Sentence("tuesday", context="typed words: the weekday, with any informal names"),
    "wednesday": Sentence("wednesday", context="typed words: the weekday, with any informal names"),
    "thursday": Sentence("thursday", context="typed words: the weekday, with any informal names"),
    "friday": Sentence("friday", context="typed words: the weekday, with any informal names"),
    "saturday": Sentence("saturday", context="typed words: the weekday, with any informal names"),
    "sunday": Sentence("sunday", context="typed words: the weekday, with any informal names"),
    "mondays": Sentence("mondays", context="typed words: on that day in every week"),
    "tuesdays": Sentence("tuesdays", context="typed words: on that day in every week"),
    "wednesdays": Sentence("wednesdays", context="typed words: on that day in every week"),
    "thursdays": Sentence("thursdays", context="typed words: on that day in every week"),
    "fridays": Sentence("fridays", context="typed words: on that day in every week"),
    "saturdays": Sentence("saturdays", context="typed words: on that day in every week"),
    "sundays": Sentence("sundays", context="typed words: on that day in every week"),
    "yesterday": Sentence("yesterday", context="typed words: the day before today"),
    "today": Sentence("today", context="typed words: the present day"),
    "tomorrow": Sentence("tomorrow", context="typed words: the day after today"),
    "day after tomorrow": Sentence(
        "day after tomorrow", context="typed words: two days from today"
    ),
    "this week": Sentence("this week", context="typed words: as in friday this week"),
    "next week": Sentence("next week", context="typed words: as in friday next week"),
    "next": Sentence("next", context="typed words: before or after a weekday"),
    "of": Sentence("of", context="typed words: as in 15 of january, or friday of the month"),
    "at": Sentence("at", context="typed words: before a time, as in at 20:00"),
    "on": Sentence(
        "on",
        context="typed words: words that add nothing before a day, such as on, the, this and from",
    ),
    "oclock": Sentence(
        "o'clock", context="typed words: after the hour of a time, as in 20 o'clock"
    ),
    "noon": Sentence("noon", context="typed words: 12:00"),
    "midnight": Sentence("midnight", context="typed words: 24:00"),
    "until": Sentence(
        "until", context="typed words: between two times, but no word that also means at"
    ),
    "tonight": Sentence("tonight", context="typed words: this evening or night"),
    "morning": Sentence(
        "morning",
        context="typed words: as in 9 in the morning, but no word that also means tomorrow",
    ),
    "afternoon": Sentence("afternoon", context="typed words: from 12:00 to 19:00"),
    "evening": Sentence("evening", context="typed words: from 15:00 to 01:00"),
    "night": Sentence("night", context="typed words: from 16:00 to 05:00"),
    "in": Sentence("in", context="typed words: before a span from now, as in in 2 hours"),
    "and": Sentence("and", context="typed words: as in 1 hour and 30 minutes"),
    "and a half": Sentence("and a half", context="typed words: as in an hour and a half"),
    "half an hour": Sentence("half an hour", context="typed words: as in in half an hour"),
    "minutes": Sentence("minutes", context="typed words: the unit, singular and plural"),
    "hr": Sentence("hours", context="typed words: hours as a length of time, singular and plural"),
    "days": Sentence("days", context="typed words: the unit, singular and plural"),
    "weeks": Sentence("weeks", context="typed words: the unit, singular and plural"),
    "month": Sentence("month", context="typed words: as in of the month, and every month"),
    "one": Sentence("one", context="typed words: the number, in every gender"),
    "two": Sentence("two", context="typed words: the number, in every gender"),
    "three": Sentence("three", context="typed words: the number, in every gender"),
    "four": Sentence("four", context="typed words: the number, in every gender"),
    "five": Sentence("five", context="typed words: the number, in every gender"),
    "ten": Sentence("ten", context="typed words: the number, in every gender"),
    "fifteen": Sentence("fifteen", context="typed words: the number, in every gender"),
    "twenty": Sentence("twenty", context="typed words: the number, in every gender"),
    "thirty": Sentence("thirty", context="typed words: the number, in every gender"),
    "every": Sentence("every", context="typed words: as in every friday, and every 3 weeks"),
    # The readers take "each" for "every". It shows `translating.py` that this was not English.
    "each other": Sentence(
        "every other", context="typed words: before a weekday or week, for every two weeks"
    ),
    "weekly": Sentence("weekly", context="typed words: once a week"),
    "fortnightly": Sentence(
        "fortnightly", context="typed words: once in two weeks, anywhere in the phrase"
    ),
    "monthly": Sentence("monthly", context="typed words: once a month"),
    "first": Sentence("first", context="typed words: as in first friday of the month"),
    "second": Sentence("second", context="typed words: as in second friday of the month"),
    "third": Sentence("third", context="typed words: as in third friday of the month"),
    "fourth": Sentence("fourth", context="typed words: as in fourth friday of the month"),
    "fifth": Sentence("fifth", context="typed words: as in fifth friday of the month"),
    "last": Sentence("last", context="typed words: as in last friday of the month"),
}
