"""Words a game, which is played at one table until one player has all the chips."""

from discord import ButtonStyle

from bot.chat import markup
from bot.chat.reply import Reply
from bot.games.holdem.views import controls
from bot.games.holdem.views.forms.knockout import KnockoutView
from bot.games.holdem.views.forms.words import GAME_WORDS
from bot.poker.holdem.event.roster import OPENER
from bot.poker.holdem.event.structures import hands_until_rise
from bot.poker.holdem.table import Table
from bot.text import story
from bot.text.english import count


class SitAndGoView(KnockoutView):
    WORDS = GAME_WORDS

    def lobby(self) -> Reply:
        terms = self.event.terms
        embed = self._table_lobby(
            f"Poker night: {self.event.variant.in_words}",
            self._how_it_starts(),
            f"Everyone gets {terms.chips:,} chips, and the last with any wins. "
            f"A turn lasts {terms.clock} seconds, and the blinds rise every "
            f"{terms.pace.hands_a_level} hands.",
        )
        start = controls.START.button("Start", self.number, style=ButtonStyle.primary)
        return Reply(embed, controls=self._lobby_buttons(start))

    def blinds_footer(self, table: Table, blinds: str) -> str:
        next_blinds = story.stakes(self.event.stakes_at(self.event.level + 1))
        hands = hands_until_rise(self.event)
        if hands == 1:
            return f"Blinds {blinds}, {next_blinds} next hand"
        return f"Blinds {blinds}, {next_blinds} in {count(hands, 'hand')}"

    def _how_it_starts(self) -> str:
        closes = markup.countdown(self.event.deadline)
        opener = self.event.entrants.get(OPENER)
        if opener and opener.is_in:
            return (
                f"**{self.names[OPENER]}** starts it, or any player after 3 minutes, "
                f"or the table closes {closes}."
            )
        return f"Any player starts it, or the table closes {closes}."
