"""Stores what was counted from a finished event's hands, and adds it to each person's totals."""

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

# Totals over all time are stored under this season number.
ALL_TIME = 0

_ADD_TO_STYLE = """
    INSERT INTO holdem_styles (
        user_id, server_id, season, variant, dealt, entered, raised, faced_raises, reraised,
        showdowns, showdowns_won, knockouts, finishes, places, entrants, all_ins, luck
    ) VALUES (
        :user_id, :server_id, :season, :variant, :dealt, :entered, :raised, :faced_raises,
        :reraised, :showdowns, :showdowns_won, :knockouts, :finishes, :places, :entrants,
        :all_ins, :luck
    ) ON CONFLICT DO UPDATE SET
        dealt = dealt + :dealt,
        entered = entered + :entered,
        raised = raised + :raised,
        faced_raises = faced_raises + :faced_raises,
        reraised = reraised + :reraised,
        showdowns = showdowns + :showdowns,
        showdowns_won = showdowns_won + :showdowns_won,
        knockouts = knockouts + :knockouts,
        finishes = finishes + :finishes,
        places = places + :places,
        entrants = entrants + :entrants,
        all_ins = all_ins + :all_ins,
        luck = luck + :luck
"""


class Luck(NamedTuple):
    """One player's all-ins in one event: the chips that they won, and their equity's worth."""

    all_ins: int
    won: int
    worth: float


class Recap(NamedTuple):
    """What the recap of a finished event reports, beyond its results."""

    highlights: dict[HighlightKind, Highlight]
    # The winnings of each highlighted hand are keyed by the hand's number, and then by entry.
    winnings: dict[int, Counter[int]]
    # These two are keyed by entry. `climbed` holds the ranks that a person gained in the season.
    knockouts: Counter[int]
    climbed: dict[int, int]
    # These are the present leaders of the event's season, or None if it counts for no season.
    leaders: SeasonLeaders | None
    # The event's server has asked for quiet messages.
    is_quiet: bool


async def save(sql: Sql, event: State, counted: EventCounts, all_ins: list[AllIn]) -> None:
    """Stores an event's counts, unless they have been stored already."""
    row = await sql.one(
        """UPDATE holdem_events SET is_counted = 1 WHERE number = :event AND NOT is_counted
            RETURNING server_id, season""",
        event=event.number,
    )
    if row is None:
        return
    await _save_highlights(sql, event, {**counted.highlights, **worst_beat(all_ins)})
    if event.form.scoring.gives_places:
        await _save_knockouts(sql, event, counted)
    people = await sql.run(
        "SELECT * FROM holdem_players WHERE event = :event AND finished_at", event=event.number
    )
    for person in people:
        own_all_ins = [all_in for all_in in all_ins if all_in.entry == person["entry"]]
        await _save_luck(sql, person, own_all_ins)
        style = _style_in_event(event, person, counted, own_all_ins)
        await _add_to_style(sql, person, ALL_TIME, event.variant.name, style)
        if row["season"]:
            await _add_to_style(sql, person, row["season"], event.variant.name, style)
    if row["season"] and counted.knockouts:
        await sql.hooks(TournamentHooks).on_knockouts_counted(sql, row["server_id"], row["season"])


async def luck(sql: Sql, number: int, entry: int) -> Luck | None:
    """Returns a player's luck, or None until the event has been counted, which can take a while."""
    if not await sql.value("SELECT is_counted FROM holdem_events WHERE number = :n", n=number):
        return None
    select = """SELECT all_ins, all_in_won, all_in_worth FROM holdem_players
        WHERE event = :event AND entry = :entry"""
    row = await sql.one(select, event=number, entry=entry)
    if row is None:
        return Luck(all_ins=0, won=0, worth=0)
    return Luck(all_ins=row["all_ins"], won=row["all_in_won"], worth=row["all_in_worth"])


async def styles(sql: Sql, player: Player, season: int) -> dict[str, PlayerStats]:
    """Returns the player's totals in a season, by the name of the variant."""
    select = f"""SELECT * FROM holdem_styles JOIN visible_players USING (user_id, server_id)
        WHERE {players.IS_PLAYER} AND season = :season"""
    found = await sql.run(select, **players.key(player), season=season)
    return {row["variant"]: _style_from_row(row) for row in found}


