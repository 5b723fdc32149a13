"""Where everyone in an event is: at one of its tables, or on its bench."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from bot.poker.hand import Player
from bot.poker.holdem.entrant import Entrant, Exit
from bot.poker.holdem.table import Phase, Table

OPENER = 1  # the entry of whoever opened a table


@dataclass(frozen=True, kw_only=True)
class Roster:
    tables: tuple[Table, ...] = ()
    bench: tuple[Entrant, ...] = ()  # before the start, waiting for a seat, or out
    last_entry: int = OPENER  # never goes back, so a question about one entry fits nobody else

    @cached_property
    def entrants(self) -> dict[int, Entrant]:
        """By entry, in the order of joining."""
        everyone = sorted((*self.seated, *self.bench), key=lambda entrant: entrant.entry)
        return {entrant.entry: entrant for entrant in everyone}

    @property
    def seated(self) -> list[Entrant]:
        return [seat for table in self.tables for seat in table.seats]

    @property
    def waiting(self) -> list[Entrant]:
        return [entrant for entrant in self.bench if not entrant.out]

    @property
    def people_in(self) -> list[Entrant]:
        return [each for each in self.entrants.values() if each.is_person and each.is_in]

    @property
    def contestants(self) -> list[Entrant]:
        """All who have had chips."""
        return [entrant for entrant in self.entrants.values() if entrant.bought_in]

    @property
    def computers(self) -> int:
        return sum(not entrant.is_person for entrant in self.entrants.values())

    @property
    def idle_tables(self) -> list[Table]:
        return [table for table in self.tables if table.phase is Phase.IDLE]

    def entrant_of(self, player: Player) -> Entrant | None:
        return next((each for each in self.entrants.values() if each.player == player), None)

    def table(self, number: int) -> Table | None:
        return next((table for table in self.tables if table.number == number), None)

    def table_of(self, entrant: Entrant) -> Table | None:
        return self._tables_by_entry.get(entrant.entry)

    def with_table(self, changed: Table) -> Self:
        others = (table for table in self.tables if table.number != changed.number)
        return replace(self, tables=tuple(sorted((*others, changed), key=lambda t: t.number)))

    def with_entrant(self, changed: Entrant) -> Self:
        """Where they are already, or else on the bench."""
        if table := self.table_of(changed):
            return self.with_table(table.with_seat(changed))
        return self.benched(changed)

    def numbered(self, player: Player | None, computer: int | None = None) -> tuple[Self, Entrant]:
        """With the next entry used up, and a newcomer who has it and is nowhere yet."""
        entry = self.last_entry + 1
        return replace(self, last_entry=entry), Entrant(entry, player, computer)

    def without(self, entrant: Entrant) -> Self:
        if table := self.table_of(entrant):
            return self.with_table(replace(table, seating=table.seating.without(entrant.entry)))
        return replace(self, bench=tuple(e for e in self.bench if e.entry != entrant.entry))

    def benched(self, entrant: Entrant) -> Self:
        rest = self.without(entrant)
        bench = sorted((*rest.bench, entrant), key=lambda each: each.entry)
        return replace(rest, bench=tuple(bench))

    def seated_at(self, table_number: int, entrant: Entrant, hands_to_wait: int = 0) -> Self:
        rest = self.without(entrant)
        table = rest.table(table_number)
        assert table
        seating = table.seating.with_newcomer(entrant, hands_to_wait)
        return rest.with_table(replace(table, seating=seating))

    def next_exit(self) -> Exit:
        return Exit(1 + max((each.out.order for each in self.bench if each.out), default=0))

    def next_leaver(self) -> int:
        return 1 + max(entrant.leaving for entrant in self.entrants.values())

    @cached_property
    def _tables_by_entry(self) -> dict[int, Table]:
        return {seat.entry: table for table in self.tables for seat in table.seats}
