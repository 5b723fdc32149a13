"""Imports point down the layers, and each layer keeps to its own tables and tools."""

import ast
import re
import sys
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import bot
from bot.games.catalog import GAMES
from tests.support.records import query

SOURCE = Path(bot.__file__).parent
MODULES = {
    ".".join(("bot", *file.relative_to(SOURCE).with_suffix("").parts)): file.read_text("utf-8")
    for file in SOURCE.rglob("*.py")
}
BASE = {"bot.poker", "bot.text", "bot.worker", "bot.fair_queue", "bot.clock", "bot.alarm"}
CHAT = BASE | {"bot.store", "bot.pictures", "bot.config", "discord"}
MAY_IMPORT = {
    "poker": set(),
    "text": {"bot.poker", "babel"},
    "store": BASE | {"aiosqlite"},
    "pictures": BASE | {"PIL", "isal"},
    "chat": CHAT | {"aiohttp"},
    "games": CHAT | {"bot.chat"},
    "leagues": CHAT | {"bot.chat", "bot.games", "dateutil"},
    "commands": CHAT | {"bot.chat", "bot.games", "bot.leagues"},
    "terminal": BASE
    | {"bot.store", "bot.games", "bot.leagues", "bot.config", "bot.logs", "tqdm", "xlsxwriter"},
}


@cache
def nodes_of(module):
    wanted = ast.Import, ast.ImportFrom, ast.Attribute
    return [node for node in ast.walk(ast.parse(MODULES[module])) if isinstance(node, wanted)]


def imported_by(module):
    """Yields the modules that a module imports, including those imported only for types."""
    for node in nodes_of(module):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in MODULES else node.module for name in names)


def modules_of(package):
    return [module for module in MODULES if module.startswith(f"bot.{package}.")]


def imports(layer):
    names = (name.split(".") for module in modules_of(layer) for name in imported_by(module))
    return {".".join(parts[: 2 if parts[0] == "bot" else 1]) for parts in names}


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_a_layer_imports_only_those_below_it(layer):
    assert imports(layer) - sys.stdlib_module_names - {f"bot.{layer}"} <= MAY_IMPORT[layer]


def test_no_imports_go_in_a_circle():
    order = TopologicalSorter({module: set(imported_by(module)) for module in MODULES})
    assert set(order.static_order()) >= MODULES.keys()


@pytest.mark.parametrize("game", [str(game.key) for game in GAMES])
def test_a_game_is_known_only_to_its_folder_and_the_list(game):
    users = {m for m in MODULES if any(f"bot.games.{game}." in name for name in imported_by(m))}
    assert {m for m in users if m.startswith(("bot.games.", "bot.commands."))} - set(
        modules_of(f"games.{game}")
    ) == {"bot.games.catalog"}
    for module in modules_of("chat") + modules_of("store"):
        assert not re.search(
            rf"[\"'./_]{game}|\b{game}_|{game.upper()}|[Dd]uel", MODULES[module]
        ), module


def test_no_sql_above_the_games_names_a_games_table(path):
    shared = {"jobs", "players", "state"}
    tables = {name for (name,) in query(path, "SELECT name FROM sqlite_master")} - shared
    for module in modules_of("terminal") + modules_of("app") + modules_of("commands"):
        source = MODULES[module]
        named = re.findall(r"(?:FROM|JOIN|UPDATE|INTO) (\w+)", source)
        named += re.findall(r"""["'](\w+_\w+)["']""", source)
        assert not tables.intersection(named), module


def test_holdem_imports_nothing_of_the_leagues():
    for module in modules_of("games") + modules_of("poker.holdem"):
        for name in imported_by(module):
            assert not name.startswith(("bot.leagues", "bot.poker.league")), module


def test_only_the_leagues_sql_names_their_tables(path):
    tables = query(path, "SELECT name FROM sqlite_master WHERE type = 'table'")
    prefixes = ("league", "night", "season", "shelved", "announcement")
    league_tables = "|".join(name for (name,) in tables if name.startswith(prefixes))
    in_a_statement = rf"(FROM|JOIN|UPDATE|INTO)\s+({league_tables})\b"
    as_an_argument = rf'sql\.\w+\(\s*"({league_tables})"'
    naming = {
        module
        for module, source in MODULES.items()
        if re.search(in_a_statement, source) or re.search(as_an_argument, source)
    }
    assert naming
    assert naming <= set(modules_of("leagues.store"))


def test_the_rules_have_no_io_clock_or_entropy():
    assert not imports("poker") & {"os", "pathlib", "random", "secrets", "sqlite3", "time"}
    called = {
        node.attr
        for module in modules_of("poker")
        for node in nodes_of(module)
        if isinstance(node, ast.Attribute)
    }
    assert not called & {"now", "utcnow", "today"}


def test_time_and_waits_come_from_the_clock_alone():
    reads = r"time\.(time|monotonic)\(|utcnow|tasks\.loop|call_later|asyncio\.(timeout|sleep\([^0])"
    readers = {module for module, source in MODULES.items() if re.search(reads, source)}
    assert readers == {"bot.clock", "bot.app.demo_clock", "bot.app.demo_page"}
