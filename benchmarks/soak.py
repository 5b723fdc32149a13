"""Every game, deletions and a failing Discord, on the real process through 100 `kill -9`s.

The choices are seeded. The cards and the timing are not, so no two runs are quite alike.
"""

import asyncio
import random
import re
import signal
import sqlite3
from contextlib import chdir, closing, suppress
from pathlib import Path

from benchmarks.wire import scratch_folder
from bot.games.holdem.store import hands as stored_hands
from bot.games.holdem.store import rows
from bot.poker.cards import symbols, unspell
from bot.store import schema
from tests.support.host.process import ProcessHost
from tests.support.player import label
from tests.support.records import assert_totals_match_a_recount, count, query
from tests.support.standin import CHANNEL, GUILD, Reply
from tests.support.waiting import until

KILLS, PLAYERS, SERVERS = 100, 8, 3
DATABASE = Path("poker.db")
# Only these are ever deleted, so everything else that is seen must still be stored at the end.
RESET_SERVER, FORGETFUL = GUILD, "Player8x"
FAILURES = ["drop", "lose", (400, 400001), (403, 50001), (400, 50083), (401, 50027)]
HANDS_BY_FORM = "SELECT form, sum(hand_number) FROM holdem_events GROUP BY form"


def measure():
    with scratch_folder() as folder, chdir(folder):
        yield asyncio.run(Soak().run())


