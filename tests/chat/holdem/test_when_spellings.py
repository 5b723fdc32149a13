"""Spells known moments in many ways, and reads them back."""

import calendar
import random
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.leagues.repeat import Repeat
from bot.leagues.when import read_start
from bot.poker.refusal import Refusal

SERVER_ZONES = ["UTC", "Europe/Berlin", "America/Phoenix", "Asia/Kolkata", "Pacific/Auckland"]
TYPED_ZONES = {
    "ET": "America/New_York",
    "pacific time": "America/Los_Angeles",
    "Europe/London": "Europe/London",
    "UTC+9": "Asia/Tokyo",
    "GMT-3": "America/Sao_Paulo",
}
UNKNOWN_WORDS = ["not", "before", "except", "ish", "XYZ", "christmas", "yearly", "+2"]
RUNS = 200


class Case:
    """A server, its present time, and a start to come in the zone that the manager types."""

    def __init__(self, seed, most_days_ahead):
        self.chance = chance = random.Random(seed)
        self.server_zone = ZoneInfo(chance.choice(SERVER_ZONES))
        self.zone_words = chance.choice(["", chance.choice(list(TYPED_ZONES))])
        zone = ZoneInfo(TYPED_ZONES.get(self.zone_words, self.server_zone.key))
        # Both times are after 04:00, so neither is in an hour that daylight saving changes.
        today = datetime(2027, 1, 1, tzinfo=zone) + timedelta(days=chance.randrange(730))
        self.now = today + timedelta(minutes=chance.randrange(4 * 60, 23 * 60))
        self.days_ahead = chance.choice([0, 1, chance.randint(0, most_days_ahead)])
        earliest_hour = 4 if self.days_ahead else self.now.hour + 1
        self.start = today + timedelta(
            days=self.days_ahead,
            hours=chance.randint(earliest_hour, 23),
            minutes=chance.choice([0, 0, 30, chance.randrange(60)]),
        )

    def read(self, day, clock):
        """Reads the words in either order, in either box or both."""
        clock = f"{clock} {self.zone_words}"
        joined = self.chance.choice(
            [f"{day} {clock}", f"{day}, {clock}", f"{day} at {clock}", f"{clock} on {day}"]
        )
        boxes = self.chance.choice([(day, clock), (joined, ""), ("", joined)])
        in_case = self.chance.choice([str, str.lower, str.upper])
        return read_start(*map(in_case, boxes), self.server_zone, self.now.timestamp())

    def day(self):
        start = self.start
        ending = {1: "st", 2: "nd", 3: "rd", 21: "st", 22: "nd", 23: "rd", 31: "st"}
        nth = f"{start.day}{ending.get(start.day, 'th')}"
        spellings = [
            f"{start:%Y-%m-%d}",
            f"{start.day} {start:%b}",
            f"{start:%b} {start.day}",
            f"{start:%a %b} {nth}",
            f"the {nth} of {start:%B}",
            f"{start:%A, %B %d, %Y}",
            f"in {self.days_ahead} days",
        ]
        if self.days_ahead < 7:
            spellings += [f"{start:%A}", f"{start:%a}.", f"this {start:%A}"]
        if self.days_ahead < 2:
            spellings.append("tomorrow" if self.days_ahead else "today")
        return self.chance.choice(spellings)

    def clock(self):
        start = self.start
        hour = start.hour % 12 or 12
        half = "am" if start.hour < 12 else "pm"
        spellings = [f"{hour}:{start:%M}{half}", f"{hour}.{start:%M} {half[0]}.m."]
        if start.minute == 0:
            spellings += [f"{hour}{half}", f"{hour} {half}"]
        # Without am or pm, 10:00 and 11:00 have two readings.
        if start.hour not in (10, 11):
            spellings += [f"{start:%H:%M}", f"{start:%Hh%M}"]
        return self.chance.choice(spellings)

    def repeats(self):
        """Returns each repeat that has the start as its first night, with its spellings."""
        weekday = f"{self.start:%A}"
        place = (self.start.day - 1) // 7
        found = {}
        if place < 4:
            names = [("first", "1st"), ("second", "2nd"), ("third", "3rd"), ("fourth", "4th")]
            word, figure = names[place]
            found[Repeat(Repeat.FIRST_OF_MONTH + place)] = [
                f"{word} {weekday} of the month",
                f"the {figure} {weekday} of every month",
            ]
        if self.start.day + 7 > calendar.monthrange(self.start.year, self.start.month)[1]:
            found[Repeat.LAST_OF_MONTH] = [f"last {weekday} of each month", f"every last {weekday}"]
        if self.days_ahead < 7:
            found |= {
                Repeat.WEEKLY: [f"every {weekday}", f"{weekday}s", f"weekly on {weekday}"],
                Repeat.EVERY_TWO_WEEKS: [f"every other {weekday}", f"{weekday} fortnightly"],
                Repeat.EVERY_THREE_WEEKS: [f"every three weeks on {weekday}"],
                Repeat.EVERY_FOUR_WEEKS: [f"{weekday} every 4 weeks"],
            }
        return found


def test_a_day_and_a_time_are_read_back():
    for seed in range(RUNS):
        case = Case(seed, most_days_ahead=360)
        reading = case.read(case.day(), case.clock())
        assert (reading.starts, reading.repeat) == ([case.start.timestamp()], None), seed


def test_a_league_is_read_back():
    for seed in range(RUNS):
        case = Case(seed, most_days_ahead=27)
        for repeat, spellings in case.repeats().items():
            reading = case.read(case.chance.choice(spellings), case.clock())
            assert reading.starts == [case.start.timestamp()], seed
            assert (reading.repeat, reading.zone is None) == (repeat, not case.zone_words), seed


def test_a_span_or_a_stamp_is_read_back():
    for seed in range(RUNS):
        case = Case(seed, most_days_ahead=2)
        now = case.now.timestamp()
        start = int(case.start.timestamp())
        total = int(start - now) // 60
        hours, minutes = divmod(total, 60)
        spellings = [
            f"in {total} min",
            f"in {hours}h{minutes:02}",
            f"{hours} hours and {minutes} minutes from now",
            f"<t:{start}:R>",
            case.start.isoformat(),
        ]
        typed = case.chance.choice(spellings)
        assert read_start(typed, "", case.server_zone, now).starts == [start], typed


def test_an_unknown_word_anywhere_is_refused():
    for seed in range(RUNS):
        case = Case(seed, most_days_ahead=30)
        words = f"{case.day()} {case.clock()}".split()
        words.insert(case.chance.randint(0, len(words)), case.chance.choice(UNKNOWN_WORDS))
        with pytest.raises(Refusal):
            read_start(" ".join(words), "", case.start.tzinfo, case.now.timestamp())
