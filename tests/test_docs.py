import re
import shlex
from pathlib import Path

import pytest

from bot.cli import main

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]
EXAMPLES = [
    pytest.param(command, output, id=f"{page.stem}: {command[:20]}")
    for page in PAGES
    for command, output in re.findall(r"(?m)^\$ pokerbot (.*)\n([^$`]*)", page.read_text("utf-8"))
]


@pytest.mark.parametrize(("command", "output"), EXAMPLES)
def test_an_example_is_real_output(command, output, capsys):
    main(shlex.split(command))
    printed = capsys.readouterr().out
    assert printed == output or (output.endswith("…\n") and printed.startswith(output[:-2]))


def test_every_link_between_pages_leads_somewhere():
    for page in PAGES:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
