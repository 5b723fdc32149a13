"""Words a drop-in table, where people come and go, and are ranked by the chips they have won."""

from collections.abc import Collection
from dataclasses import replace

from discord import ButtonStyle

from bot.chat import markup
from bot.chat.live.scene import MENTIONS, Ping
from bot.chat.reply import Button, Reply
from bot.games.holdem.views import controls
from bot.games.holdem.views.forms.form_view import FormView, blinds_label
from bot.games.holdem.views.forms.words import TABLE_WORDS
from bot.poker.holdem.entrant import Entrant, News
from bot.poker.holdem.event.drop_in import MOST_HANDS, loses_seat_at, queue
from bot.poker.holdem.event.scoring import net_on_show
from bot.poker.holdem.event.stages import Ending
from bot.poker.holdem.table import Table
from bot.poker.language import Sentence, say, say_count
from bot.text import story
from bot.text.figures import ordinal, signed

_ENDINGS = {
    Ending.UNFINISHED: Sentence("Nobody played on for 30 minutes."),
    Ending.ABANDONED: Sentence("It was paused for 30 minutes."),
    Ending.NO_PEOPLE: Sentence("The last person has left."),
    Ending.BY_MANAGER: Sentence("A manager closed it."),
    Ending.RESTORED: Sentence("The bot was restored from a backup."),
}


class DropInView(FormView):
    WORDS = TABLE_WORDS
    LEAVE_QUESTION = Sentence(
        "Leave the table? You fold this hand, and can come back with your chips."
    )
    END_QUESTION = Sentence(
        "Close the table for everyone? A hand that is still being bet on is void."
    )
    IF_NOBODY_PLAYS_ON = Sentence("Otherwise the table closes {when}.")

    def lobby(self) -> Reply:
        terms = self.event.terms
        blinds = story.stakes(self.event.stakes)
        closes = markup.countdown(self.event.deadline)
        chips = say_count(
            "Come and go as you like. You sit down with {count:,} chip, and can top up to that.",
            "Come and go as you like. You sit down with {count:,} chips, and can top up to that.",
            terms.chips,
        )
        turns = say_count(
            "The blinds stay at {blinds}, and a turn lasts {count} second.",
            "The blinds stay at {blinds}, and a turn lasts {count} seconds.",
            terms.clock,
            blinds=blinds,
        )
        embed = self._table_lobby(
            say(
                "Drop-in {variant}",
                context="a table where people come and go",
                variant=self.event.variant.noun,
            ),
            say("It deals as soon as two are seated, or the table closes {when}.", when=closes),
            f"{chips} {turns}",
        )
        return Reply(embed, controls=self._lobby_buttons())

    def rows(self) -> list[str]:
        by_net = sorted(self.event.contestants, key=lambda entrant: -entrant.net)
        return [
            say(
                "**{net}** {name}, given {chips:,}",
                context="a player's gain or loss, and the chips that they were given",
                net=signed(each.net),
                name=self.names[each.entry],
                chips=each.bought_in,
            )
            for each in by_net
        ]

    def outcome(self) -> list[str]:
        assert self.event.ending
        if self.event.ending is Ending.LAST_HAND:
            ending = say_count(
                "It has dealt its {count:,} hand.", "It has dealt its {count:,} hands.", MOST_HANDS
            )
        else:
            ending = _ENDINGS[self.event.ending]()
        return [ending, say("Each player's net, their chips less all they were given:")]

    def blinds_footer(self, table: Table, blinds: str) -> str:
        parts = [blinds_label(blinds)]
        if waiting := len(self.event.waiting):
            parts.append(say_count("{count} waiting", "{count} waiting", waiting))
        return " · ".join(parts)

    def waiting_reply(self, entrant: Entrant) -> Reply:
        if self.event.is_before_start:
            text = say("You have a seat. Your cards come here as soon as someone joins you.")
        else:
            place = ordinal(queue(self.event).index(entrant) + 1)
            text = say(
                "The table is full. You are **{place}** in line, and get a ping for your seat.",
                place=place,
            )
        return Reply(text=text, controls=[self.more_button])

    def out_text(self, entrant: Entrant) -> str:
        if entrant.barred:
            return self.WORDS.you_were_removed()
        if entrant.leaving:
            return say("You leave the table when this hand ends.")
        net = say("Your net is **{net}**.", net=signed(entrant.net))
        return f"{self.WORDS.you_left()} {net}"

    def verdict(self, entrant: Entrant) -> str:
        return say_count(
            "The table has closed. Your net is **{net}**, and you were given {count:,} chip.",
            "The table has closed. Your net is **{net}**, and you were given {count:,} chips.",
            entrant.bought_in,
            net=signed(entrant.net),
        )

    def verdict_so_far(self, entrant: Entrant) -> str:
        return say(
            "The table is still open. Your net so far is **{net}**.", net=signed(entrant.net)
        )

    def standing(self, seat: Entrant, stack: int) -> list[str]:
        state = self.event.drop_in
        deadline = loses_seat_at(self.event, seat)
        net = signed(net_on_show(self.event, seat))
        parts = [say("Net **{net}**", context="chips won or lost in all", net=net)]
        if seat.entry in state.wants_top_up:
            parts.append(say("You top up after this hand"))
        elif seat.entry in state.waiting_since:
            when = markup.countdown(deadline)
            parts.append(say("**Top up**, or you lose your seat {when}", when=when))
        if seat.entry in state.sat_out_at:
            when = markup.countdown(deadline)
            parts.append(say("**Sit in**, or you lose your seat {when}", when=when))
        elif seat.sits_out:
            parts.append(say("You sit in after this hand"))
        return [" · ".join(parts)]

    def player_menu_buttons(self, entrant: Entrant) -> list[Button]:
        if self.event.table_of(entrant) and entrant.entry not in self._sitting_out:
            return [
                controls.SIT_OUT.button(
                    say("Sit out", context="button that skips hands but keeps the seat"),
                    self.number,
                    True,
                )
            ]
        return []

    def seat_buttons(self, seat: Entrant, stack: int) -> list[Button]:
        if seat.entry in self._sitting_out and stack:
            sit_in = controls.SIT_OUT.button(
                say("Sit in", context="button that ends sitting out"), self.number, False
            )
            return [replace(sit_in, style=ButtonStyle.success)]
        has_asked = seat.entry in self.event.drop_in.wants_top_up
        may_top_up = stack < self.event.terms.chips and not has_asked
        style = ButtonStyle.secondary if stack else ButtonStyle.success
        return [
            controls.TOP_UP.button(
                say("Top up", context="button that refills a stack of chips"),
                self.number,
                style=style,
                disabled=not may_top_up,
            )
        ]

    def pings(self, entrant: Entrant) -> list[Ping]:
        if entrant.news is not News.SEATED:
            return []
        text = say("{mentions}, you have a seat at the table.", mentions=MENTIONS)
        return [Ping(f"seat {entrant.entry}", text, self.my_seat_button)]

    def public_buttons(self) -> list[Button]:
        return [*super().public_buttons(), self.join_button()]

    @property
    def _sitting_out(self) -> Collection[int]:
        return self.event.drop_in.sat_out_at
