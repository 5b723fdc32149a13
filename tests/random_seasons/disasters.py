"""What goes badly wrong on the host's machine while nobody is playing, and what must survive."""

import asyncio
import signal
from pathlib import Path

from bot.store.copies import record_files
from bot.terminal.restore import restore
from tests.random_seasons import managers
from tests.support.host.simulated import BACKUPS, DATABASE

_HOUR, _MONTH = 3600, 30 * 24 * 3600

_PLANNED = """SELECT starts_at, group_concat(user_id) FROM (
    SELECT starts_at, user_id FROM holdem_events LEFT JOIN holdem_players ON event = number
    WHERE stage = 'lobby' AND starts_at ORDER BY user_id
) GROUP BY starts_at"""
_RECORDS = (
    "SELECT user_id, server_id, name FROM players",
    "SELECT number, user_id, cards, outcome FROM hands",
    "SELECT event, number, moves FROM holdem_hands",
    "SELECT * FROM totals",
    "SELECT * FROM season_totals",
    _PLANNED,
)


async def clock_is_a_month_out(world):
    """Sets the clock wrong for an hour. The backups and the next night must stay as they were."""
    error = world.chance.choice([_MONTH, _MONTH, -_MONTH])
    world.note(f"Disaster: the clock is out by {error} s")
    backups, planned = await _backups(), _read(world, _PLANNED)
    world.host.clock.jump(error)
    await asyncio.sleep(_HOUR)
    world.host.clock.jump(-error)
    await asyncio.sleep(_HOUR)
    assert set(backups[:6]) <= set(await _backups()), "a wrong clock cost a backup"
    assert _read(world, _PLANNED) == planned, f"the next night is not as it was: {planned}"


async def database_is_lost(world, place):
    """Someone is deleted after the last backup, and then the host has to restore that backup."""
    host = world.host
    await managers.delete_someone(world, place)
    await asyncio.sleep(60)
    world.note("Disaster: the database is lost")
    before = {select: _read(world, select) for select in _RECORDS}
    await host.stop(signal.SIGKILL)
    with world.stored.closed(), host.disk.unwatched():
        for file in Path().glob(f"{DATABASE}*"):
            file.unlink()
        newest, *_ = await _backups()
        await restore(DATABASE, BACKUPS, newest.path, host.now())
    await world.troubles.restart()
    for select, rows in before.items():
        assert _read(world, select) == rows, f"the restore changed: {select}"


async def check_backups(world):
    """Checks that there is a backup for each of the last seven days that the bot has run."""
    today = int((world.host.now() - _HOUR) // (24 * _HOUR))
    first = max(today - 6, int(world.began_at // (24 * _HOUR)))
    days = [int(copy.made_at // (24 * _HOUR)) for copy in reversed(await _backups())]
    assert days == list(range(first, today + 1)), f"the backups are of the days {days}"
    assert len(list(BACKUPS.glob("*.db"))) == len(days)


async def _backups():
    return await record_files.backups_of(DATABASE, BACKUPS)


def _read(world, select):
    return {tuple(row) for row in world.stored.rows(select)}
