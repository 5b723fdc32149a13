"""Stores what a server knows about each tournament, such as its name and its league."""

from datetime import date
from typing import NamedTuple

from bot.games.holdem.store import columns, events
from bot.games.holdem.store.events import Step
from bot.leagues.repeat import Repeat
from bot.poker.holdem.event.event import Event
from bot.poker.holdem.event.stages import EventStage
from bot.poker.holdem.event.terms import Terms
from bot.store.matches import Match
from bot.store.sql import Row, Sql

REMINDER_LEAD_SECONDS = 3 * 3600

_SELECT_NIGHTS = """
    SELECT *,
        (SELECT count(computer) FROM holdem_seats WHERE event = number AND NOT barred) AS computers,
        (
            SELECT count(*) FROM holdem_seats
            WHERE event = number AND computer IS NULL AND out_order IS NULL
        ) AS people_entered,
        (SELECT repeat FROM leagues WHERE id = league) AS repeat,
        number IN (SELECT event FROM season_finals) AS is_final
    FROM holdem_events JOIN nights ON event = number
"""


class NightPlan(NamedTuple):
    """Everything that a manager chooses for a night or a league, except its time and channel.

    The name is empty unless a manager typed one. `role_id` is the role that gets a reminder.
    """

    terms: Terms
    computers: int = 0
    name: str = ""
    role_id: int | None = None
    is_friendly: bool = False

    @staticmethod
    def from_row(row: Row) -> "NightPlan":
        return NightPlan(
            terms=columns.tournament_terms_from_row(row),
            computers=row["computers"],
            name=row["name"],
            role_id=row["role_id"],
            is_friendly=bool(row["is_friendly"]),
        )

    def to_row(self) -> dict[str, object]:
        return {
            "pace": self.terms.pace,
            "clock": self.terms.clock,
            "chips": self.terms.chips,
            "reentries": self.terms.reentries,
            "open_cards": self.terms.open_cards,
            "variant": self.terms.variant,
            "computers": self.computers,
            "name": self.name,
            "role_id": self.role_id,
            "is_friendly": self.is_friendly,
        }


class Night(NamedTuple):
    # A night has the same number as its hold'em event.
    number: int
    server_id: int
    channel_id: int
    # These two are None for a one-off, and for any night that is over.
    league_id: int | None
    repeat: Repeat | None
    # This is the day of the league's schedule that the night stands for, even if it was moved.
    league_day: date | None
    # This is None if a host starts the night by hand.
    starts_at: int | None
    people_entered: int
    is_reminded: bool
    stage: EventStage
    plan: NightPlan
    is_final: bool

    @property
    def has_begun(self) -> bool:
        return self.stage in (EventStage.PLAYING, EventStage.OVER)

    @property
    def match(self) -> Match:
        return events.match_of(self.server_id, self.number)


class EntryList(NamedTuple):
    night: Night
    user_ids: list[int]


async def find(sql: Sql, number: int) -> Night | None:
    row = await sql.one(f"{_SELECT_NIGHTS} WHERE number = :number", number=number)
    return _night_from(row) if row else None


async def open_in(sql: Sql, server_id: int) -> list[Night]:
    """Returns the nights that are not over: first those being played, and then by start time."""
    select = f"""{_SELECT_NIGHTS} WHERE tournament_of = :server_id AND stage != 'over'
        ORDER BY stage != 'playing', starts_at"""
    return [_night_from(row) for row in await sql.run(select, server_id=server_id)]


async def entry_lists(sql: Sql, server_id: int) -> list[EntryList]:
    """Returns each night that has not begun, with the people who have entered it."""
    select = """SELECT user_id FROM holdem_players JOIN holdem_seats USING (event, entry)
        WHERE event = :event AND out_order IS NULL ORDER BY entry"""
    lists = []
    for night in await open_in(sql, server_id):
        if not night.has_begun:
            entered = await sql.run(select, event=night.number)
            lists.append(EntryList(night, [row["user_id"] for row in entered]))
    return lists


async def save(sql: Sql, number: int, plan: NightPlan, league_id: int | None) -> None:
    """Saves a night's plan, except for the terms and computers, which its event holds."""
    key = {"event": number}
    await sql.save("nights", key, league=league_id, name=plan.name, role_id=plan.role_id)
    await set_friendly(sql, number, plan.is_friendly)


async def set_friendly(sql: Sql, number: int, is_friendly: bool) -> None:
    await sql.update("holdem_events", {"number": number}, is_friendly=is_friendly)


async def set_reminded(sql: Sql, number: int, is_reminded: bool) -> None:
    await sql.update("nights", {"event": number}, is_reminded=is_reminded, reminder_language=None)


async def note_try_at_reminder(sql: Sql, number: int, language_code: str) -> str:
    """Notes a try at posting the reminder, and returns the language of the first.

    A try that did arrive is found by its words, so a later one must keep to that language.
    """
    update = """UPDATE nights SET reminder_language = coalesce(reminder_language, :code)
        WHERE event = :event RETURNING reminder_language"""
    row = await sql.one(update, event=number, code=language_code)
    return row["reminder_language"] if row else language_code


async def set_league_day(sql: Sql, number: int, day: date) -> None:
    await sql.update("nights", {"event": number}, league_day=str(day))


async def close(sql: Sql, number: int) -> bool:
    """Detaches a night that is over from its league, so that the league can open the next.

    Returns False if the event with this number is not a night.
    """
    update = "UPDATE nights SET league = NULL, role_id = NULL WHERE event = :event RETURNING 1"
    return bool(await sql.run(update, event=number))


async def change_event(sql: Sql, night: Night, step: Step) -> Event:
    """Applies a step of hold'em's rules to the night's tournament, and returns the result."""
    return await events.change(sql, night.match, step)


def _night_from(row: Row) -> Night:
    return Night(
        number=row["number"],
        server_id=row["server_id"],
        channel_id=row["channel_id"],
        league_id=row["league"],
        repeat=Repeat(row["repeat"]) if row["repeat"] else None,
        league_day=date.fromisoformat(row["league_day"]) if row["league_day"] else None,
        starts_at=row["starts_at"],
        people_entered=row["people_entered"],
        is_reminded=bool(row["is_reminded"]),
        stage=EventStage(row["stage"]),
        plan=NightPlan.from_row(row),
        is_final=bool(row["is_final"]),
    )
