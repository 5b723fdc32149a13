"""Shows the equity on each street of a finished hand."""

from collections.abc import Mapping, Sequence

from bot.chat import markup
from bot.chat.reply import Button, Reply
from bot.games.holdem.views import controls
from bot.games.holdem.views.forms.form_view import FormView
from bot.games.holdem.views.hand_story import street_heading
from bot.poker.cards import Cards
from bot.poker.holdem.analysis.street_equity import StreetEquity
from bot.poker.holdem.seat_view import SeatView
from bot.poker.language import Sentence, say, say_count

_FOOTER = Sentence("Each hand's likely share of the main pot, if nobody else folded.")


def button(number: int, hand: int, holes: Mapping[int, Cards], ticket: str = "") -> Button:
    """Returns the `Equity` button of a story, which is greyed if the reader may see no cards."""
    label = say("Equity", context="a hand's share of the pot")
    return controls.HAND_EQUITY.button(label, number, hand, ticket, disabled=not holes)


def page(
    form: FormView, hand: SeatView, holes: Mapping[int, Cards], streets: Sequence[StreetEquity]
) -> Reply:
    lines = []
    for street, shares, unseen in streets:
        lines.append(street_heading(hand, street))
        for player, share in shares.items():
            # A sampled share is too rough to have a decimal.
            figure = say("about {share:.0%}", share=share) if unseen else markup.chance(share)
            name = form.names[hand.entries[player]]
            lines.append(f"{markup.cards(holes[player])} {name}: **{figure}**")
        if unseen:
            note = say_count(
                "Against {count:,} unseen hand, taken as any cards.",
                "Against {count:,} unseen hands, taken as any cards.",
                unseen,
            )
            lines.append(note)
    embed = markup.embed(form.WORDS.equity_title(hand=hand.number, number=form.number), *lines)
    close = controls.CLOSE.button(
        say("Close", context="button that dismisses a message"), form.number
    )
    return Reply(embed.set_footer(text=_FOOTER()), controls=[close], private=True)
