"""What was counted from a finished event's hands, and the totals that it adds to."""

from collections import Counter
from typing import NamedTuple

from bot.games.holdem.store import hands
from bot.games.holdem.store.hooks import SeasonLeaders, TournamentHooks
from bot.poker.hand import Player
from bot.poker.holdem.analysis.counting import (
    AllIn,
    EventCounts,
    Highlight,
    HighlightKind,
    PlayerStats,
    worst_beat,
)
from bot.poker.holdem.event.state import State
from bot.store import players, servers
from bot.store.sql import Row, Sql

JOB = "count-events"
ALL_TIME = 0  # in place of a season

_ADDITIONS = ", ".join(f"{name} = {name} + :{name}" for name in PlayerStats._fields)
_ADD = f"""INSERT INTO holdem_styles
    VALUES (:user_id, :server_id, :season, :variant, :{", :".join(PlayerStats._fields)})
    ON CONFLICT DO UPDATE SET {_ADDITIONS}"""


class Luck(NamedTuple):
    """In one event, in chips."""

    all_ins: int
    won: int
    worth: float


class Recap(NamedTuple):
    highlights: dict[HighlightKind, Highlight]
    winnings: dict[int, Counter[int]]  # These are by the number of a highlight's hand, and entry.
    knockouts: Counter[int]  # by entry
    climbed: dict[int, int]  # ranks in the season, by entry
    leaders: SeasonLeaders | None  # of its season as it is now, if it counts for one
    is_quiet: bool  # its server


async def next_uncounted(sql: Sql, after: int) -> int | None:
    select = """SELECT min(number) FROM holdem_events
        WHERE number > :after AND stage = 'over' AND NOT is_counted"""
    number: int | None = await sql.value(select, after=after)
    return number


async def is_counted(sql: Sql, number: int) -> bool:
    return bool(await sql.value("SELECT is_counted FROM holdem_events WHERE number = :n", n=number))


async def save(sql: Sql, event: State, counted: EventCounts, all_ins: list[AllIn]) -> None:
    """Only the first time."""
    number, claim = event.number, "UPDATE holdem_events SET is_counted = 1 WHERE NOT is_counted"
    row = await sql.one(f"{claim} AND number = :n RETURNING server_id, season", n=number)
    if row is None:
        return
    for kind, highlight in {**counted.highlights, **worst_beat(all_ins)}.items():
        await sql.insert("holdem_highlights", event=number, kind=kind, **highlight._asdict())
    gives_places = event.form.scoring.gives_places
    for knockout in counted.knockouts if gives_places else ():
        keep = "INSERT OR IGNORE INTO holdem_knockouts VALUES (:event, :winner, :hand, :loser)"
        await sql.run(keep, event=number, **knockout._asdict())
    theirs = "SELECT * FROM holdem_players WHERE event = :event AND finished_at"
    for person in await sql.run(theirs, event=number):
        entry, place = person["entry"], person["place"]
        own = [each for each in all_ins if each.entry == entry]
        won, worth = sum(each.won for each in own), sum(each.worth for each in own)
        key = {"event": number, "entry": entry}
        await sql.update(
            "holdem_players", key, all_ins=len(own), all_in_won=won, all_in_worth=worth
        )
        style = PlayerStats(**counted.styles[entry])._replace(
            all_ins=len(own), luck=sum((each.won - each.worth) / each.big_blind for each in own)
        )
        if place:
            style = style._replace(finishes=1, places=place, entrants=len(event.contestants))
        else:
            style = style._replace(knockouts=0)  # at a drop-in table they come straight back
        whose = {"user_id": person["user_id"], "server_id": person["server_id"]}
        for season in {ALL_TIME, row["season"] or ALL_TIME}:
            await sql.run(
                _ADD, **whose, season=season, variant=event.variant.name, **style._asdict()
            )
    if row["season"] and counted.knockouts:
        await sql.hooks(TournamentHooks).on_knockouts_counted(sql, row["server_id"], row["season"])


async def luck(sql: Sql, number: int, entry: int) -> Luck | None:
    """None until the event has been counted, which takes a while if it was long."""
    if not await is_counted(sql, number):
        return None
    select = """SELECT all_ins, all_in_won, all_in_worth FROM holdem_players
        WHERE event = :event AND entry = :entry"""
    return Luck(*await sql.one(select, event=number, entry=entry) or (0, 0, 0))


async def styles(sql: Sql, player: Player, season: int) -> dict[str, PlayerStats]:
    """By variant."""
    select = f"""SELECT * FROM holdem_styles JOIN visible_players USING (user_id, server_id)
        WHERE {players.IS_PLAYER} AND season = :season"""
    found = await sql.run(select, **players.key(player), season=season)
    return {
        row["variant"]: PlayerStats(*(row[name] for name in PlayerStats._fields)) for row in found
    }


async def recap(sql: Sql, event: State) -> Recap:
    number = event.number

    async def of_event(columns: str, table: str) -> list[Row]:
        return await sql.run(f"SELECT {columns} FROM {table} WHERE event = :event", event=number)

    about = await sql.one(
        """SELECT server_id, iif(is_friendly, NULL, season) AS season
            FROM holdem_events LEFT JOIN nights ON event = number WHERE number = :event""",
        event=number,
    )
    assert about
    server_id, season = about
    leaders = None
    if season:
        leaders = await sql.hooks(TournamentHooks).season_leaders(sql, server_id, season)
    highlights = await of_event("kind, hand, entry, figure", "holdem_highlights")
    played = [await hands.one(sql, event, row["hand"]) for row in highlights]
    return Recap(
        {HighlightKind(kind): Highlight(*rest) for kind, *rest in highlights},
        {hand.number: hand.winnings for hand in played if hand},
        Counter(winner for (winner,) in await of_event("winner", "holdem_knockouts")),
        {
            entry: ranks
            for entry, ranks in await of_event("entry, climbed", "holdem_players")
            if ranks > 0 and season
        },
        leaders,
        (await servers.setup(sql, server_id)).quiet,
    )
