"""Keeps the nights that were called off only because of what the clock said.

A clock that has jumped ahead looks like a long outage, so a night is called off in both cases. It
is kept here with its entries, and is opened again if its start turns out to be still to come. It
is dropped once Discord's time confirms that it was missed, or a later tournament has been played.
"""

from datetime import date
from typing import NamedTuple

from bot.leagues.store import finals
from bot.leagues.store.announcements import Announcement
from bot.leagues.store.nights import Night, NightPlan
from bot.poker.hand import Player
from bot.poker.holdem.event.event import Event
from bot.store import matches, players
from bot.store.sql import Row, Sql


class ShelvedNight(NamedTuple):
    # This is the number that the night had when it was called off.
    id: int
    channel_id: int
    league_id: int | None
    league_day: date | None
    starts_at: int
    plan: NightPlan
    # These messages say that the night is off, so they are corrected if it is on again.
    message_ids: list[int]


async def add(sql: Sql, night: Night, event: Event) -> None:
    """Shelves a night that has just been called off, with the people who had entered it."""
    post = await matches.post(sql, night.match)
    await sql.insert(
        "shelved_nights",
        id=night.number,
        server_id=night.server_id,
        channel_id=night.channel_id,
        league=night.league_id,
        league_day=str(night.league_day) if night.league_id else None,
        starts_at=night.starts_at,
        post_id=post.message_id if post else None,
        **night.plan.to_row(),
    )
    for entrant in event.waiting:
        if entrant.player:
            await sql.insert("shelved_entries", **players.key(entrant.player), night=night.number)


async def note_announcement(sql: Sql, announcement: Announcement, message_id: int) -> None:
    """Remembers the message that said that a shelved night is off, so that it can be corrected."""
    if announcement.ending:
        await sql.update("shelved_nights", {"id": announcement.event}, notice_id=message_id)


async def nights_of(sql: Sql, server_id: int) -> list[ShelvedNight]:
    select = "SELECT * FROM shelved_nights WHERE server_id = :server_id ORDER BY starts_at"
    return [_shelved_night_from(row) for row in await sql.run(select, server_id=server_id)]


async def entries(sql: Sql, night: ShelvedNight) -> list[Player]:
    select = """SELECT * FROM shelved_entries JOIN visible_players USING (user_id, server_id)
        WHERE night = :night ORDER BY user_id"""
    return [players.from_row(row) for row in await sql.run(select, night=night.id)]


async def move(sql: Sql, night: ShelvedNight, starts_at: int) -> None:
    await sql.update("shelved_nights", {"id": night.id}, starts_at=starts_at)


async def drop(sql: Sql, night: ShelvedNight) -> None:
    entered = await entries(sql, night)
    await sql.run("DELETE FROM shelved_nights WHERE id = :id", id=night.id)
    await finals.forget_finalists(sql, night.id)
    for player in entered:
        await players.release(sql, player)


async def drop_up_to(sql: Sql, server_id: int, moment: float) -> None:
    """Drops the nights that were to start at this moment or before it."""
    for night in await nights_of(sql, server_id):
        if night.starts_at <= moment:
            await drop(sql, night)


async def drop_all_of_league(sql: Sql, server_id: int, league_id: int) -> None:
    for night in await nights_of(sql, server_id):
        if night.league_id == league_id:
            await drop(sql, night)


def _shelved_night_from(row: Row) -> ShelvedNight:
    return ShelvedNight(
        id=row["id"],
        channel_id=row["channel_id"],
        league_id=row["league"],
        league_day=date.fromisoformat(row["league_day"]) if row["league_day"] else None,
        starts_at=row["starts_at"],
        plan=NightPlan.from_row(row),
        message_ids=[row[column] for column in ("post_id", "notice_id") if row[column]],
    )
