"""Guards what the bot uses of its libraries beyond their documentation."""

import ast
import inspect
import re
import subprocess
import sys
from functools import cache

import discord
import pytest
from discord.gateway import DiscordWebSocket, KeepAliveHandler
from simcord.preview import Preview, _markdown
from simcord.preview._server import PreviewServer

from tests.test_layers import MODULES

# Each module may use these attributes of these classes. No other private attribute is allowed.
UNDOCUMENTED = {
    "bot.app.undocumented": [
        (discord.AutoShardedClient, "_get_websocket"),
        (discord.AutoShardedClient, "dispatch"),
        (DiscordWebSocket, "_keep_alive"),
        (DiscordWebSocket, "log_receive"),
        (DiscordWebSocket, "send_heartbeat"),
        (KeepAliveHandler, "beat"),
        (discord.VoiceClient, "warn_nacl"),
        (discord.VoiceClient, "warn_dave"),
    ],
    "bot.app.demo_page": [
        (Preview, "_action"),
        (Preview, "_authorize_attachment_source"),
        (Preview, "_get_page"),
        (Preview, "_pages"),
        (Preview, "_reconcile_assets"),
        (Preview, "_server"),
        (PreviewServer, "_static"),
        (_markdown, "_FIELD_POLICIES"),
    ],
}
# These begin with an underscore, but Python documents them.
DOCUMENTED = {"_asdict", "_fields", "_make", "_replace", "_exit"}


def is_private(name):
    return name.startswith("_") and not name.endswith("__") and name not in DOCUMENTED


def foreign_private_names(source):
    """Returns the private attributes that a module uses but does not define itself."""
    nodes = list(ast.walk(ast.parse(source)))
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    class_members = {name for node in classes for name in names_defined_in(node)}
    # A variable that is named after one of the module's classes is taken to be an instance of it.
    own_objects = {"self", "cls", *(node.name.lower() for node in classes)}
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
    on_own_objects = [node for node in attributes if ast.unparse(node.value) in own_objects]
    fields = {node.attr for node in on_own_objects if isinstance(node.ctx, ast.Store)}
    inherited = {name for node in classes for name in names_inherited_by(node)}

    used = {node.attr for node in on_own_objects} - fields - inherited
    used |= {node.attr for node in attributes if ast.unparse(node.value) not in own_objects}
    used -= class_members
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and not node.module.startswith("bot"):
            used.update(alias.name for alias in node.names)
        if isinstance(node, ast.Call) and re.fullmatch("(get|set|has)attr", ast.unparse(node.func)):
            used.add(ast.unparse(node.args[1]).strip("'"))
    return set(filter(is_private, used))


@cache
def classes_of_the_bot():
    nodes = (node for source in MODULES.values() for node in ast.parse(source).body)
    return {node.name: node for node in nodes if isinstance(node, ast.ClassDef)}


def names_inherited_by(class_node):
    """Yields the members that a class has from the bot's own classes, and not from a library's."""
    for base in class_node.bases:
        if parent := classes_of_the_bot().get(ast.unparse(base)):
            yield from names_defined_in(parent)
            yield from re.findall(r"self\.(\w+)(?:: .+)? = ", ast.unparse(parent))
            yield from names_inherited_by(parent)


def names_defined_in(class_node):
    names = set()
    for statement in class_node.body:
        if isinstance(statement, ast.FunctionDef | ast.AsyncFunctionDef):
            names.add(statement.name)
        elif isinstance(statement, ast.AnnAssign):
            names.add(ast.unparse(statement.target))
        elif isinstance(statement, ast.Assign):
            names.update(map(ast.unparse, statement.targets))
    return names


@pytest.mark.parametrize(("owner", "name"), [p for pairs in UNDOCUMENTED.values() for p in pairs])
def test_the_library_still_has_each_undocumented_attribute(owner, name):
    if not hasattr(owner, name):
        assert re.search(rf"self\.{name}(: .+)? = ", inspect.getsource(owner.__init__))


def test_discord_py_still_calls_log_receive_for_each_frame():
    assert "self.log_receive(" in inspect.getsource(DiscordWebSocket.received_message)


def test_the_private_attributes_that_the_bot_uses_are_exactly_those_listed():
    for module, source in MODULES.items():
        listed = {name for _, name in UNDOCUMENTED.get(module, []) if is_private(name)}
        assert foreign_private_names(source) == listed, module


@pytest.mark.parametrize(
    "line",
    [
        "self._secret()",
        "anything._secret = 1",
        "self._secret = interaction._secret",
        "getattr(client, '_secret')",
        "from discord.utils import _secret",
    ],
)
def test_each_way_of_reaching_a_private_attribute_is_noticed(line):
    assert foreign_private_names(line) == {"_secret"}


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


def test_the_client_overwrites_no_private_attribute_of_its_base_class():
    base = discord.AutoShardedClient(intents=discord.Intents(guilds=True))
    for module in ("bot.app.client", "bot.app.undocumented"):
        names = re.findall(r"(?:def |self\.)(_\w+)", MODULES[module])
        clashes = {name for name in names if is_private(name) and hasattr(base, name)}
        assert clashes <= {name for _, name in UNDOCUMENTED.get(module, [])}


def test_the_bot_sets_no_attribute_of_an_interaction():
    for module, source in MODULES.items():
        for node in ast.walk(ast.parse(source)):
            if isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load):
                owner = ast.unparse(node.value).split(".")[-1].lstrip("_")
                assert owner != "interaction", f"{module}: {ast.unparse(node)}"
