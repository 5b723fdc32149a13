"""Discord is given the commands' descriptions and choices in each language, but not their names."""

from bot.text import translations
from scripts.catalogues import command_texts
from tests.support.host.simulated import SimulatedHost
from tests.support.languages.catalogues import catalogues_in, write_catalogue
from tests.support.standin.shapes import walk

_LONGEST_TEXT = 100
_LONGEST_COMMAND = 8000


async def registered_commands():
    async with SimulatedHost() as host:
        await host.run()
        return host.commands


async def test_descriptions_and_choices_are_localized_and_names_are_not(path, tmp_path):
    english = {text.english for text in command_texts()} | {"poker", "card"}
    context = translations.COMMAND_CONTEXT
    write_catalogue(tmp_path, "de", [(text, context, text.upper()) for text in english])
    with catalogues_in(tmp_path):
        commands = await registered_commands()
    for part in walk(commands):
        if "description" in part:
            assert part["description_localizations"] == {"de": part["description"].upper()}
            assert not part.get("name_localizations")
        elif part.get("name") in ("English", "Language-de"):
            assert not part.get("name_localizations")
        elif "name" in part:
            assert part.get("name_localizations") == {"de": part["name"].upper()}, part


async def test_the_commands_fit_discords_limits_in_every_language(path):
    for command in await registered_commands():
        total = 0
        for part in walk(command):
            for field in ("name", "description", "value"):
                versions = [str(part.get(field, ""))]
                versions += (part.get(f"{field}_localizations") or {}).values()
                longest = max(versions, key=len)
                assert len(longest) <= _LONGEST_TEXT, longest
                total += len(longest)
        assert total <= _LONGEST_COMMAND, command["name"]
