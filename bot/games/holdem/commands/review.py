"""The Review of a finished event."""

from dataclasses import replace
from typing import NamedTuple

from bot.chat import markup
from bot.chat.context import Context
from bot.chat.reply import Attachment, Button, Menu, Reply
from bot.games.holdem.store import counts, exports, hands, results, snapshots
from bot.games.holdem.store.counts import Luck
from bot.games.holdem.store.hands import PastHands
from bot.games.holdem.views import controls, shove_review
from bot.games.holdem.views.forms.catalog import view_of
from bot.games.holdem.views.forms.form_view import FormView
from bot.games.holdem.views.names import drawn_names
from bot.pictures.canvas import Drawn
from bot.pictures.stacks import StackLine, stack_chart
from bot.poker.holdem.analysis import counting, review
from bot.poker.holdem.analysis.counting import PlayerStats
from bot.poker.holdem.analysis.review import GradedDecision
from bot.poker.holdem.entrant import Entrant
from bot.poker.holdem.event.event import Event
from bot.poker.holdem.event.state import State
from bot.poker.holdem.hand import HoldemHand
from bot.poker.holdem.seating import SEATS
from bot.poker.refusal import Refusal
from bot.text.english import count, signed

_POTS = 5


class _Facts(NamedTuple):
    style: PlayerStats
    pots: dict[str, str]  # by hand
    marks: list[GradedDecision]
    chart: Drawn | None


class _Played(NamedTuple):
    event: Event
    form: FormView
    own: Entrant
    past: PastHands  # those of a single table, or else the player's own


@controls.REVIEW.handler
async def summary(ctx: Context, number: int) -> Reply:
    event, form, own, past = await _played(ctx, number)
    (dealt, entered, raised, *_), pots, marked, chart = await ctx.run_apart(
        _facts, event, own, past
    )
    embed = markup.embed(
        f"Your {form.NOUN} {number}",
        form.verdict(own),
        f"You were dealt {count(dealt, 'hand')}. You chose to put chips in before the flop in "
        f"**{entered}**{_percent(entered, dealt)}, and raised in **{raised}**"
        f"{_percent(raised, dealt)}. Most good players put chips in about a quarter of the time "
        "at a full table, and more at a small one.",
    )
    luck = await ctx.read(counts.luck, number, own.entry)
    embed.add_field(name="Luck in all-ins", value=_luck(luck), inline=False)
    buttons: list[Button | Menu] = []
    if pots:
        embed.add_field(name="Your biggest pots", value="\n".join(pots.values()), inline=False)
        buttons.append(controls.CHOOSE_HAND.menu("Read a hand", number, choices=pots))
    if marked:
        embed.add_field(name="Shove or fold", value=shove_review.summary(marked), inline=False)
        buttons.append(controls.SHOVES.button("Shove or fold", number))
    buttons.append(controls.TRACKER_FILE.button("Tracker file", number))
    return Reply(
        embed, picture=chart, controls=buttons, private=True, in_place=ctx.pressed_privately
    )


@controls.SHOVES.handler
async def shoves(ctx: Context, number: int) -> Reply:
    *_, own, past = await _played(ctx, number)
    marked = await ctx.run_apart(_marked, own, past)
    shown = next((mark for mark in marked if str(mark.hand) == ctx.entered), marked[0])
    reply = shove_review.page(
        number, marked, shown, await ctx.run_apart(shove_review.chart, shown.spot)
    )
    return replace(reply, private=True, in_place=ctx.pressed_privately)


@controls.TRACKER_FILE.handler
async def tracker_file(ctx: Context, number: int) -> Reply:
    event, form, own, past = await _played(ctx, number)
    if not (content := await ctx.run_apart(_for_trackers, event, own, past)):
        raise Refusal("You finished no hand in it.")
    text = "Your hands as you saw them, in the format that hand trackers import."
    file = Attachment(f"{form.NOUN}-{number}.txt", content)
    return Reply(text=text, attachments=[file], private=True)


async def _played(ctx: Context, number: int) -> _Played:
    event = await ctx.read(results.finished, ctx.server_id, number)
    own = event.entrant_of(ctx.player) if event else None
    found = await ctx.read(snapshots.read, number)
    if not (event and own and own.bought_in and found):
        raise Refusal("A review is for the players of that game. Type `/holdem` to play one.")
    dealt_to = own.entry if len(event.contestants) > SEATS else None
    return _Played(event, view_of(found), own, await ctx.read(hands.every, event, dealt_to))


def _facts(event: State, own: Entrant, past: PastHands) -> _Facts:
    played = [each.hand for each in past]
    pots = {
        str(hand.number): f"Hand {hand.number}: pot {hand.betting.pot:,}, "
        f"you {signed(review.gain(hand, own.entry))}"
        for hand in review.biggest_pots(played, own.entry, _POTS)
    }
    style = counting.style_of(played, own.entry)
    chart = _chart(event, own, played) if played else None
    return _Facts(style, pots, review.graded_decisions(played, own.entry), chart)


def _marked(own: Entrant, past: PastHands) -> list[GradedDecision]:
    return review.graded_decisions([each.hand for each in past], own.entry)


def _for_trackers(event: Event, own: Entrant, past: PastHands) -> bytes:
    return "".join(exports.for_trackers(event, past, own.entry)).encode()


def _percent(part: int, whole: int) -> str:
    return f" ({part / whole:.0%})" if whole else ""


def _luck(luck: Luck | None) -> str:
    if luck is None:
        return "It is still being worked out. Open `Review` again in a minute."
    if not luck.all_ins:
        return "You were in none with cards still to come."
    won, worth = luck.won, round(luck.worth)
    return (
        f"**{signed(won - worth)} chips.** In {count(luck.all_ins, 'all-in')} with cards to come, "
        f"you won {won:,}. Over all the cards that could have come, you would have won {worth:,} "
        "on average."
    )


def _chart(event: State, own: Entrant, played: list[HoldemHand]) -> Drawn:
    """The reader, and those whom they met most."""
    stacks = review.stack_lines(played)
    called = drawn_names(event.contestants) | {own.entry: "You"}
    shown = sorted(stacks, key=lambda entry: (entry != own.entry, -len(stacks[entry])))[:SEATS]
    lines = [StackLine(called[entry], stacks[entry]) for entry in shown]
    peaks = (f"{line.name} {max(chips for _, chips in line.points):,}" for line in lines)
    return stack_chart(lines, f"The stacks, hand by hand. At their highest: {', '.join(peaks)}.")
