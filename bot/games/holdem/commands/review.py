"""The Review of a finished event, and its hands move by move."""

from dataclasses import replace
from typing import NamedTuple

from bot.chat import markup
from bot.chat.context import Context
from bot.chat.reply import Menu, Reply
from bot.games.holdem.store import consent, hands, results, snapshots
from bot.games.holdem.store.hands import PastHands
from bot.games.holdem.views import controls
from bot.games.holdem.views.forms.catalog import view_of
from bot.games.holdem.views.forms.form_view import FormView
from bot.games.holdem.views.hand_story import told
from bot.games.holdem.views.names import drawn_names
from bot.pictures.canvas import Drawn
from bot.pictures.stacks import Line, stack_chart
from bot.poker.holdem.analysis import review
from bot.poker.holdem.analysis.review import AllIn, Entering
from bot.poker.holdem.entrant import Entrant
from bot.poker.holdem.event import closed_cards
from bot.poker.holdem.event.state import State
from bot.poker.holdem.hand import Hand
from bot.poker.holdem.seat_view import seat_view
from bot.poker.holdem.seating import SEATS
from bot.poker.refusal import Refusal
from bot.text.english import count, signed

_POTS = 5
_ALL_INS = 8  # each takes up to a quarter of a second


class _Facts(NamedTuple):
    entering: Entering
    biggest_all_ins: list[Hand]
    all_ins: int
    biggest_pots: list[Hand]
    chart: Drawn | None


@controls.REVIEW.handler
async def summary(ctx: Context, number: int) -> Reply:
    form, own, past = await _played(ctx, number)
    (dealt, entered, raised), early, all_in_count, biggest, chart = await ctx.run_apart(
        _facts, form.event, own, past
    )
    # One at a time, so that other servers get their turns in between.
    all_ins = [await ctx.run_apart(review.all_in, hand, own.entry) for hand in early]
    embed = markup.embed(
        f"Your {form.NOUN} {number}",
        form.verdict(own),
        f"You were dealt {count(dealt, 'hand')}. You chose to put chips in before the flop in "
        f"**{entered}**{_percent(entered, dealt)}, and raised in **{raised}**"
        f"{_percent(raised, dealt)}. Most good players put chips in about a quarter of the time "
        "at a full table, and more at a small one.",
    )
    embed.add_field(name="Luck in all-ins", value=_luck(all_ins, all_in_count), inline=False)
    if pots := _pots(biggest, own):
        embed.add_field(name="Your biggest pots", value="\n".join(pots.values()), inline=False)
    reply = Reply(embed, picture=chart, controls=_menu(number, pots))
    return replace(reply, private=True, in_place=ctx.pressed_privately)


@controls.OPEN_POT.handler
async def open_pot(ctx: Context, number: int) -> Reply:
    form, own, past = await _played(ctx, number)
    biggest = await ctx.run_apart(_biggest_pots, past, own)
    hand = next(hand for hand in biggest if hand.number == int(ctx.entered))
    seen = seat_view(hand, own.entry)
    is_open = closed_cards.are_open(form.event, await ctx.read(consent.read, number))
    lines = told(seen, dict(enumerate(hand.cards.holes)) if is_open else seen.known, form.called)
    embed = markup.embed(f"Hand {hand.number} of {form.NOUN} {number}", *lines)
    back = controls.REVIEW.button("Back", number)
    menu = _menu(number, _pots(biggest, own), ctx.entered)
    return Reply(embed, controls=[*menu, back], in_place=True)


async def _played(ctx: Context, number: int) -> tuple[FormView, Entrant, PastHands]:
    """The hands of a single table, or else the player's own."""
    event = await ctx.read(results.finished, ctx.server_id, number)
    own = event.entrant_of(ctx.player) if event else None
    found = await ctx.read(snapshots.read, number)
    if not (event and own and own.bought_in and found):
        raise Refusal("A review is for the players of that game. Type `/holdem` to play one.")
    dealt_to = own.entry if len(event.contestants) > SEATS else None
    return view_of(found), own, await ctx.read(hands.every, event, dealt_to)


def _facts(event: State, own: Entrant, past: PastHands) -> _Facts:
    played = [each.hand for each in past]
    early = review.all_ins(played, own.entry)
    return _Facts(
        review.entering(played, own.entry),
        early[:_ALL_INS],
        len(early),
        review.biggest_pots(played, own.entry, _POTS),
        _chart(event, own, played) if played else None,
    )


def _biggest_pots(past: PastHands, own: Entrant) -> list[Hand]:
    return review.biggest_pots([each.hand for each in past], own.entry, _POTS)


def _percent(part: int, whole: int) -> str:
    return f" ({part / whole:.0%})" if whole else ""


def _luck(all_ins: list[AllIn], out_of: int) -> str:
    if not all_ins:
        return "You were in none with cards still to come."
    won, worth = sum(each.won for each in all_ins), round(sum(each.worth for each in all_ins))
    which = count(out_of, "all-in")
    if out_of > len(all_ins):
        which = f"the {len(all_ins)} biggest of {which}"
    return (
        f"**{signed(won - worth)} chips.** In {which} with cards to come, you won {won:,}. "
        f"Over all the cards that could have come, you would have won {worth:,} on average."
    )


def _pots(biggest: list[Hand], own: Entrant) -> dict[str, str]:
    return {
        str(hand.number): f"Hand {hand.number}: pot {hand.betting.pot:,}, "
        f"you {signed(review.gain(hand, own.entry))}"
        for hand in biggest
    }


def _menu(number: int, pots: dict[str, str], chosen: str | None = None) -> list[Menu]:
    menu = controls.OPEN_POT.menu("Read a hand", number, choices=pots, chosen=chosen)
    return [menu] if pots else []


def _chart(event: State, own: Entrant, played: list[Hand]) -> Drawn:
    """The reader, and those whom they met most."""
    stacks = review.stack_lines(played)
    called = drawn_names(event.contestants) | {own.entry: "You"}
    shown = sorted(stacks, key=lambda entry: (entry != own.entry, -len(stacks[entry])))[:SEATS]
    lines = [Line(called[entry], stacks[entry]) for entry in shown]
    peaks = (f"{line.name} {max(chips for _, chips in line.points):,}" for line in lines)
    return stack_chart(lines, f"The stacks, hand by hand. At their highest: {', '.join(peaks)}.")
