"""Plays one `normal` night of 25 players, who afterwards all look for the folded cards."""

import asyncio

from tests.random_seasons import pastimes
from tests.random_seasons.checks import quiet
from tests.random_seasons.season import LEAGUE, in_simulated_time
from tests.random_seasons.world import World
from tests.support.host.simulated import A_MONDAY


def play(seed):
    """Plays the night, and returns how many minutes and how many hands it took."""
    return in_simulated_time(_play(seed))


async def _play(seed):
    async with World.open(seed, A_MONDAY, members=25) as world:
        await world.run(_night(world))
        [(ended, began)] = world.stored.rows("SELECT since, starts_at FROM holdem_events")
        return (ended - began) / 60, world.moves.hands


async def _night(world):
    world.host.delay = 0.15
    post = await world.manager.slash("tournament", LEAGUE, time="8pm")
    for member in world.members:
        member.is_careful = True
        member.come_back()
        await member.press(post, "Enter")
    while world.stored.row("SELECT 1 FROM matches"):
        await asyncio.sleep(60)
    # One player is left out, since the cards would open if everybody asked.
    for member in [*world.members[1:], world.manager]:
        await pastimes.look_back(member, LEAGUE)
    assert not world.stored.row("SELECT 1 FROM holdem_events WHERE is_opened")
    quiet.check_it_adds_up(world)
