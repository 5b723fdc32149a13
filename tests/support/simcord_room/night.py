"""Plays hold'em in simcord's room, from what its players can see."""

from bot.games.holdem.store import rows
from tests.support.records import read
from tests.support.simcord_room.room import Seen

# The public message catches up with the seats within this many seconds.
PUBLIC_LAG = 5


def enabled(seen, *starts):
    """Returns the label of the first enabled button that begins with one of these, or None."""
    labels = [label for label, button in seen.buttons.items() if not button.disabled]
    return next((label for start in starts for label in labels if label.startswith(start)), None)


def layout(seen):
    """Returns the labels of a message's buttons, row by row."""
    return [[button.label for button in row.children] for row in seen.message.components]


class Night:
    """Is one game, drop-in table or tournament, with the members who play in it."""

    def __init__(self, room, *members):
        self.room = room
        self.members = list(members)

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
        """Presses these buttons in the member's seat, one after another, and returns the seat."""
        for label in labels:
            await member.press(self.seat(member), label)
        return self.seat(member)

    async def move(self, *starts):
        """Makes a move for the member whose turn it is, confirms it, and returns that member."""
        if not self.to_act:
            # While the time stands still, a seat can use up the edits that its token allows.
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
            if self.to_act:
                await self.move("All in", "Call", "Check")
            else:
                await self.wait(6)
        raise AssertionError("it never ended")

    async def ask_for(self, member, *labels):
        """Opens `More…` from the public message, and presses these buttons there."""
        await member.press(self.table, "More…")
        return await self.press(member, *labels)


async def opened(room, boss, members, **options):
    """Returns a tournament that the members have entered, and that has not started."""
    night = Night(room, *members)
    night.lobby = await boss.slash("tournament", **options)
    for member in members:
        await member.press(night.lobby, "Enter")
    return night


async def begun(room, boss, members, **options):
    """Returns a tournament that has started with these members."""
    night = await opened(room, boss, members, **options)
    await boss.press(night.lobby, "Start")
    return night
