"""Another program may import the engine, so every line of engine.txt must go on working."""

import inspect
import pkgutil
import re
from pathlib import Path

OFFERED = Path(__file__).with_name("engine.txt").read_text().splitlines()


def test_the_engine_keeps_its_names_and_arguments():
    for line in OFFERED:
        name, *released = re.findall(r"[\w.]+", line)
        offered = pkgutil.resolve_name(f"bot.poker.{name}")
        if "(" in line:
            arguments = [
                a for a in inspect.signature(offered).parameters.values() if a.name != "self"
            ]
            assert [argument.name for argument in arguments[: len(released)]] == released, line
            assert all(new.default is not new.empty for new in arguments[len(released) :]), line
