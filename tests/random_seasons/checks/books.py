"""Works out the season from the results that were posted, with none of the bot's code."""

import math
import re
from collections import defaultdict

from tests.support.standin import GUILD, uid

_ROW = re.compile(r"(?m)^\*\*(\d+)\w\w\*\* (.*?)(?: · (.*))?$")


class Books:
    def __init__(self, world):
        self.world, self.friendlies, self.best = world, set(), None
        self._nights, self._adjustments = {}, []

    async def _read_results(self, channel):
        """Reads the results of this week's night, with the places that `Everyone` shows."""
        member = self.world.members[0]
        message = member.find(channel, "Season")
        number = message and int(re.search(r"Tournament (\d+) · Commitment", message.text)[1])
        if number is None or number in self._nights:
            return
        rows = _ROW.findall((await member.press(message, "Everyone") or message).text)
        people = [
            (int(p), name) for p, name, how in rows if "🤖" not in name and "too little" not in how
        ]
        counts = len(people) > 1 and "earn no points" not in message.text
        self._nights[number] = [
            (self._record_of(name), 1 + sum(other < place for other, _ in people), len(people))
            for place, name in people * counts
        ]

    def note_adjustment(self, member, points):
        self._adjustments.append((self._record_of(member.name), points))

    async def check(self, place):
        await self._read_results(place["channel"])
        member, shown = self.world.members[0], {}
        page = await member.slash("season", place)
        while page:
            rows = re.findall(r"(?m)^\*\*\d+\.\*\* (\w+) · (-?\d+) point", page.text)
            shown |= {name: int(points) for name, points in rows if int(points)}
            page = await member.press(page, "Next")
        assert shown == self._totals(), f"the season shows {shown}, and not {self._totals()}"

    def _totals(self):
        nights, totals = defaultdict(list), defaultdict(int)
        for number, results in self._nights.items():
            for record, place, people in results * (number not in self.friendlies):
                nights[record].append(math.floor(10 * math.sqrt(people / place) + 0.5))
        for record, points in nights.items():
            totals[record] = sum(sorted(points, reverse=True)[: self.best])
        for record, points in self._adjustments:
            totals[record] += points
        kept = {record: n for record, n in totals.items() if record and n}
        return {
            name: n for (name, since), n in kept.items() if (name, since) == self._record_of(name)
        }

    def _record_of(self, name):
        """Returns what identifies a player's record. That changes when they delete their data."""
        who = re.fullmatch(r"Player(\d+)x", name)
        theirs = "SELECT deletions_before FROM players WHERE user_id = ? AND server_id = ?"
        row = who and self.world.stored.row(theirs, uid(int(who[1])), GUILD)
        return row and (name, row[0])
