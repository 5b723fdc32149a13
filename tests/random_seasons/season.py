"""A league's season, week by week. `python -m tests.random_seasons.season SEED` plays one again."""

import asyncio
import gc
import sys
import time
from contextlib import chdir
from datetime import datetime, timedelta
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zoneinfo import ZoneInfo

from tests.random_seasons import disasters, managers, pastimes
from tests.random_seasons.checks import quiet
from tests.random_seasons.world import World
from tests.support.simulated_time.loop import SimulatedLoop
from tests.support.standin import CHANNEL, GUILD

LEAGUE = {"guild": GUILD, "channel": CHANNEL}
LOUNGE = {"guild": GUILD, "channel": CHANNEL + 1}
OTHER_SERVER = {"guild": GUILD + 1, "channel": CHANNEL + 2}

_BERLIN = ZoneInfo("Europe/Berlin")
# The clocks change at the end of the first week: forward for an even seed, back for an odd one.
_MONDAYS = datetime(2027, 3, 22, 9, tzinfo=_BERLIN), datetime(2027, 10, 25, 9, tzinfo=_BERLIN)
_HOUR = 3600
_MEMBERS = 12
_ROLE = 500000000000000001


class Played(NamedTuple):
    hands: int
    interactions: int
    results_seen: int
    timeouts: int
    digest: str


def play(seed, weeks=12):
    """Raises a `Failure` with the seed and its last steps."""
    return in_simulated_time(_play(seed, weeks))


def in_simulated_time(work):
    # Most objects are gone before the garbage collector would need to scan them.
    gc.set_threshold(50_000)
    with (
        TemporaryDirectory() as folder,
        chdir(folder),
        asyncio.Runner(loop_factory=SimulatedLoop) as runner,
    ):
        return runner.run(work)


async def _play(seed, weeks):
    async with World.open(seed, _MONDAYS[seed % 2].timestamp(), _MEMBERS) as world:
        await world.run(_season(world, _MONDAYS[seed % 2], weeks))
        counts = world.moves.hands, world.interactions, world.screens.results_seen
        return Played(*counts, world.moves.timeouts, world.digest.hexdigest())


async def _season(world, monday, weeks):
    host, chance = world.host, world.chance
    host.delay = chance.choice([0.05, 0.15, 0.3])
    host.limits["token"] = chance.choice([(5, 2), (5, 2), (2, 4)])
    host.limits["channel"] = chance.choice([(5, 5), (5, 5), (2, 8)])
    host.limits["follow-up"] = chance.choice([(30, 60), (12, 60), (300, 60)])
    host.disk.commit_takes = lambda: chance.uniform(0.001, 0.03)
    asyncio.get_running_loop().work_takes = lambda chance: chance.choice([0.002] * 4 + [0.5])
    league, host.mentionable = dict(LEAGUE), {_ROLE}
    for place in (league, LOUNGE):
        await host.join(**place)
    await world.manager.slash("setup", league, timezone="Berlin", results=LOUNGE["channel"])
    terms = {"pace": "quick", "reentries": 1, "computers": chance.choice([0, 0, 3])}
    await world.manager.slash("tournament", league, day="every friday 8pm", role=_ROLE, **terms)
    for week in range(weeks):
        act = managers.ONE_A_WEEK[(world.seed + week) % len(managers.ONE_A_WEEK)]
        await _week(world, league, monday + timedelta(weeks=week), act)


async def _week(world, league, monday, act):
    chance = world.chance
    for member in chance.sample(world.members, chance.randint(8, _MEMBERS)):
        await asyncio.sleep(chance.uniform(0, _HOUR))
        await member.press(member.find(league["channel"], "Enter"), "Enter")
    await disasters.clock_is_a_month_out(world)
    await _sleep_until(world, monday + timedelta(days=2, hours=11))
    await _with_troubles(world, _midweek(world, league))
    starts_at, its_week = _next_night(world)
    friday = monday + timedelta(days=4, hours=11)
    assert starts_at == friday.timestamp(), f"the night is not on Friday at 20:00: {starts_at}"
    await asyncio.sleep(_HOUR)
    if act:
        await act(world, league)
    await asyncio.sleep(_HOUR)
    await managers.before_the_night(world, league)
    starts_at, week = _next_night(world)
    if week == its_week:
        await asyncio.sleep(starts_at - 12 * 60 - world.host.now())
        await _with_troubles(world, _night(world, league, week))
    await _sleep_until(world, monday + timedelta(weeks=1))
    quiet.check_all_has_ended(world)
    quiet.check_it_adds_up(world)
    await world.books.check(league)
    await disasters.check_backups(world)
    await disasters.database_is_lost(world, league)
    await world.books.check(league)
    world.forget_old_messages()


async def _midweek(world, league):
    form = world.chance.choice(["game", "drop-in"])
    variant = world.chance.choice(["holdem", "holdem", "omaha"])
    place = world.chance.choice([league, LOUNGE, OTHER_SERVER])
    beside = [world.start(pastimes.chat(world, place))]
    tables = world.start(pastimes.table(world, place, form=form, variant=variant))
    for _ in range(4):
        await pastimes.small_game(world, place)
    if place is OTHER_SERVER:
        await managers.reset_server(world, place)
    await tables
    await world.cancel(*beside)


async def _night(world, league, week):
    chance = world.chance
    beside = [
        world.start(pastimes.chat(world, league)),
        world.start(managers.during_the_night(world, league)),
        world.start(pastimes.small_game(world, league)),
    ]
    for _ in range(6 * 60):
        await asyncio.sleep(60)
        if _next_night(world)[1] != week:
            break
        if chance.random() < 0.1:
            # This member is a latecomer, or has lost their seat.
            member = chance.choice(world.members)
            await member.press(await member.slash("tournament", league), "Enter")
    await world.cancel(*beside)
    await pastimes.look_back(chance.choice(world.members), league)
    await pastimes.share(chance.choice(world.members), league)
    if chance.random() < 0.3:
        [(last,)] = world.stored.rows("SELECT max(number) FROM holdem_events WHERE season")
        proof = await world.manager.slash("verify", league, hand=last or 1)
        await world.manager.press(proof, "Open the cards", "Yes")
        await pastimes.look_back(chance.choice(world.members), league)


async def _with_troubles(world, story):
    """Runs a story amid troubles. Now and then everyone sits still, and screens are checked."""
    for member in world.members:
        member.come_back()
    playing = world.start(story)
    while not playing.done():
        await asyncio.wait([playing], timeout=world.chance.expovariate(1 / 200))
        if world.chance.random() < 0.75:
            await world.troubles.any_one()
        else:
            with world.hushed():
                await quiet.check_live_messages(world)
    for member in world.members:
        member.is_here = False


def _next_night(world):
    """Returns the start of the league's next night, if it has been opened, and its league day."""
    planned = """SELECT starts_at, league_day FROM leagues
        LEFT JOIN nights ON league = id LEFT JOIN holdem_events ON number = event"""
    [night] = world.stored.rows(planned)
    return night


async def _sleep_until(world, moment):
    await asyncio.sleep(moment.timestamp() - world.host.now())


if __name__ == "__main__":
    began = time.perf_counter()
    print(play(*map(int, sys.argv[1:])), f"in {time.perf_counter() - began:.0f} s")
