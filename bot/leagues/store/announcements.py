"""Queues the news that a night has moved, is off, or is on again.

An announcement is stored in the transaction that changes the night, and is deleted once the upkeep
job has posted it. A crash between the two therefore cannot lose it. While its channel is closed to
the bot, it waits here.
"""

from typing import NamedTuple

from bot.leagues.repeat import Repeat
from bot.leagues.store.leagues import League
from bot.leagues.store.nights import Night
from bot.poker.hand import Player
from bot.poker.holdem.event.event import Event
from bot.poker.holdem.event.stages import Ending
from bot.store import players
from bot.store.sql import Row, Sql


class Announcement(NamedTuple):
    id: int
    channel_id: int
    # This is None for the news that a league has stopped while it had no night to call off.
    event: int | None
    # The name is empty unless a manager typed one. The next two fields then give the default.
    name: str
    repeat: Repeat | None
    variant: str
    starts_at: int
    # This says why the night is off. It is None if the night has moved or is on again.
    ending: Ending | None
    is_on_again: bool
    # An invitation tells people that they have qualified for a final.
    is_invitation: bool
    # Only a message with a greater id than this can be an earlier try at posting the announcement.
    newer_than: int
    pinged: list[Player]


async def add(
    sql: Sql, night: Night, event: Event, newer_than: int = 0, *, is_on_again: bool = False
) -> None:
    """Queues the night's news for those who have entered. A night with no start time gets none."""
    starts_at = event.check_in.starts_at
    if starts_at is None:
        return
    await sql.insert(
        "announcements",
        server_id=night.server_id,
        channel_id=night.channel_id,
        event=event.number,
        name=night.plan.name,
        repeat=night.repeat or 0,
        variant=night.plan.terms.variant,
        starts_at=starts_at,
        ending=event.ending,
        is_on_again=is_on_again,
        newer_than=newer_than,
    )
    await _add_pings_to_newest(sql, [each.player for each in event.waiting if each.player])


async def invite(sql: Sql, final: Night, finalists: list[Player], newer_than: int) -> None:
    """Queues the news of a final for those who have qualified."""
    await sql.insert(
        "announcements",
        server_id=final.server_id,
        channel_id=final.channel_id,
        event=final.number,
        name=final.plan.name,
        repeat=0,
        variant=final.plan.terms.variant,
        starts_at=final.starts_at,
        is_invitation=True,
        newer_than=newer_than,
    )
    await _add_pings_to_newest(sql, finalists)


async def add_stop(sql: Sql, server_id: int, league: League, now: float) -> None:
    """Queues the news that a league has stopped, when it has no coming night to carry that news."""
    await sql.insert(
        "announcements",
        server_id=server_id,
        channel_id=league.channel_id,
        name=league.plan.name,
        repeat=league.schedule.repeat,
        variant=league.plan.terms.variant,
        starts_at=int(now),
        ending=Ending.LEAGUE_STOPPED,
        newer_than=0,
    )


async def follow_league(sql: Sql, league: League, channel_id: int) -> None:
    """Sends the news that is waiting for a league's channel to the league's new channel."""
    update = "UPDATE announcements SET channel_id = :new WHERE channel_id = :old AND repeat"
    await sql.run(update, old=league.channel_id, new=channel_id)


async def follow_night(sql: Sql, night: Night, copy: Night) -> None:
    """Hands a night's waiting news to the copy of it that was opened in another channel."""
    update = "UPDATE announcements SET event = :copy WHERE event = :night"
    await sql.run(update, night=night.number, copy=copy.number)


async def waiting(sql: Sql, server_id: int) -> list[Announcement]:
    """Returns the announcements that have not been posted yet, oldest first."""
    select = "SELECT * FROM announcements WHERE server_id = :server_id ORDER BY id"
    return [await _load(sql, row) for row in await sql.run(select, server_id=server_id)]


async def note_try(sql: Sql, announcement: Announcement, language_code: str) -> str:
    """Notes a try at posting the news, and returns the language of the first.

    A try that did arrive is found by its words, so a later one must keep to that language.
    """
    update = """UPDATE announcements SET language = coalesce(language, :code)
        WHERE id = :id RETURNING language"""
    row = await sql.one(update, id=announcement.id, code=language_code)
    return row["language"] if row else language_code


async def remove(sql: Sql, announcement: Announcement) -> None:
    await sql.run("DELETE FROM announcements WHERE id = :id", id=announcement.id)
    for player in announcement.pinged:
        await players.release(sql, player)


async def _add_pings_to_newest(sql: Sql, pinged: list[Player]) -> None:
    announcement_id = await sql.value("SELECT last_insert_rowid()")
    for player in pinged:
        await sql.insert("announcement_pings", **players.key(player), announcement=announcement_id)


async def _load(sql: Sql, row: Row) -> Announcement:
    pinged = await sql.run(
        """SELECT * FROM announcement_pings JOIN visible_players USING (user_id, server_id)
            WHERE announcement = :id ORDER BY user_id""",
        id=row["id"],
    )
    return Announcement(
        id=row["id"],
        channel_id=row["channel_id"],
        event=row["event"],
        name=row["name"],
        repeat=Repeat(row["repeat"]) if row["repeat"] else None,
        variant=row["variant"],
        starts_at=row["starts_at"],
        ending=Ending(row["ending"]) if row["ending"] else None,
        is_on_again=bool(row["is_on_again"]),
        is_invitation=bool(row["is_invitation"]),
        newer_than=row["newer_than"],
        pinged=[players.from_row(player) for player in pinged],
    )