async def recap(sql: Sql, event: State) -> Recap:
    row = await sql.one(
        """SELECT server_id, iif(is_friendly, NULL, season) AS season
            FROM holdem_events WHERE number = :event""",
        event=event.number,
    )
    assert row
    server_id, season = row
    leaders = None
    climbed = {}
    if season:
        leaders = await sql.hooks(TournamentHooks).season_leaders(sql, server_id, season)
        select = "SELECT entry, climbed FROM holdem_players WHERE event = :event AND climbed > 0"
        climbers = await sql.run(select, event=event.number)
        climbed = {climber["entry"]: climber["climbed"] for climber in climbers}
    highlights = await _highlights(sql, event)
    winnings = {}
    for highlight in highlights.values():
        if hand := await hands.one(sql, event, highlight.hand):
            winnings[hand.number] = hand.winnings
    select = "SELECT winner FROM holdem_knockouts WHERE event = :event"
    knockouts = Counter(winner for (winner,) in await sql.run(select, event=event.number))
    setup = await servers.setup(sql, server_id)
    return Recap(highlights, winnings, knockouts, climbed, leaders, setup.quiet)


async def _highlights(sql: Sql, event: State) -> dict[HighlightKind, Highlight]:
    select = "SELECT * FROM holdem_highlights WHERE event = :event"
    return {
        HighlightKind(row["kind"]): Highlight(row["hand"], row["entry"], row["figure"])
        for row in await sql.run(select, event=event.number)
    }


async def _save_highlights(
    sql: Sql, event: State, highlights: dict[HighlightKind, Highlight]
) -> None:
    for kind, highlight in highlights.items():
        await sql.insert(
            "holdem_highlights",
            event=event.number,
            kind=kind,
            hand=highlight.hand,
            entry=highlight.entry,
            figure=highlight.figure,
        )


async def _save_knockouts(sql: Sql, event: State, counted: EventCounts) -> None:
    for knockout in counted.knockouts:
        await sql.run(
            """INSERT OR IGNORE INTO holdem_knockouts (event, winner, hand, loser)
                VALUES (:event, :winner, :hand, :loser)""",
            event=event.number,
            winner=knockout.winner,
            hand=knockout.hand,
            loser=knockout.loser,
        )


async def _save_luck(sql: Sql, person: Row, all_ins: list[AllIn]) -> None:
    await sql.update(
        "holdem_players",
        {"event": person["event"], "entry": person["entry"]},
        all_ins=len(all_ins),
        all_in_won=sum(all_in.won for all_in in all_ins),
        all_in_worth=sum(all_in.worth for all_in in all_ins),
    )


def _style_in_event(
    event: State, person: Row, counted: EventCounts, all_ins: list[AllIn]
) -> PlayerStats:
    """Returns what one event adds to a person's totals."""
    luck_in_big_blinds = sum((each.won - each.worth) / each.big_blind for each in all_ins)
    style = PlayerStats(**counted.styles[person["entry"]])
    style = style._replace(all_ins=len(all_ins), luck=luck_in_big_blinds)
    if person["place"]:
        return style._replace(finishes=1, places=person["place"], entrants=len(event.contestants))
    # A drop-in table gives no places, and a player who loses their chips there comes straight back.
    return style._replace(knockouts=0)


async def _add_to_style(
    sql: Sql, person: Row, season: int, variant: str, style: PlayerStats
) -> None:
    await sql.run(
        _ADD_TO_STYLE,
        user_id=person["user_id"],
        server_id=person["server_id"],
        season=season,
        variant=variant,
        **_style_to_row(style),
    )


def _style_to_row(style: PlayerStats) -> dict[str, object]:
    return {
        "dealt": style.dealt,
        "entered": style.entered,
        "raised": style.raised,
        "faced_raises": style.faced_raises,
        "reraised": style.reraised,
        "showdowns": style.showdowns,
        "showdowns_won": style.showdowns_won,
        "knockouts": style.knockouts,
        "finishes": style.finishes,
        "places": style.places,
        "entrants": style.entrants,
        "all_ins": style.all_ins,
        "luck": style.luck,
    }


def _style_from_row(row: Row) -> PlayerStats:
    return PlayerStats(
        dealt=row["dealt"],
        entered=row["entered"],
        raised=row["raised"],
        faced_raises=row["faced_raises"],
        reraised=row["reraised"],
        showdowns=row["showdowns"],
        showdowns_won=row["showdowns_won"],
        knockouts=row["knockouts"],
        finishes=row["finishes"],
        places=row["places"],
        entrants=row["entrants"],
        all_ins=row["all_ins"],
        luck=row["luck"],
    )
