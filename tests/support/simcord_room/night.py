"""Plays hold'em on the simulated Discord, from what its players can see."""

from bot.games.holdem.store import rows
from tests.support.records import read
from tests.support.simcord_room.room import Seen

PUBLIC_LAG = 5


def enabled(seen, *starts):
    """The label of the first of these buttons that can be pressed."""
    labels = [label for label, button in seen.buttons.items() if not button.disabled]
    return next((label for start in starts for label in labels if label.startswith(start)), None)


def layout(seen):
    return [[button.label for button in row.children] for row in seen.message.components]


class Night:
    def __init__(self, room, *members):
        self.room, self.members = room, list(members)

    async def start(self, **options):
        opener, *others = self.members
        self.lobby = await opener.slash("holdem", **options)
        for member in others:
            await member.press(self.lobby, "Join")
        if "form" not in options:
            await opener.actor.click(self.lobby.message, label="Start")
        return self

    async def join(self, name):
        self.members.append(member := self.room.join(name))
        panel = await member.press(self.table, "More…")
        await member.press(panel, enabled(panel, "Join", "Enter"))
        return member

    @property
    def public(self):
        return [seen for seen in map(Seen, self.room.channel.history()) if not seen.private]

    @property
    def table(self):
        return [seen for seen in self.public if seen.embed.footer.text][-1]

    @property
    def pings(self):
        return [[user.id for user in s.message.mentions] for s in self.public if s.message.mentions]

    def seat(self, member):
        [seen] = [seen for seen in member.sees() if seen.private]
        return seen

    @property
    def to_act(self):
        for member in self.members:
            private = [seen for seen in member.sees() if seen.private]
            if private and private[-1].text.startswith("Your turn"):
                return member
        return None

    @property
    def waiting(self):
        to_act = self.to_act
        return next(member for member in self.members if member is not to_act)

    def stored(self, number=1):
        return read(self.room.path, rows.load, number)

    @property
    def hand(self):
        return self.stored().tables[0].hand

    async def press(self, member, *labels):
        """One after another, in their seat."""
        for label in labels:
            await member.press(self.seat(member), label)
        return self.seat(member)

    async def move(self, *starts):
        if not self.to_act:  # the simulated clock stands still, so a token's limit can be spent
            await self.wait(2.1)
        member = self.to_act
        seat = [seen for seen in member.sees() if seen.private][-1]
        seat = await member.press(seat, enabled(seat, *starts))
        if enabled(seat, "Yes"):
            await member.press(seat, "Yes")
        return member

    async def wait(self, seconds):
        await self.room.env.advance_time(seconds)

    async def play_to_the_end(self):
        for _ in range(400):
            if " over after " in self.table.text:
                return self.table
            await (self.move("All in", "Call", "Check") if self.to_act else self.wait(6))
        raise AssertionError("it never ended")

    async def ask_for(self, member, *labels):
        """From the public message's `More…`."""
        await member.press(self.table, "More…")
        return await self.press(member, *labels)


async def opened(room, boss, members, **options):
    night = Night(room, *members)
    night.lobby = await boss.slash("tournament", **options)
    for member in members:
        await member.press(night.lobby, "Enter")
    return night


async def begun(room, boss, members, **options):
    night = await opened(room, boss, members, **options)
    await boss.press(night.lobby, "Start")
    return night
