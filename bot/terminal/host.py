"""`pokerbot leaderboard`, `backup` and `forget` work on the database, even while people play."""

import sys
from pathlib import Path

from bot.clock import Clock
from bot.games.catalog import LEADERBOARDS, LEAVES
from bot.games.holdem.store import sizes
from bot.leagues.feature import LEAGUES
from bot.leagues.store import seasons
from bot.logs import printable
from bot.poker.periods import Period
from bot.poker.refusal import Refusal
from bot.store import deletion, deletion_record, files, hands, players, schema, servers
from bot.store.copies import record_files
from bot.store.database import NO_SERVER, Database
from bot.store.deletion import DeletionTarget
from bot.store.sql import Sql
from bot.text.english import count
from bot.text.names import told_apart

# A running bot polls for the database's lock, and can take it during this pause.
_SECONDS_BETWEEN_STEPS = 0.02


async def leaderboard(
    path: Path, by: str, period: Period, server_id: int | None, page: int
) -> None:
    board = LEADERBOARDS[by]
    now = int(Clock().now())
    pages = {}
    async with schema.snapshot(path) as sql:
        server_ids = [server_id] if server_id else await players.servers(sql)
        for server in server_ids:
            today = await servers.today(sql, server, now)
            found = await board.ranking(sql, server, period.key(today)).page(page)
            if found.standings:
                pages[server] = found
    for server, (standings, more) in pages.items():
        print(f"{board.heading()}, {period.words}, in server {server}")
        own = {each.player: each.player.name for each in standings}
        names = told_apart(own, lambda player: str(player.user_id))
        for rank, player, record, _ in standings:
            print(f"{rank:>4}. {printable(names[player]):32}  {board.score(record)}")
        if more:
            print(f"More with --page {page + 1}")
        print()
    if not pages:
        print("Nobody is on this board yet." if page == 1 else f"There is no page {page}.")


async def backup(path: Path, copy: Path) -> None:
    await schema.back_up_any_format(path, copy)
    print(printable(f"Saved {copy}"))


async def forget(path: Path, folder: Path | None, whose: DeletionTarget) -> None:
    if whose == DeletionTarget():
        raise Refusal("Say whose data to delete: --user ID, --server ID, or both.")
    await schema.upgrade_if_alone(path)
    files.keep_private(path)
    clock = Clock()
    async with Database.open(path, clock) as database:
        database.add_hooks(LEAGUES.hooks)
        records = await _forget(database, whose, clock)
        record = await database.read(NO_SERVER, deletion_record.read)
    if records:
        print(f"Deleted {count(records, 'player record')}. Earlier backups still hold them.")
        print("The bot deletes its own after a week of running.", file=sys.stderr)
    else:
        print("Nothing is stored under that id.")
    try:
        await record_files.save(record, path, folder)
    except OSError as error:
        raise OSError(f"the deletion is made, but its record was not saved: {error}") from error


def confirmed(question: str) -> bool:
    try:
        return input(f"{question} [y/N] ").strip().lower() in ("y", "yes")
    except EOFError:
        return False


async def what_goes_with(path: Path, server_id: int) -> str:
    """Returns the warning that comes before a whole server is deleted."""
    async with schema.snapshot(path) as sql:
        people = await players.how_many(sql, server_id)
        hand_count = await hands.how_many(sql, hands.Selection(server_id))
        games = await sizes.events_in(sql, server_id)
        season_count = await seasons.how_many(sql, server_id)
    return (
        f"This deletes all of server {server_id}: {count(people, 'player')}, "
        f"{count(hand_count, 'hand')}, {count(games, 'game')} of hold'em, "
        f"{count(season_count, 'season')}, and its league and settings. "
        "A restore does not bring them back."
    )


async def _forget(database: Database, whose: DeletionTarget, clock: Clock) -> int:
    """Makes the deletion and returns how many records went. If it is cut short, the bot finishes
    it.
    """

    async def begin(sql: Sql) -> int:
        gone = await deletion.begin(sql, whose, clock.now(), LEAVES)
        if whose.user_id is None and whose.server_id:
            await deletion.forget_server(sql, whose.server_id, clock.now())
        return gone.records

    records = await database.write(NO_SERVER, begin)
    more = True
    while more:
        await clock.sleep(_SECONDS_BETWEEN_STEPS)
        more = await database.write(NO_SERVER, deletion.step)
    if not await database.empty_log():
        print("Another program is reading, so the bot will empty the log later.", file=sys.stderr)
    return records
