"""A manager's tour of every command and game, which tries each button and menu that it meets."""

import asyncio
import re
from contextlib import suppress
from dataclasses import replace

from tests.support.crowd import Crowd
from tests.support.player import Player, label
from tests.support.standin import CHANNEL
from tests.support.standin.shapes import MODAL
from tests.support.waiting import until

_NONSENSE = "Zzz"
_RECORDS = "leaderboard", "stats", "history", "verify", "season", "tournament"
_DAY = 24 * 3600
# These would end or change what the rest of the tour needs, so only its script presses them.
_LEFT_TO_THE_SCRIPT = re.compile(
    r"Yes|Delete|Start$|Leave$|Withdraw|Cancel|Decline|Close|Pause|Sit out|Score by|Do not count"
    r"|Fold|Check$|Call|Bet \d|Raise to|All in|Pot |Rematch|Play again"
)


class Tourist(Player):
    def __init__(self, host):
        super().__init__(host, 1, is_manager=True, wait=30)
        self._tried = set()

    async def visit(self, command, **options):
        """Runs a command, and explores its answer. Returns the answer as it first was."""
        answer = replace(await self.slash(command, **options))
        await self.explore(answer)
        return answer

    async def explore(self, message):
        """Tries each choice that is new to the tour, and explores where it leads."""
        if message.kind == MODAL:
            for typed in (_NONSENSE, "3"):
                await self._try(self.host.submit, message, typed)
            return
        message = replace(message)
        for control in message.controls:
            name = control["custom_id"].partition(":")[0]
            for act, choice in self._choices_of(control):
                kind = name, re.sub(r"\d[\d,]*|[JQKA]\b|[♣♦♥♠]", "", str(choice))[:20]
                if kind not in self._tried:
                    self._tried.add(kind)
                    await self._try(act, message, choice)

    def _choices_of(self, control):
        if control.get("disabled"):
            return []
        if "options" in control:
            return [(self.host.choose, each["label"]) for each in control["options"]]
        if "label" not in control:
            return [(self.host.pick, 2)] if "channel_types" not in control else []
        if _LEFT_TO_THE_SCRIPT.match(control["label"]):
            return []
        return [(self.host.press, control["label"])]

    async def _try(self, act, message, choice):
        # A message may have gone by now, and a menu sends nothing for the option that it shows.
        with suppress(TimeoutError):
            await self.explore(await act(message, choice, **self._identity))


async def take(host):
    """Takes the whole tour, and returns the names of the commands that it used."""
    tourist, used = Tourist(host), set()
    host.on_interaction = lambda reply, data: used.add(data.get("name"))
    for command in _RECORDS:
        await tourist.slash(command)
    await _small_games(tourist, Player(host, 2, wait=30))
    await _study(tourist)
    await _game(tourist, CHANNEL + 1, computers=1)
    await _game(tourist, CHANNEL + 2, variant="omaha")
    await _drop_in(tourist, CHANNEL + 3)
    await _league(tourist)
    await _records(tourist)
    await tourist.use(await tourist.slash("reset", player=2), "Delete")
    await tourist.use(await tourist.slash("forget-me"), "Delete")
    await tourist.use(await tourist.slash("reset"), "Delete")
    return used - {None}


async def _records(tourist):
    for command in _RECORDS:
        await tourist.visit(command)
    await tourist.visit("stats", player=2)


async def _small_games(tourist, other):
    for card in ("1", "7", _NONSENSE):
        await tourist.visit("poker", card=card)
    await tourist.slash("poker", card="", typing="card")
    await tourist.visit("verify")
    await tourist.visit("draw")
    await tourist.visit("verify")
    puzzle = await tourist.slash("daily")
    for _ in range(3):
        puzzle = await tourist.use(puzzle, label(puzzle, ""), "Swap")
        if label(puzzle, "Next"):
            puzzle = await tourist.use(puzzle, "Next")
    await tourist.explore(puzzle)
    await other.use(await tourist.slash("duel", opponent=2), "Decline")
    duel = await other.use(await tourist.slash("duel"), "Accept")
    for player in (tourist, other):
        await player.use(duel, "My hand", "Draw")
    await tourist.visit("verify")


async def _study(tourist):
    for command in ("help", "odds", "setup"):
        await tourist.visit(command)
    await tourist.slash("setup", timezone="Berl", typing="timezone")
    await tourist.slash("setup", timezone=_NONSENSE)
    await tourist.slash("setup", timezone="Berlin", results=CHANNEL)
    for hand in ("As Ks Qs Js Ts", "2c 2d 7h 7s Kd 9c", "As As", _NONSENSE):
        await tourist.visit("classify", hand=hand)
    for hands in ("AsAh KdKc", "AKs QQ+", _NONSENSE):
        await tourist.visit("equity", hands=hands, board="2c 7d 9h Js")


async def _game(tourist, channel, **options):
    await tourist.host.join(channel=channel)
    crowd = Crowd(tourist.host, channel, style=_most_possible)
    await crowd.open(3, **options)
    await _play_to_the_end(tourist, crowd)


def _most_possible(chance):
    return "All in", "Pot ", "Call", "Check"


async def _drop_in(tourist, channel):
    host = tourist.host
    await host.join(channel=channel)
    crowd = Crowd(host, channel)
    await crowd.open(2, form="drop-in")
    await _look_round_the_table(tourist, crowd)
    crowd.play()
    await asyncio.sleep(20)
    await crowd.stop()
    # The players run out of time, sit out and lose their seats, and the table closes.
    await asyncio.sleep(3600)
    await tourist.explore(crowd.public)


async def _league(tourist):
    host = tourist.host
    await tourist.slash("tournament", day=_NONSENSE)
    await tourist.slash("tournament", day="fri", typing="day")
    await tourist.slash("tournament", day="every friday 8pm", reentries=1, pace="quick")
    crowd = Crowd(host)
    post = next(each for each in host.newest_first(None, CHANNEL) if label(each, "Enter"))
    await crowd.press_all(post, "Enter", range(1, 4))
    starts_at = int(re.search(r"<t:(\d+):[Ff]>", post.text)[1])
    await asyncio.sleep(starts_at - host.now() - 120)
    post = next(each for each in host.newest_first(None, CHANNEL) if label(each, "Check in"))
    await crowd.press_all(post, "Check in", range(1, 4))
    await asyncio.sleep(120)
    await _play_to_the_end(tourist, crowd)
    # The week's winners are posted on Monday.
    await asyncio.sleep(3 * _DAY)


async def _look_round_the_table(tourist, crowd):
    await until(lambda: crowd.to_act)
    await tourist.explore(crowd.seats[tourist.who])
    await tourist.explore(crowd.public)
    await tourist.use(crowd.public, "My seat")


async def _play_to_the_end(tourist, crowd):
    await _look_round_the_table(tourist, crowd)
    crowd.play()

    def results():
        public = tourist.host.newest_first(None, crowd.where["channel"])
        return next((each for each in public if " over after " in each.text), None)

    await until(results, seconds=3600, every=10)
    await crowd.stop()
    await tourist.explore(results())
    await tourist.visit("verify")
