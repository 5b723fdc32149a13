"""Keeps track of where everyone in an event is: at one of its tables, or on its bench."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from bot.poker.hand import Player
from bot.poker.holdem.entrant import Entrant, Exit
from bot.poker.holdem.table import Phase, Table

# Whoever opens a table gets this entry.
OPENER = 1


@dataclass(frozen=True, kw_only=True)
class Roster:
    tables: tuple[Table, ...] = ()
    # The bench holds all who have no seat: they are waiting for the start or a seat, or are out.
    bench: tuple[Entrant, ...] = ()
    # An entry is never given out twice, so an old button that names one cannot mean someone else.
    last_entry: int = OPENER

    @cached_property
    def entrants(self) -> dict[int, Entrant]:
        """Returns everyone by their entry, in the order in which they joined."""
        everyone = sorted((*self.seated, *self.bench), key=lambda entrant: entrant.entry)
        return {entrant.entry: entrant for entrant in everyone}

    @property
    def seated(self) -> list[Entrant]:
        return [seat for table in self.tables for seat in table.seats]

    @property
    def waiting(self) -> list[Entrant]:
        """Returns those who are waiting for the start or for a seat."""
        return [entrant for entrant in self.bench if not entrant.out]

    @property
    def people_in(self) -> list[Entrant]:
        """Returns the people who are neither out nor leaving."""
        return [each for each in self.entrants.values() if each.is_person and each.is_in]

    @property
    def contestants(self) -> list[Entrant]:
        """Returns everyone who has ever been given chips."""
        return [entrant for entrant in self.entrants.values() if entrant.bought_in]

    @property
    def computers(self) -> int:
        return sum(not entrant.is_person for entrant in self.entrants.values())

    @property
    def idle_tables(self) -> list[Table]:
        """Returns the tables that are between hands."""
        return [table for table in self.tables if table.phase is Phase.IDLE]

    def entrant_of(self, player: Player) -> Entrant | None:
        return next((each for each in self.entrants.values() if each.player == player), None)

    def table(self, number: int) -> Table | None:
        return next((table for table in self.tables if table.number == number), None)

    def table_of(self, entrant: Entrant) -> Table | None:
        return self._tables_by_entry.get(entrant.entry)

    def with_table(self, changed: Table) -> Self:
        """Replaces the table that has the same number, or adds the table if it is new."""
        others = (table for table in self.tables if table.number != changed.number)
        tables = sorted((*others, changed), key=lambda table: table.number)
        return replace(self, tables=tuple(tables))

    def with_entrant(self, changed: Entrant) -> Self:
        """Updates an entrant in their seat, or puts them on the bench if they have no seat."""
        if table := self.table_of(changed):
            return self.with_table(table.with_seat(changed))
        return self.benched(changed)

    def new_entrant(
        self, player: Player | None, computer: int | None = None
    ) -> tuple[Self, Entrant]:
        """Returns the roster with its next entry used up, and a newcomer who is not yet in it."""
        entry = self.last_entry + 1
        return replace(self, last_entry=entry), Entrant(entry, player, computer)

    def without(self, entrant: Entrant) -> Self:
        if table := self.table_of(entrant):
            return self.with_table(replace(table, seating=table.seating.without(entrant.entry)))
        return replace(
            self, bench=tuple(each for each in self.bench if each.entry != entrant.entry)
        )

    def benched(self, entrant: Entrant) -> Self:
        """Moves an entrant to the bench."""
        rest = self.without(entrant)
        bench = sorted((*rest.bench, entrant), key=lambda each: each.entry)
        return replace(rest, bench=tuple(bench))

    def seated_at(self, table_number: int, entrant: Entrant, hands_to_wait: int = 0) -> Self:
        """Moves an entrant to a table, where they pay the big blind after that many hands."""
        rest = self.without(entrant)
        table = rest.table(table_number)
        assert table
        seating = table.seating.with_newcomer(entrant, hands_to_wait)
        return rest.with_table(replace(table, seating=seating))

    def next_exit(self) -> Exit:
        """Returns the exit that places its entrant above everyone who is already out."""
        return Exit(1 + max((each.out.order for each in self.bench if each.out), default=0))

    def next_leaver(self) -> int:
        """Returns the value of `Entrant.leaving` for the next player who leaves."""
        return 1 + max(entrant.leaving for entrant in self.entrants.values())

    @cached_property
    def _tables_by_entry(self) -> dict[int, Table]:
        return {seat.entry: table for table in self.tables for seat in table.seats}
