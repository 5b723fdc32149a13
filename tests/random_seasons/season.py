"""A league's season, night by night. `python -m tests.random_seasons.season SEED` plays one."""

import argparse
import asyncio
import gc
import re
import time
from contextlib import chdir, nullcontext
from datetime import datetime, timedelta
from itertools import islice, pairwise
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bot.text import translations
from tests.random_seasons import disasters, managers, pastimes
from tests.random_seasons.checks import quiet
from tests.random_seasons.final import Final
from tests.random_seasons.schedules import SCHEDULES, SERVER_ZONE
from tests.random_seasons.world import World
from tests.support.languages.tracing import MADE_UP, traced_languages
from tests.support.simulated_time.loop import SimulatedLoop
from tests.support.standin import CHANNEL, GUILD

LEAGUE = {"guild": GUILD, "channel": CHANNEL}
LOUNGE = {"guild": GUILD, "channel": CHANNEL + 1}
OTHER_SERVER = {"guild": GUILD + 1, "channel": CHANNEL + 2}

_HOUR = 3600
_ROLE = 500000000000000001


class Season(NamedTuple):
    nights: int = 12
    schedule: str = "weekly"
    members: int = 12
    has_midweek_play: bool = True
    has_final: bool = False
    # This is the code of the league's language, unless that is English. The other server's is.
    language: str | None = None


class Played(NamedTuple):
    hands: int
    interactions: int
    results_seen: int
    timeouts: int
    knockout_points: int
    digest: str


def play(seed, **choices):
    """Plays a `Season` with these choices. A `Failure` has the seed and its last steps."""
    season = Season(**choices)
    with traced_languages(season.language) if season.language else nullcontext():
        return in_simulated_time(_play(seed, season))


def in_simulated_time(work):
    # Most objects are gone before the garbage collector would need to scan them.
    gc.set_threshold(50_000)
    with (
        TemporaryDirectory() as folder,
        chdir(folder),
        asyncio.Runner(loop_factory=SimulatedLoop) as runner,
    ):
        return runner.run(work)


async def _play(seed, season):
    schedule = SCHEDULES[season.schedule]
    # The clocks go forward in the season of an even seed, and back in that of an odd one.
    opening_day = schedule.opening_days[seed % 2]
    # The last of these nights is planned, but not played.
    starts = list(islice(schedule.starts(opening_day), season.nights + 1))
    async with World.open(seed, _monday_of(starts[0]).timestamp(), season.members) as world:
        with world.proofread({GUILD: season.language}) if season.language else nullcontext():
            await world.run(_season(world, season, starts))
        return Played(
            hands=world.moves.hands,
            interactions=world.interactions,
            results_seen=world.screens.results_seen,
            timeouts=world.moves.timeouts,
            knockout_points=world.books.points_for_knockouts(),
            digest=world.digest.hexdigest(),
        )


async def _season(world, season, starts):
    if season.language:
        await world.manager.slash("setup", LEAGUE, language=season.language)
    league = await _open_league(world, SCHEDULES[season.schedule])
    await managers.set_knockout_points(world, league)
    standings = managers.standings_from_elsewhere(world)
    await managers.paste(world, league, standings)
    for number, (start, next_start) in enumerate(pairwise(starts)):
        act = managers.ONE_A_NIGHT[(world.seed + number) % len(managers.ONE_A_NIGHT)]
        await _week_of_a_night(world, season, league, start, act)
        _check_next_night_is_at(world, league, next_start)
        if number == 0:
            await managers.paste_again(world, league, standings)
        if number == season.nights // 2 - 1:
            await managers.set_knockout_points(world, league)
        await world.books.check(league)
    if season.has_final:
        await _week_of_the_final(world, league)
        _check_next_night_is_at(world, league, starts[-1])


async def _open_league(world, schedule):
    """Sets up Discord's limits, the server and its league. Returns the league's place."""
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
    await world.manager.slash("tournament", league, day=schedule.typed, role=_ROLE, **terms)
    return league


