"""A game's own words."""

from discord import ButtonStyle

from bot.chat.reply import Reply
from bot.games.holdem.views import controls
from bot.games.holdem.views.forms.knockout import KnockoutView
from bot.poker.holdem.event.structures import hands_until_rise
from bot.poker.holdem.table import Table
from bot.text import story
from bot.text.english import count


class SitAndGoView(KnockoutView):
    NOUN = "game"

    def lobby(self) -> Reply:
        pace, clock, chips, *_ = self.event.terms
        starter = f"**{self._opener}** starts it, or any player after 3 minutes"
        embed = self._table_lobby(
            f"Poker night: {self.event.variant.in_words}",
            starter if self._opener else "Any player starts it",
            f"Everyone gets {chips:,} chips, and the last with any wins. A turn lasts {clock} "
            f"seconds, and the blinds rise every {pace.hands_a_level} hands.",
        )
        start = controls.START.button("Start", self.number, style=ButtonStyle.primary)
        return Reply(embed, controls=self._lobby_buttons(start))

    def footer_ending(self, table: Table) -> str:
        event = self.event
        blinds, left = event.stakes_at(event.level + 1), hands_until_rise(event)
        return (
            f", {story.stakes(blinds)} {'next hand' if left == 1 else 'in ' + count(left, 'hand')}"
        )