class Soak:
    def __init__(self):
        self.chance, self.host = random.Random(1), ProcessHost()
        self.seen, self.presses = set(), 0
        show = self.host._show

        def noting(reply, body, files, final=True):
            show(reply, body, files, final)
            reply.files = []
            if reply.guild != RESET_SERVER and FORGETFUL not in reply.text:
                self.seen.add(reply.text.replace("\ufe0e", ""))

        self.host._show = noting

    async def run(self):
        async with self.host as host:
            for _ in range(KILLS):
                host.trouble = lambda *_: None
                await host.launch()
                host.trouble = lambda *_: self.chance.choice(FAILURES + [None] * 150)
                playing = [asyncio.create_task(self.keep_playing()) for _ in range(6)]
                await asyncio.sleep(self.chance.choice([0.3, 1, 1, 2, 7]))
                await host.stop(signal.SIGKILL)
                for task in playing:
                    task.cancel()
                for ended in await asyncio.gather(*playing, return_exceptions=True):
                    assert not isinstance(ended, Exception), repr(ended)
            host.trouble = lambda *_: None
            open_games = await self.finish_everything()
            assert " ERROR " not in host.logged, host.logged[host.logged.find(" ERROR ") :][:3000]
        results = await self.check_what_was_seen()
        await check_that_it_adds_up()
        played = dict(query(DATABASE, HANDS_BY_FORM))
        assert len(played) == 3 and all(played.values()), played
        by_form = ", ".join(f"{hands} {form}" for form, hands in played.items())
        measured = (
            f"{self.presses:,} interactions; all {results:,} results seen are stored; chips and "
            f"totals add up; all {open_games} open matches went on; hands of hold'em: {by_form}"
        )
        return f"A soak through {KILLS} `kill -9`s", measured, "", "nothing lost or stuck", True

    async def keep_playing(self):
        while self.host.process.returncode is None:  # `wait_for` can swallow a cancellation
            with suppress(TimeoutError, ConnectionError):
                await (self.command() if self.chance.random() < 0.3 else self.press())
                self.presses += 1
            await asyncio.sleep(0.03)

    async def command(self):
        chance, server = self.chance, self.chance.randrange(SERVERS)
        who, where = chance.randint(1, PLAYERS), {"guild": GUILD + server}
        where["channel"] = CHANNEL + 2 * server + chance.randrange(2)
        if chance.random() < 0.2:
            await self.host.say(who, where["channel"])
            return
        if chance.random() < 0.02:
            asking = ("forget-me", PLAYERS) if server else ("reset", who)
            asked = await self.host.slash(*asking, admin=True, wait=2, **where)
            if asked.controls:
                await self.host.press(asked, "Delete", asked.who, admin=True, wait=2)
            return
        command, options = chance.choice(
            [
                ("poker", {"card": str(chance.randint(1, 13))}),
                ("duel", {"opponent": chance.randint(1, PLAYERS)}),
                ("holdem", {"pace": "quick", "computers": chance.randrange(3)}),
                ("holdem", {"form": "drop-in", "computers": chance.randrange(2)}),
                ("tournament", {"admin": True, "computers": 10, "reentries": 1, "chips": 500}),
                *((name, {}) for name in ("draw", "duel", "daily", "history", "verify", "stats")),
                ("season", {}),
            ]
        )
        reply = await self.host.slash(command, who, wait=2, **where, **options)
        if command == "tournament" and label(reply, "Start"):  # chance alone hardly ever starts one
            for entrant in chance.sample(range(10, 50), 3):
                await self.host.press(reply, "Enter", entrant, wait=2)
            if label(reply := self.host.messages.get(reply.message_id, reply), "Start"):
                await self.host.press(reply, "Start", who, admin=True, wait=2)

    async def press(self):
        chance = self.chance
        pressable = [
            message for message in self.host.messages.values() if message.data.get("components")
        ]
        tables = [message for message in pressable[-300:] if message.text.startswith("Your turn")]
        message = chance.choice(
            tables[-5:] if tables and chance.random() < 0.3 else pressable[-25:] or [None]
        )
        labels = [
            control["label"]
            for control in (message.controls if message else [])
            if control.get("label", "Delete") != "Delete" and not control["disabled"]
        ]
        if not labels:
            return
        named = re.findall(r"Player(\d)x", message.text)[:2]
        who = (
            message.who
            if message.private
            else int(chance.choice([*named * 2, chance.randint(1, PLAYERS)]))
        )
        answer = await self.host.press(message, chance.choice(labels), who, admin=who < 3, wait=2)
        if answer.kind == 9:
            await self.host.submit(answer, chance.choice(["3bb", "all", "1.200"]), who, wait=2)

    async def finish_everything(self):
        """Each table must get to its next hand or its end by its buttons; the rest must lapse."""
        await self.host.launch()
        still_open = count(DATABASE, "matches")
        running = "SELECT number, server_id, channel_id, hand_number FROM holdem_events WHERE "
        tables = query(DATABASE, running + "stage = 'playing'")
        async with asyncio.timeout(240):
            await asyncio.gather(*(self.play_on(*table) for table in tables))
        await self.host.stop()
        with closing(sqlite3.connect(DATABASE)) as sql:
            # A duel gets its whole time again at a start, and nobody waits that out here.
            sql.executescript("DELETE FROM duels; UPDATE matches SET deadline = 0")
            sql.executescript("UPDATE holdem_events SET since = since - 3600 WHERE NOT hand_number")
        await self.host.launch()
        await until(lambda: not count(DATABASE, "matches"), 120)
        assert not count(DATABASE, "duels") and not query(DATABASE, running + "stage != 'over'")
        return still_open

    async def play_on(self, number, guild, channel, hand_number):
        where = {"guild": guild, "channel": channel}
        while True:
            async with schema.snapshot(DATABASE) as sql:
                event = await rows.load(sql, number)
            if event is None or event.ending:
                return
            if event.hands > hand_number:
                break
            if event.pause == "asked":
                await self.press_id(f"holdem-pause:{number}:0", 99, **where)
            elif event.pause:
                for who in (each.player.user_id % 100 for each in event.people_in):
                    await self.press_id(f"holdem-cards:{number}", who, **where)
                if event.pause == "alone":
                    await self.press_id(f"holdem-join:{number}", 50 + number % 40, **where)
                    break
            for table in (table for table in event.tables if table.to_act and table.to_act.player):
                fold = "holdem-sure:{}:{}:{}:fold".format(number, *table.turn)
                await self.press_id(fold, table.to_act.player.user_id % 100, **where)
            await asyncio.sleep(0.5)
        await self.press_id(f"holdem-end:{number}:1", 99, **where)

    async def press_id(self, custom_id, who, guild, channel):
        """In a private message, as from a seat that outlived the kills."""
        row = {
            "type": 1,
            "components": [{"type": 2, "style": 2, "custom_id": custom_id, "label": "x"}],
        }
        seat = Reply(0, guild, data={"components": [row], "flags": 64}, who=who, channel=channel)
        seat.message_id = self.host.new_id()
        self.host.messages[seat.message_id] = seat
        await self.host.press(seat, "x", who, admin=True, wait=20)

    async def check_what_was_seen(self):
        hands = {}
        for number, cards in query(DATABASE, "SELECT number, cards FROM hands"):
            hands.setdefault(number, []).append(f"`{symbols(unspell(cards))}`")
        scores = {
            total for (total,) in query(DATABASE, "SELECT points FROM totals WHERE game = 'daily'")
        }
        results = set()
        async with schema.snapshot(DATABASE) as sql:
            for text in self.seen:
                if found := re.search(r"(?s)(?:Record: |Coach: |Head to head).*Hand (\d+) ·", text):
                    assert all(cards in text for cards in hands[int(found[1])]), text
                elif found := re.search(
                    r"(?m)^(?:Game|Table|Tournament) (\d+)\nHand (\d+): ", text
                ):
                    if "Deleted player" in text:
                        continue
                    event = await rows.load(sql, int(found[1]))
                    hand = await stored_hands.one(sql, event, int(found[2]))
                    assert all(f"**: {stack:,}" in text for stack in hand.finishing_stacks), text
                elif found := re.search(r"^(Player\dx)\n(?s:.*)Score: (\d+)", text):
                    assert int(found[2]) in scores, text
                if found:
                    results.add(found.groups())
        assert any(len(each) == 2 and each[0].isdigit() for each in results), "no hold'em was seen"
        return len(results)


async def check_that_it_adds_up():
    assert query(DATABASE, "PRAGMA integrity_check") == [("ok",)]
    assert not query(DATABASE, "PRAGMA foreign_key_check") and not count(DATABASE, "deletions")
    assert_totals_match_a_recount(DATABASE)
    async with schema.snapshot(DATABASE) as sql:
        for (number,) in query(DATABASE, "SELECT number FROM holdem_events"):
            event, chips = await rows.load(sql, number), {}
            for hand, _, _ in await stored_hands.every(sql, event):
                for entry, stack in zip(hand.entries, hand.betting.starting_stacks, strict=True):
                    carried = chips.get(entry, 0)  # or they were given a full stack
                    assert stack == carried or stack == event.terms.chips > carried, (number, hand)
                if hand.is_over:
                    assert sum(hand.finishing_stacks) == sum(hand.betting.starting_stacks)
                    chips.update(zip(hand.entries, hand.finishing_stacks, strict=True))
            if event.form.name == "drop-in":
                assert sum(entrant.net for entrant in event.contestants) == 0
