import ast
import subprocess
import sys

from tests.test_layers import MODULES


def test_discord_py_warns_of_voice_until_it_is_silenced():
    def warnings(first):
        start = "import discord; discord.Client(intents=discord.Intents(guilds=True))"
        run = [sys.executable, "-c", f"import logging; logging.basicConfig(); {first}; {start}"]
        return subprocess.run(run, capture_output=True, text=True, check=True).stderr

    assert "voice" in warnings("pass")
    assert not warnings("import bot.app.undocumented as u; u.silence_voice_warnings()")


async def test_discord_py_dispatches_an_interaction_before_its_command_starts(ann, monkeypatch):
    noted = []
    monkeypatch.setattr(
        "bot.app.undocumented.note_arrival",
        lambda interaction, _: noted.append(interaction.extras.setdefault("arrived_at", 1e12)),
    )
    assert "Exact odds" in (await ann.slash("odds")).text and noted == [1e12]


def test_only_the_demo_reaches_into_another_objects_private_parts():
    for module, source in MODULES.items():
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Attribute) and not module.startswith("bot.app.demo"):
                owner = ast.unparse(node.value).split(".")[-1].lstrip("_")
                if owner in ("interaction", "connection", "client", "message", "discord"):
                    assert not node.attr.startswith("_"), f"{module}: {ast.unparse(node)}"
                    assert owner != "interaction" or isinstance(node.ctx, ast.Load), module
