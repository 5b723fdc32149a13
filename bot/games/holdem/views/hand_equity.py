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
from bot.text.english import count

_FOOTER = "Each hand's likely share of the main pot, if nobody else folded."


def button(number: int, hand: int, holes: Mapping[int, Cards], ticket: str = "") -> Button:
    """Returns the `Equity` button of a story, which is greyed if the reader may see no cards."""
    return controls.HAND_EQUITY.button("Equity", number, hand, ticket, disabled=not holes)


def page(
    form: FormView, hand: SeatView, holes: Mapping[int, Cards], streets: Sequence[StreetEquity]
) -> Reply:
    lines = []
    for street, shares, unseen in streets:
        lines.append(street_heading(hand, street))
        for player, share in shares.items():
            # A sampled share is too rough to have a decimal.
            figure = f"about {share:.0%}" if unseen else markup.chance(share)
            name = form.names[hand.entries[player]]
            lines.append(f"{markup.cards(holes[player])} {name}: **{figure}**")
        if unseen:
            lines.append(f"Against {count(unseen, 'unseen hand')}, taken as any cards.")
    embed = markup.embed(form.WORDS.equity_title(hand=hand.number, number=form.number), *lines)
    close = controls.CLOSE.button("Close", form.number)
    return Reply(embed.set_footer(text=_FOOTER), controls=[close], private=True)
