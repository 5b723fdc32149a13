"""Plays hold'em on the simulated Discord, from what its players can see."""

import re

from bot.games.holdem.store import rows
from tests.records import read
from tests.room import Seen


class Night:
    def __init__(self, room, *members):
        self.room, self.members = room, members

    async def start(self, **options):
        opener, *others = self.members
        self.lobby = await opener.slash("holdem", **options)
        for member in others:
            await member.press(self.lobby, "Join")
        await opener.actor.click(self.lobby.message, label="Start")
        return self

    @property
    def public(self):
        return [seen for seen in map(Seen, self.room.channel.history()) if not seen.private]

    @property
    def table(self):
        return [seen for seen in self.public if seen.embed.footer.text][-1]

    @property
    def pings(self):
        return [[user.id for user in s.message.mentions] for s in self.public if s.message.mentions]

    @property
    def to_act(self):
        named = re.findall(r"\*\*(.*)\*\* to act", self.table.text)
        return next((member for member in self.members if [member.player.name] == named), None)

    @property
    def waiting(self):
        return next(member for member in self.members if member is not self.to_act)

    def stored(self, number=1):
        return read(self.room.path, rows.load, number)

    def cards_of(self, member):
        return [seen for seen in member.sees() if seen.private and seen.text.startswith("##")]

    def label(self, *starts):
        """The first of these buttons that can be pressed."""
        enabled = [label for label, button in self.table.buttons.items() if not button.disabled]
        return next(label for start in starts for label in enabled if label.startswith(start))

    async def move(self, *starts):
        member = self.to_act
        await member.press(self.table, self.label(*starts))
        return member

    async def wait(self, seconds):
        await self.room.env.advance_time(seconds)

    async def play_to_the_end(self):
        for _ in range(300):
            if "Game over" in self.table.text:
                return self.table
            await (self.move("All in", "Call", "Check") if self.to_act else self.wait(6))
        raise AssertionError("the game never ended")

    async def ask_for(self, member, option, confirmation):
        panel = await member.press(self.table, "More…")
        return await member.press(await member.press(panel, option), confirmation)
