"""Gives Discord the commands' descriptions and choices in every language.

Discord shows each member their own, whatever language the server has chosen.
"""

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.text import translations

# Commands and options keep their names, so that the docs and the bot's own hints stay true.
_TRANSLATED = {Location.command_description, Location.parameter_description, Location.choice_name}


class CommandTranslator(app_commands.Translator):
    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location not in _TRANSLATED or locale.value not in translations.codes():
            return None
        return translations.command_words(locale.value).by_english.get(string.message)
