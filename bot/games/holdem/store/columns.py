"""Says which column holds each field of an event and of its entrants.

Each value has a `…_to_row` function and a `…_from_row` function. Every column is named here in
full, so renaming a field never changes what is stored.
"""

from functools import lru_cache

from bot.poker.holdem.betting import Blinds
from bot.poker.holdem.entrant import Entrant, Exit, News
from bot.poker.holdem.event.part_states import CheckInState, DropInState, LevelState
from bot.poker.holdem.event.state import State
from bot.poker.holdem.event.terms import HouseRules, Pace, Terms
from bot.store import players
from bot.store.sql import Row


def terms_to_row(terms: Terms) -> dict[str, object]:
    return {
        "pace": terms.pace,
        "clock": terms.clock,
        "chips": terms.chips,
        "reentries": terms.reentries,
        "open_cards": terms.open_cards,
        "variant": terms.variant,
        "fixed_small_blind": terms.blinds.small if terms.blinds else None,
        "fixed_big_blind": terms.blinds.big if terms.blinds else None,
        "waits_when_alone": terms.waits_when_alone,
    }


def terms_from_row(row: Row) -> Terms:
    blinds = None
    if row["fixed_big_blind"]:
        blinds = Blinds(row["fixed_small_blind"], row["fixed_big_blind"])
    terms = tournament_terms_from_row(row)
    return terms._replace(blinds=blinds, waits_when_alone=bool(row["waits_when_alone"]))


def tournament_terms_from_row(row: Row) -> Terms:
    """Returns the terms that a tournament can have, which are all that a league stores."""
    return Terms(
        pace=Pace(row["pace"]),
        clock=row["clock"],
        chips=row["chips"],
        reentries=row["reentries"],
        open_cards=bool(row["open_cards"]),
        variant=row["variant"],
    )


def rules_to_row(rules: HouseRules) -> dict[str, object]:
    return {
        "is_smooth": rules.has_smooth_ladder,
        "skips_small_blinds": rules.skips_small_blinds,
        "has_timed_entry": rules.has_timed_entry,
        "has_hand_for_hand": rules.has_hand_for_hand,
        "time_bank": rules.time_bank_seconds,
        "removes_absent": rules.removes_absent,
    }


def rules_from_row(row: Row) -> HouseRules:
    return HouseRules(
        has_smooth_ladder=bool(row["is_smooth"]),
        skips_small_blinds=bool(row["skips_small_blinds"]),
        has_timed_entry=bool(row["has_timed_entry"]),
        has_hand_for_hand=bool(row["has_hand_for_hand"]),
        time_bank_seconds=row["time_bank"],
        removes_absent=bool(row["removes_absent"]),
    )


def levels_to_row(levels: LevelState) -> dict[str, object]:
    return {
        "level_lasts": levels.level_seconds,
        "levels_banked": levels.levels_banked,
        "breaks": levels.breaks_begun,
    }


def levels_from_row(row: Row) -> LevelState:
    return LevelState(
        level_seconds=row["level_lasts"],
        levels_banked=row["levels_banked"],
        breaks_begun=row["breaks"] or 0,
    )


def check_in_to_row(check_in: CheckInState) -> dict[str, object]:
    """Returns the columns of the event's row. `waits_to_row` says who has checked in."""
    return {"starts_at": check_in.starts_at, "is_late": check_in.is_late}


def check_in_from_rows(row: Row, seats: list[Row]) -> CheckInState:
    return CheckInState(
        starts_at=row["starts_at"],
        is_late=bool(row["is_late"]),
        checked_in=frozenset(seat["entry"] for seat in seats if seat["checked_in"]),
    )


def waits_to_row(event: State, entry: int) -> dict[str, object]:
    """Returns one entry's share of the check-in and drop-in states, for its seat's row."""
    return {
        "checked_in": entry in event.check_in.checked_in,
        "waiting_since": event.drop_in.waiting_since.get(entry),
        "wants_top_up": entry in event.drop_in.wants_top_up,
        "sat_out_at": event.drop_in.sat_out_at.get(entry),
    }


def drop_in_from_rows(seats: list[Row]) -> DropInState:
    def times_in(column: str) -> dict[int, float]:
        return {seat["entry"]: seat[column] for seat in seats if seat[column] is not None}

    return DropInState(
        waiting_since=times_in("waiting_since"),
        wants_top_up=frozenset(seat["entry"] for seat in seats if seat["wants_top_up"]),
        sat_out_at=times_in("sat_out_at"),
    )


def entrant_to_row(entrant: Entrant) -> dict[str, object]:
    """Returns the columns of `holdem_seats`. Who the person is goes in `holdem_players`."""
    return {
        "entry": entrant.entry,
        "computer": entrant.computer,
        "chips": entrant.chips,
        "away": entrant.away,
        "leaving": entrant.leaving,
        "advance": entrant.advance,
        "last_hand": entrant.last_hand,
        "chosen_hands": entrant.chosen_hands,
        "showed_down": entrant.showed_down,
        "sits_out": entrant.sits_out,
        "paid_big_blind": entrant.paid_big_blind,
        "bank_used": entrant.bank_used,
        "to_learn": entrant.to_learn,
        "bought_in": entrant.bought_in,
        "out_order": entrant.out.order if entrant.out else None,
        "out_chips": entrant.out.chips if entrant.out else None,
        "barred": entrant.barred,
        "away_from": entrant.away_from,
        "away_hands": entrant.away_hands,
        "news": entrant.news,
    }


# A move changes only one or two seats, but all the seats of its table are read again.
@lru_cache(maxsize=1000)
def entrant_from_row(row: Row) -> Entrant:
    return Entrant(
        entry=row["entry"],
        player=None if row["name"] is None else players.from_row(row),
        computer=row["computer"],
        chips=row["chips"],
        away=bool(row["away"]),
        leaving=row["leaving"],
        advance=row["advance"],
        last_hand=row["last_hand"],
        chosen_hands=row["chosen_hands"],
        showed_down=bool(row["showed_down"]),
        sits_out=bool(row["sits_out"]),
        paid_big_blind=bool(row["paid_big_blind"]),
        bank_used=row["bank_used"],
        to_learn=row["to_learn"],
        bought_in=row["bought_in"],
        out=Exit(row["out_order"], row["out_chips"]) if row["out_order"] else None,
        barred=bool(row["barred"]),
        away_from=row["away_from"],
        away_hands=row["away_hands"],
        news=News(row["news"]) if row["news"] else None,
    )
