"""Stores pasted standings until a manager applies them, and then the points brought over.

A paste's id is that of the interaction that sent it. Applying it lists, as a change to the season,
the difference between each person's old figure and their new one. A person's figure is therefore
the sum of those changes, and pasting the same standings again changes nothing.
"""

import json
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from bot.leagues.paste import columns
from bot.leagues.store import season_changes, standings
from bot.leagues.store.season_changes import ChangeDetails, ChangeKind, ManagerAction
from bot.poker.hand import Player
from bot.poker.language import say
from bot.poker.refusal import Refusal
from bot.store import jobs, players
from bot.store.sql import Row, Sql

EXPIRY_JOB = "expire-paste"
_WAITS_SECONDS = 24 * 60 * 60


class Figure(NamedTuple):
    """The points that a paste brings over for one person, beside what they have now."""

    player: Player
    pasted: int
    brought_over_now: int
    total_now: int

    @property
    def difference(self) -> int:
        return self.pasted - self.brought_over_now


class Preview(NamedTuple):
    figures: list[Figure]
    # These are the people whose points could not be read, with the cells that follow their names.
    unclear: dict[Player, list[str]]

    @property
    def changes(self) -> list[Figure]:
        """The figures that would change. Standings that the season already shows change none."""
        if all(figure.pasted == figure.total_now for figure in self.figures):
            return []
        return [figure for figure in self.figures if figure.difference]


async def known_players(sql: Sql, server_id: int) -> list[Player]:
    select = "SELECT * FROM visible_players WHERE server_id = :server_id"
    return [players.from_row(row) for row in await sql.run(select, server_id=server_id)]


async def hold(
    sql: Sql, action: ManagerAction, cells_by_player: Mapping[Player, list[str]]
) -> None:
    """Stores a paste's matched lines for a day, under the id of the action's interaction."""
    paste_id = action.interaction_id
    for line, (player, cells) in enumerate(cells_by_player.items()):
        await players.enrol(sql, player)
        key = {"paste": paste_id, "line": line}
        await sql.save("pasted_lines", key, **players.key(player), cells=json.dumps(cells))
    due = action.at + _WAITS_SECONDS
    await jobs.add(sql, EXPIRY_JOB, due, subject=str(paste_id), planned_at=action.at)


async def drop(sql: Sql, paste_id: int) -> None:
    """Deletes a paste that is waiting, and the people who were stored only for its sake."""
    delete = "DELETE FROM pasted_lines WHERE paste = :paste RETURNING user_id, server_id"
    for row in await sql.run(delete, paste=paste_id):
        await players.release(sql, Player(row["user_id"], row["server_id"], ""))


async def preview(sql: Sql, server_id: int, season: int, paste_id: int, column: int) -> Preview:
    """Works out what a paste would change. Raises `Refusal` if it is no longer waiting."""
    lines = await sql.run(
        """SELECT * FROM pasted_lines JOIN visible_players USING (user_id, server_id)
            WHERE paste = :paste AND server_id = :server_id ORDER BY line""",
        paste=paste_id,
        server_id=server_id,
    )
    if not lines:
        if await is_applied(sql, server_id, season, paste_id):
            raise Refusal(say("That paste has been applied already."))
        raise Refusal(
            say("That paste was cancelled, or is over a day old. Press **Paste standings** again.")
        )
    cells_by_player = {players.from_row(row): json.loads(row["cells"]) for row in lines}
    points = columns.points_in(cells_by_player, column)
    totals = {row.player: row.points for row in await standings.of_season(sql, server_id, season)}
    figures_now = await brought_over(sql, server_id, season)
    figures = [
        Figure(player, pasted, figures_now[player.user_id], totals.get(player, 0))
        for player, pasted in points.items()
    ]
    unclear = {player: cells for player, cells in cells_by_player.items() if player not in points}
    return Preview(figures, unclear)


async def apply(sql: Sql, action: ManagerAction, season: int, paste_id: int, column: int) -> None:
    """Replaces the figures of the people in a paste. Doing it a second time does nothing."""
    if await is_applied(sql, action.server_id, season, paste_id):
        return
    changes = (await preview(sql, action.server_id, season, paste_id, column)).changes
    if not changes:
        raise Refusal(say("The season has these points already, so nothing was changed."))
    differences = {figure.player: figure.difference for figure in changes}
    as_paste = action._replace(interaction_id=paste_id)
    details = ChangeDetails(ChangeKind.BROUGHT_OVER)
    await season_changes.adjust(sql, as_paste, season, differences, details)
    await drop(sql, paste_id)


async def undo(sql: Sql, action: ManagerAction, season: int, paste_id: int) -> None:
    """Puts back the figures that a paste replaced, unless a later paste has replaced its own."""
    rows = await _changes_by_pastes(sql, action.server_id, season)
    undone = {row["press"] for row in rows if row["kind"] == ChangeKind.UNDONE}
    in_force = [row["press"] for row in rows if row["press"] not in undone]
    if paste_id in in_force and paste_id != in_force[-1]:
        raise Refusal(say("Standings have been pasted since then. Paste the right points instead."))
    await season_changes.undo(sql, action, season, paste_id)


async def is_applied(sql: Sql, server_id: int, season: int, paste_id: int) -> bool:
    """Says whether a paste was ever applied, even if it has been undone since."""
    return any(row["press"] == paste_id for row in await _changes_by_pastes(sql, server_id, season))


async def is_undone(sql: Sql, server_id: int, season: int, paste_id: int) -> bool:
    rows = await _changes_by_pastes(sql, server_id, season)
    return any(row["press"] == paste_id and row["kind"] == ChangeKind.UNDONE for row in rows)


async def brought_over(sql: Sql, server_id: int, season: int) -> Counter[int]:
    """Returns the points that have been brought over into a season, by user id."""
    figures: Counter[int] = Counter()
    for row in await _changes_by_pastes(sql, server_id, season):
        figures[row["user_id"]] += row["points"]
    return figures


async def _changes_by_pastes(sql: Sql, server_id: int, season: int) -> list[Row]:
    """Returns the changes that pastes made, and those that undid them, oldest first.

    Before format 20, a paste of one line was stored as an adjustment, which only its reason marks.
    """
    return await sql.run(
        """WITH changes AS (
                SELECT * FROM season_changes WHERE server_id = :server_id AND season = :season
            )
            SELECT * FROM changes WHERE press IN (
                SELECT press FROM changes WHERE kind = :kind OR reason = 'Standings brought over'
            ) ORDER BY id""",
        server_id=server_id,
        season=season,
        kind=ChangeKind.BROUGHT_OVER,
    )
