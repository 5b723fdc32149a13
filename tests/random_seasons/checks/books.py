"""Works out the season from the results and the hands that were posted, without the bot's code."""

import math
import re
from collections import Counter, defaultdict
from typing import NamedTuple

from tests.random_seasons.checks.knockouts import knocked_out_by
from tests.support.standin import GUILD, uid

_RESULT_ROW = re.compile(r"(?m)^\*\*(\d+)\w\w\*\* (.*?)(?: · (.*))?$")
_STANDINGS_ROW = re.compile(r"(?m)^\*\*(\d+)\.\*\* (\w+) · (-?\d+) point")
# A night that nobody played on counts only if a manager says so, and this manager never does.
_EARNS_NOTHING = re.compile("earn no points|earn points only if a manager")


class Record(NamedTuple):
    """This identifies a player's record. A player who deletes their data starts another."""

    name: str
    deletions_before: int


class Finish(NamedTuple):
    """This is how one person did on one night. Computers count in none of its figures."""

    record: Record
    place: int
    people: int
    knockouts: int


class Books:
    def __init__(self, world):
        self.world = world
        self.friendlies = set()
        # This is the number of the season's final, once there is one.
        self.final = None
        self.best = None
        self.points_per_knockout = 0
        self._finishes_by_night = {}
        self._adjustments = Counter()
        self._brought_over = {}

    def note_adjustment(self, member, points):
        self._adjustments[self._record_of(member.name)] += points

    def note_brought_over(self, member, points):
        self._brought_over[self._record_of(member.name)] = points

    async def check(self, place):
        """Checks the points and the ranks that /season shows, after reading any new results."""
        await self._read_results(place)
        member, rows = self.world.members[0], []
        page = await member.slash("season", place)
        while page:
            rows += _STANDINGS_ROW.findall(page.text)
            page = await member.press(page, "Next")
        shown = {name: int(points) for _, name, points in rows if int(points)}
        assert shown == self.totals(), f"the season shows {shown}, and not {self.totals()}"
        for rank, name, points in rows:
            ahead = sum(int(theirs) > int(points) for _, _, theirs in rows)
            assert int(rank) == 1 + ahead, f"{name} has rank {rank}, with {ahead} ahead"

    def totals(self):
        """Returns the points of everyone who has any, by name."""
        nights_by_record = defaultdict(list)
        for finish in self._finishes_that_count():
            for_place = math.floor(10 * math.sqrt(finish.people / finish.place) + 0.5)
            for_knockouts = finish.knockouts * self.points_per_knockout
            nights_by_record[finish.record].append(for_place + for_knockouts)
        totals = Counter(self._brought_over)
        totals.update(self._adjustments)
        for record, nights in nights_by_record.items():
            totals[record] += sum(sorted(nights, reverse=True)[: self.best])
        return {
            record.name: points
            for record, points in totals.items()
            if points and self._is_kept(record)
        }

    def top(self, last_rank):
        """Returns the names of everyone who has this rank or a better one."""
        totals = self.totals()
        least = sorted(totals.values(), reverse=True)[:last_rank][-1]
        return {name for name, points in totals.items() if points >= least}

    def points_for_knockouts(self):
        """Returns how many points knockouts have earned the people who are in the standings."""
        kept = [finish for finish in self._finishes_that_count() if self._is_kept(finish.record)]
        return self.points_per_knockout * sum(finish.knockouts for finish in kept)

    async def _read_results(self, place):
        """Reads the results of the latest night, unless they have been read already."""
        member = self.world.members[0]
        message = member.find(place["channel"], "Season")
        number = message and int(re.search(r"Tournament (\d+) · Commitment", message.text)[1])
        if number is None or number in self._finishes_by_night:
            return
        rows = await result_rows(member, message)
        people = [
            (rank, name) for rank, name, how in rows if "🤖" not in name and "too little" not in how
        ]
        finishes = self._finishes_by_night[number] = []
        if len(people) < 2 or _EARNS_NOTHING.search(message.text):
            return
        members_by_name = {each.name: each for each in self.world.members}
        for rank, name in people:
            # Someone who has been deleted since is not named, and has no points.
            if name in members_by_name:
                ahead = sum(other < rank for other, _ in people)
                knockouts = await _knockouts_of_people(members_by_name[name], place, number)
                finishes.append(Finish(self._record_of(name), 1 + ahead, len(people), knockouts))

    def _finishes_that_count(self):
        for number, finishes in self._finishes_by_night.items():
            if number not in self.friendlies and number != self.final:
                yield from finishes

    def _is_kept(self, record):
        return record is not None and record == self._record_of(record.name)

    def _record_of(self, name):
        who = re.fullmatch(r"Player(\d+)x+", name)
        theirs = "SELECT deletions_before FROM players WHERE user_id = ? AND server_id = ?"
        row = who and self.world.stored.row(theirs, uid(int(who[1])), GUILD)
        return row and Record(name, row[0])


async def result_rows(member, recap):
    """Returns each place in a recap, with its name and the rest of its row."""
    everyone = await member.press(recap, "Everyone") or recap
    return [(int(rank), name, rest) for rank, name, rest in _RESULT_ROW.findall(everyone.text)]


async def _knockouts_of_people(member, place, night):
    """Has a member download their hands of a night, and counts the people they knocked out."""
    proof = await member.slash("verify", place, hand=night)
    [file] = [content.decode() for name, content in proof.files if name.endswith(".txt")]
    return sum("Computer" not in loser for loser in knocked_out_by(member.name, file))