async def _week_of_a_night(world, season, league, start, act):
    chance, monday = world.chance, _monday_of(start)
    await _sleep_until(world, monday)
    entrants = chance.randint(season.members * 2 // 3, season.members)
    for member in chance.sample(world.members, entrants):
        await asyncio.sleep(chance.uniform(0, _HOUR))
        await member.press(member.find(league["channel"], "Enter"), "Enter")
    await disasters.clock_is_a_month_out(world)
    await _sleep_until(world, monday + timedelta(days=1, hours=11))
    if season.language:
        await pastimes.every_small_game(world, LOUNGE)
    if season.has_midweek_play:
        await _with_troubles(world, _midweek(world, league))
    _check_next_night_is_at(world, league, start)
    _, its_day = _next_night(world)
    await asyncio.sleep(_HOUR)
    if act:
        await act(world, league)
    await asyncio.sleep(_HOUR)
    await managers.before_the_night(world, league)
    starts_at, day = _next_night(world)
    if day == its_day:
        await asyncio.sleep(starts_at - 12 * 60 - world.host.now())
        await _with_troubles(world, _night(world, league, day))
    await _sleep_until(world, monday + timedelta(weeks=1))
    quiet.check_all_has_ended(world)
    quiet.check_it_adds_up(world)
    await world.books.check(league)
    await disasters.check_backups(world)
    await disasters.database_is_lost(world, league)
    world.forget_old_messages()


async def _week_of_the_final(world, league):
    """Holds the final on Tuesday, which is before the next night of any schedule."""
    monday = datetime.fromtimestamp(world.host.now(), SERVER_ZONE)
    start = (monday + timedelta(days=1)).replace(hour=19, minute=0, second=0, microsecond=0)
    final = Final(world, league, start)
    await final.hold()
    await _sleep_until(world, start - timedelta(minutes=12))
    await _with_troubles(world, final.play())
    await _sleep_until(world, start + timedelta(days=1))
    quiet.check_all_has_ended(world)
    quiet.check_it_adds_up(world)
    await final.check_results()
    await world.books.check(league)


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


async def _night(world, league, day):
    chance = world.chance
    beside = [
        world.start(pastimes.chat(world, league)),
        world.start(managers.during_the_night(world, league)),
        world.start(pastimes.small_game(world, league)),
    ]
    for _ in range(6 * 60):
        await asyncio.sleep(60)
        if _next_night(world)[1] != day:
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


def _check_next_night_is_at(world, league, start):
    """Checks the start that is stored, and the one that the night's post gives."""
    stored, _ = _next_night(world)
    post = world.manager.find(league["channel"], "Enter")
    posted = int(re.search(r"<t:(\d+):[Ff]>", post.text)[1])
    for seconds in (stored, posted):
        planned = datetime.fromtimestamp(seconds, start.tzinfo)
        assert planned == start, f"the next night is at {planned}, and not at {start}"


def _monday_of(start):
    """Returns nine in the morning on the Monday before a night."""
    return (start - timedelta(days=start.weekday())).replace(hour=9)


async def _sleep_until(world, moment):
    await asyncio.sleep(moment.timestamp() - world.host.now())


def _main():
    parser = argparse.ArgumentParser(description="Plays a league's season in simulated time.")
    parser.add_argument("seed", type=int)
    parser.add_argument("nights", type=int, nargs="?", default=Season().nights)
    parser.add_argument("--schedule", choices=SCHEDULES, default=Season().schedule)
    parser.add_argument("--members", type=int, default=Season().members)
    parser.add_argument("--no-midweek-play", dest="has_midweek_play", action="store_false")
    parser.add_argument("--final", dest="has_final", action="store_true")
    parser.add_argument(
        "--language", choices=[*translations.codes(), MADE_UP], help=f"{MADE_UP} is made up"
    )
    began = time.perf_counter()
    print(play(**vars(parser.parse_args())), f"in {time.perf_counter() - began:.0f} s")


if __name__ == "__main__":
    _main()
