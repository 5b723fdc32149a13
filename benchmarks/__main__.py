import argparse
import compileall
import os
import platform
import sqlite3

from benchmarks import (
    boards,
    computers,
    engine,
    events,
    handshakes,
    leagues,
    neighbours,
    nights,
    omaha,
    ranges,
    season,
    seats,
    shoves,
    soak,
    sweeps,
    tables,
    wire,
)

GROUPS = {
    "engine": engine.measure,
    "wire": wire.measure,
    "handshakes": handshakes.measure,
    "boards": boards.measure,
    "tables": tables.measure,
    "most-tables": tables.measure_most,
    "seats": seats.measure,
    "events": events.measure,
    "ranges": ranges.measure,
    "computers": computers.measure,
    "omaha": omaha.measure,
    "shoves": shoves.measure,
    "sweeps": sweeps.measure,
    "neighbours": neighbours.measure,
    "leagues": leagues.measure,
    "length": nights.measure_length,
    "stalling": nights.measure_stalling,
    "season": season.measure,
    "night": season.measure_night,
    "planted": season.measure_planted,
    "soak": soak.measure,
}

parser = argparse.ArgumentParser(prog="python -m benchmarks")
parser.add_argument("--only", choices=GROUPS, help="one group, and not all")
only = parser.parse_args().only
compileall.compile_dir("bot", quiet=1)  # as an install does, or each start would measure that too

print(
    f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}, "
    f"SQLite {sqlite3.sqlite_version}. Discord is simulated.\n"
)
print("| What | Measured | Baseline | Target | Met |\n| --- | --- | --- | --- | --- |")
for name in [only] if only else GROUPS:
    for *cells, met in GROUPS[name]():
        print("|", " | ".join(cells), "| yes |" if met else "| **no** |", flush=True)
