"""What a tournament is to its server: its name, its league, and what is to be said about it."""

from datetime import date
from typing import NamedTuple

from bot.games.holdem.store import columns
from bot.poker.hand import Player
from bot.poker.holdem.event.event import Event
from bot.poker.holdem.event.stages import Ending, EventStage
from bot.poker.holdem.event.terms import Terms
from bot.poker.holdem.variant import BY_NAME
from bot.store import jobs, players, servers
from bot.store.copies import backups
from bot.store.sql import Row, Sql

JOB = "nights"

_NIGHTS = """
    SELECT *, (SELECT count(computer) FROM holdem_seats WHERE event = number) AS computers,
        (
            SELECT count(*) FROM holdem_seats
            WHERE event = number AND computer IS NULL AND out_order IS NULL
        ) AS entered
    FROM holdem_events JOIN nights ON event = number
"""


class NightPlan(NamedTuple):
    """All that a host chooses for a night or a league, but when and where it is."""

    terms: Terms
    computers: int = 0
    name: str = ""
    role_id: int | None = None  # to remind
    is_friendly: bool = False

    @property
    def one_off_name(self) -> str:
        return f"{BY_NAME[self.terms.variant].noun.capitalize()} tournament"

    @staticmethod
    def from_row(row: Row) -> "NightPlan":
        *others, is_friendly = (row[name] for name in NightPlan._fields[1:])
        return NightPlan(columns.terms_from_row(row), *others)._replace(
            is_friendly=bool(is_friendly)
        )

    def to_row(self) -> dict[str, object]:
        chosen = self._asdict()
        terms = chosen.pop("terms")
        return {**chosen, **terms._asdict()}


class Night(NamedTuple):
    number: int
    server_id: int
    channel_id: int
    league: int | None  # until it is over
    starts_at: int | None
    entered: int  # people
    is_reminded: bool
    stage: EventStage
    plan: NightPlan
    league_day: date | None  # It stands for this day of its league's schedule.

    @property
    def has_begun(self) -> bool:
        return self.stage in (EventStage.PLAYING, EventStage.OVER)

    @property
    def name(self) -> str:
        return self.plan.name or ("Weekly poker night" if self.league else self.plan.one_off_name)


class Announcement(NamedTuple):
    id: int
    channel_id: int
    name: str
    starts_at: int
    event: int | None
    ending: Ending | None  # None for a move, or a night that is on again
    is_on_again: bool
    newer_than: int
    pinged: list[Player]


async def find(sql: Sql, number: int) -> Night | None:
    row = await sql.one(f"{_NIGHTS} WHERE number = :number", number=number)
    return _night_from(row) if row else None


async def open_in(sql: Sql, server_id: int) -> list[Night]:
    """The soonest first."""
    select = f"""{_NIGHTS} WHERE tournament_of = :server_id AND stage != 'over'
        ORDER BY stage != 'playing', starts_at"""
    return [_night_from(row) for row in await sql.run(select, server_id=server_id)]


async def save(sql: Sql, number: int, plan: NightPlan, league: int | None) -> None:
    """Its terms and its computers are the event's own."""
    chosen = {"name": plan.name, "role_id": plan.role_id, "is_friendly": plan.is_friendly}
    await sql.save("nights", {"event": number}, league=league, **chosen)


async def set_reminded(sql: Sql, number: int, is_reminded: bool) -> None:
    await sql.update("nights", {"event": number}, is_reminded=is_reminded)


async def see_to(sql: Sql, server_id: int, at: float = 0, planned_at: float = 0) -> None:
    """Sets the job that opens, announces and lists a server's nights, in place of any later one."""
    await servers.save(sql, server_id, await servers.setup(sql, server_id))  # which it hangs from
    later = "kind = :kind AND server_id = :server_id AND due > 0"
    await sql.run(f"DELETE FROM jobs WHERE {later}", kind=JOB, server_id=server_id)
    await jobs.add(sql, JOB, at, server_id, planned_at=planned_at)


async def note_end(sql: Sql, before: Event, event: Event) -> None:
    """Its league is then free to open the next."""
    night = await find(sql, event.number)
    assert night, "every tournament has one"
    if before.is_before_start and event.ending is not Ending.ELSEWHERE:
        await announce(sql, night, event)
    await sql.update("nights", {"event": event.number}, league=None, name=night.name, role_id=None)
    await see_to(sql, night.server_id)
    if event.hands:
        await jobs.add(sql, backups.JOB, due=0)


async def free_league(sql: Sql, server_id: int, number: int) -> None:
    """For an event that cannot be loaded. If it is a league's night, the next can then open."""
    if await sql.run("UPDATE nights SET league = NULL WHERE event = :n RETURNING 1", n=number):
        await see_to(sql, server_id)


async def announce(
    sql: Sql, night: Night, event: Event, newer_than: int = 0, *, is_on_again: bool = False
) -> None:
    """To those who have entered: that it is called off, or else when and where it now is."""
    if (starts_at := event.check_in.starts_at) is None:
        return
    await sql.insert(
        "announcements",
        server_id=night.server_id,
        channel_id=night.channel_id,
        name=night.name,
        starts_at=starts_at,
        event=event.number,
        ending=event.ending,
        is_on_again=is_on_again,
        newer_than=newer_than,
    )
    made = await sql.value("SELECT last_insert_rowid()")
    for entrant in event.waiting:
        if entrant.player:
            await sql.insert("announcement_pings", **players.key(entrant.player), announcement=made)


async def unannounced(sql: Sql, server_id: int) -> list[Announcement]:
    select = "SELECT * FROM announcements WHERE server_id = :server_id ORDER BY id"
    pinged = """SELECT * FROM announcement_pings JOIN visible_players USING (user_id, server_id)
        WHERE announcement = :id ORDER BY user_id"""
    return [
        Announcement(
            **{name: row[name] for name in ("id", "channel_id", "name", "starts_at", "newer_than")},
            event=row["event"],
            ending=row["ending"] and Ending(row["ending"]),
            is_on_again=bool(row["is_on_again"]),
            pinged=[players.from_row(each) for each in await sql.run(pinged, id=row["id"])],
        )
        for row in await sql.run(select, server_id=server_id)
    ]


async def announced(sql: Sql, announcement: Announcement) -> None:
    await sql.run("DELETE FROM announcements WHERE id = :id", id=announcement.id)
    for player in announcement.pinged:
        await players.release(sql, player)


def _night_from(row: Row) -> Night:
    stored = {name: row[name] for name in Night._fields[:-3]}
    league_day = date.fromisoformat(row["league_day"]) if row["league_day"] else None
    return Night(
        **stored,
        stage=EventStage(row["stage"]),
        plan=NightPlan.from_row(row),
        league_day=league_day,
    )
