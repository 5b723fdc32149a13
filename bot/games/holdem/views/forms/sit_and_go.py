"""Words a game, which is played at one table until one player has all the chips."""

from bot.chat import markup
from bot.chat.reply import Reply
from bot.games.holdem.views.forms.knockout import KnockoutView, starting_chips
from bot.games.holdem.views.forms.words import GAME_WORDS
from bot.poker.holdem.event.roster import OPENER
from bot.poker.holdem.event.structures import hands_until_rise
from bot.poker.holdem.table import Table
from bot.poker.language import say, say_count
from bot.text import story


class SitAndGoView(KnockoutView):
    WORDS = GAME_WORDS

    def lobby(self) -> Reply:
        terms = self.event.terms
        turns = say_count(
            "A turn lasts {count} second, and the blinds rise every {hands} hands.",
            "A turn lasts {count} seconds, and the blinds rise every {hands} hands.",
            terms.clock,
            hands=terms.pace.hands_a_level,
        )
        embed = self._table_lobby(
            say("Poker night: {variant}", variant=self.event.variant.in_words),
            self._how_it_starts(),
            f"{starting_chips(terms.chips)} {turns}",
        )
        return Reply(embed, controls=self._lobby_buttons(self.start_button))

    def blinds_footer(self, table: Table, blinds: str) -> str:
        next_blinds = story.stakes(self.event.stakes_at(self.event.level + 1))
        hands = hands_until_rise(self.event)
        if hands == 1:
            return say(
                "Blinds {blinds}, {next_blinds} next hand", blinds=blinds, next_blinds=next_blinds
            )
        return say_count(
            "Blinds {blinds}, {next_blinds} in {count:,} hand",
            "Blinds {blinds}, {next_blinds} in {count:,} hands",
            hands,
            blinds=blinds,
            next_blinds=next_blinds,
        )

    def _how_it_starts(self) -> str:
        closes = markup.countdown(self.event.deadline)
        opener = self.event.entrants.get(OPENER)
        if opener and opener.is_in:
            return say(
                "**{name}** starts it, or any player after 3 minutes, or the table closes {when}.",
                name=self.names[OPENER],
                when=closes,
            )
        return say("Any player starts it, or the table closes {when}.", when=closes)
