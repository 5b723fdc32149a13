"""A season's final, which everybody tries to enter and only those who qualified may play."""

import asyncio
import re

from tests.random_seasons import managers
from tests.random_seasons.checks.books import result_rows
from tests.support.standin import uid

_LAST_RANK = 4


class Final:
    def __init__(self, world, place, start):
        self.world, self.place, self.start = world, place, start
        self.finalists = world.books.top(_LAST_RANK)
        self._outsiders = [each for each in world.members if each.name not in self.finalists]
        self._number = None

    async def hold(self):
        """Opens the final. An outsider then goes to the top of the standings, which is too late."""
        world, manager = self.world, self.world.manager
        earlier = set(world.host.messages)
        menu = await managers.season_panel(world, self.place)
        named = await manager.type_in(menu, "Hold a final", str(_LAST_RANK))
        asked = await manager.type_in(named, "Type the day and time", f"{self.start:%A %H:%M}")
        await manager.press(asked, "Yes")
        await asyncio.sleep(60)
        posted = [each for key, each in world.host.messages.items() if key not in earlier]
        self._check_pings([each for each in posted if not each.private])
        post = self._post()
        assert f"<t:{self.start.timestamp():.0f}:" in post.text, f"it is not at {self.start}"
        self._number = int(re.search(r"holdem-[a-z-]+:(\d+)", str(post.controls))[1])
        world.books.final = self._number
        await managers.adjust(world, self.place, self._outsiders[0], 500)
        for member in world.members:
            await self._try_to_enter(member)

    async def play(self):
        """Waits for the final to end. Meanwhile the outsiders try to enter late."""
        world = self.world
        for _ in range(6 * 30):
            await asyncio.sleep(120)
            if not world.stored.row("SELECT 1 FROM matches WHERE number = ?", self._number):
                return
            await world.unhushed.wait()
            await world.chance.choice(self._outsiders).press(self._post(), "Enter")

    async def check_results(self):
        member = self.world.members[0]
        seen = self.world.host.newest_first(member.who, self.place["channel"])
        recap = next(each for each in seen if f"Tournament {self._number} · Commit" in each.text)
        rows = await result_rows(member, recap)
        played = {name for _, name, _ in rows if "🤖" not in name}
        assert played == self.finalists, f"{played} played the final, and not {self.finalists}"
        winners = {name for rank, name, _ in rows if rank == 1} & played
        standings = await member.slash("season", self.place)
        line = re.search(r"(?m)^.* won the final.*$", standings.text)
        named = set(re.findall(r"Player\d+x+", line[0])) if line else set()
        assert named == winners, f"the season says that {named} won the final, and not {winners}"

    async def _try_to_enter(self, member):
        answer = await member.press(self._post(), "Enter")
        is_refused = "not among those who qualified" in answer.text
        assert is_refused == (member in self._outsiders), f"{member.name} is told: {answer.text}"

    def _check_pings(self, messages):
        pinged = [int(user) for each in messages for user in re.findall(r"<@(\d+)>", each.text)]
        due = [uid(each.who) for each in self.world.members if each.name in self.finalists]
        assert sorted(pinged) == due, f"the final pinged {pinged}, and not {due}"

    def _post(self):
        """Returns the final's post. Once it is open, it is newer than the next night's."""
        return self.world.manager.find(self.place["channel"], "Enter", "Check in", "Watch")
