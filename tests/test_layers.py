import ast
import sys
from pathlib import Path

import pytest

import bot

SOURCE = Path(bot.__file__).parent
MAY_IMPORT = {
    "poker": set(),
    "store": {"bot.poker", "bot.batch", "aiosqlite"},
    "pictures": {"bot.poker", "PIL"},
    "terminal": {"bot.poker", "bot.store", "bot.config", "bot.logs", "tqdm"},
    "chat": {"bot.poker", "bot.store", "bot.config", "bot.logs"}
    | {"bot.batch", "bot.app", "bot.pictures", "discord", "aiohttp", "simcord"},
}


def imports(layer):
    for file in (SOURCE / layer).rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                for alias in node.names:
                    parts = (prefix + alias.name).split(".")
                    yield ".".join(parts[: 2 if parts[0] == "bot" else 1])


@pytest.mark.parametrize("layer", MAY_IMPORT)
def test_a_layer_imports_only_those_below_it(layer):
    outside = set(imports(layer)) - sys.stdlib_module_names - {f"bot.{layer}"}
    assert outside <= MAY_IMPORT[layer]


def test_the_rules_have_no_io_clock_or_entropy():
    assert not set(imports("poker")) & {"os", "pathlib", "random", "secrets", "sqlite3", "time"}
    called = {
        node.attr
        for file in (SOURCE / "poker").rglob("*.py")
        for node in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(node, ast.Attribute)
    }
    assert not called & {"now", "utcnow", "today"}
