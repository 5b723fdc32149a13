"""`pokerbot move`: makes the one copy of the database whose games in progress go on."""

from pathlib import Path

from bot.store import files, schema
from bot.store.connecting import connect
from bot.store.copies import marks
from bot.terminal.contents import describe_contents
from bot.terminal.restore import bot_stopped
from bot.terminal.reviving import revive_in_place


async def move(database: Path, folder: Path | None, copy: Path, now: float) -> list[str]:
    """Saves the copy, and returns what the host should be told.

    The copy gets the next mark, and so does the file beside the database. The database that stays
    here is then one mark behind, so a start here takes it for a copy.
    """
    async with bot_stopped(database):
        await schema.prepare(database)
        told = []
        if not await _was_just_left_by_a_move(database, now):
            told = await revive_in_place(database, folder, now)
        await files.backup(database, copy)
        async with connect(copy) as sql:
            mark = await marks.stored(sql) + 1
            await sql.run("UPDATE state SET mark = :mark, moved_at = :now", mark=mark, now=int(now))
        async with connect(database) as sql:
            await sql.run("UPDATE state SET moved_at = coalesce(moved_at, :now)", now=int(now))
        marks.write(database, mark)
    if told:
        told.insert(0, f"{database} was itself a copy.")
    return [
        *told,
        f"Saved {copy}: {await describe_contents(copy)}. Do not start the bot here again.",
        f"On the new machine, within two days, run: pokerbot restore {copy.name}",
    ]


async def _was_just_left_by_a_move(database: Path, now: float) -> bool:
    async with connect(database) as sql:
        is_one_behind = marks.read(database) == await marks.stored(sql) + 1
        return is_one_behind and await marks.is_moving(sql, now)
