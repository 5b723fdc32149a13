"""Shows the part of a review that lists every hand of the reader's, a page at a time."""

from collections.abc import Sequence
from enum import StrEnum
from math import ceil
from typing import NamedTuple

from bot.chat import markup
from bot.chat.interactions.controls import pager
from bot.chat.reply import Button, Menu, Reply
from bot.games.holdem.store.hands import Gain
from bot.games.holdem.views import controls
from bot.games.holdem.views.forms.form_view import FormView
from bot.poker.cards import Cards
from bot.poker.language import Sentence, say, say_count
from bot.text.figures import signed

# Ten lines, two menus and a row of buttons fill a phone's screen.
_PAGE_SIZE = 10


class Order(StrEnum):
    LATEST = "latest"
    EARLIEST = "earliest"
    WON = "won"
    LOST = "lost"


_ORDER_NAMES = {
    Order.LATEST: Sentence("Latest first", context="an order of hands"),
    Order.EARLIEST: Sentence("Earliest first", context="an order of hands"),
    Order.WON: Sentence("Most chips won first", context="an order of hands"),
    Order.LOST: Sentence("Most chips lost first", context="an order of hands"),
}


class HandPage(NamedTuple):
    order: Order
    number: int
    gains: list[Gain]
    hands_in_all: int

    @property
    def pages(self) -> int:
        return ceil(self.hands_in_all / _PAGE_SIZE)


def page_of(gains: Sequence[Gain], order: Order, number: int) -> HandPage:
    """Returns a page of the gains, which must be in the order of play, or else the nearest page."""
    in_order = list(gains) if order is Order.EARLIEST else list(reversed(gains))
    if order in (Order.WON, Order.LOST):
        in_order.sort(key=lambda gain: gain.chips, reverse=order is Order.WON)
    number = max(1, min(number, ceil(len(gains) / _PAGE_SIZE)))
    start = (number - 1) * _PAGE_SIZE
    return HandPage(order, number, in_order[start : start + _PAGE_SIZE], len(gains))


def reply(form: FormView, page: HandPage, holes: dict[int, Cards]) -> Reply:
    """Returns the page. `holes` has the reader's own cards, by the number of the hand."""
    lines = [
        say(
            "Hand {hand}: {cards} **{gain}**",
            hand=hand,
            cards=markup.cards(holes[hand]),
            gain=signed(chips),
        )
        for hand, chips in page.gains
    ]
    embed = markup.embed(form.WORDS.hand_list_title(number=form.number), *lines)
    position = say("Page {page} of {pages}", page=page.number, pages=page.pages)
    in_all = say_count("{count:,} hand", "{count:,} hands", page.hands_in_all)
    embed.set_footer(text=f"{position} · {in_all}")
    return Reply(embed, controls=_controls(form, page), private=True)


def _controls(form: FormView, page: HandPage) -> list[Button | Menu]:
    number = form.number
    orders = {order.value: name() for order, name in _ORDER_NAMES.items()}
    hands = {
        str(hand): say("Hand {hand}: you {gain}", hand=hand, gain=signed(chips))
        for hand, chips in page.gains
    }
    page_buttons = pager(
        lambda label, to_page: controls.HAND_LIST.button(label, number, page.order, to_page),
        page.number,
        more=page.number < page.pages,
    )
    return [
        controls.SORT_HANDS.menu(
            say("Order", context="menu that sorts a list"),
            number,
            choices=orders,
            chosen=page.order,
        ),
        controls.LISTED_HAND.menu(
            say("Read a hand"), number, page.order, page.number, choices=hands
        ),
        controls.REVIEW.button(say("Back", context="button that goes to the page before"), number),
        *page_buttons,
    ]
