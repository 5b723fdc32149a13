"""Handles `Review`, which shows a player privately how they played the hands that are over."""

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
from bot.games.holdem.views.hand_list import Order
from bot.games.holdem.views.names import drawn_names
from bot.pictures.canvas import Drawn
from bot.pictures.stacks import StackLine, net_chart, stack_chart
from bot.poker.hand import Player
from bot.poker.holdem.analysis import counting, review
from bot.poker.holdem.analysis.counting import PlayerStats
from bot.poker.holdem.analysis.review import GradedDecision
from bot.poker.holdem.entrant import Entrant
from bot.poker.holdem.event.event import Event
from bot.poker.holdem.event.state import State
from bot.poker.holdem.hand import HoldemHand
from bot.poker.holdem.seating import SEATS
from bot.poker.language import say, say_count
from bot.poker.refusal import Refusal
from bot.store.sql import Sql
from bot.text import figures
from bot.text.figures import signed

_BIGGEST_POTS_LISTED = 5


class _Analysis(NamedTuple):
    stats: PlayerStats
    pot_lines_by_hand: dict[str, str]
    decisions: list[GradedDecision]
    chart: Drawn | None


class _PlayedEvent(NamedTuple):
    event: State
    form: FormView
    entrant: Entrant
    # These are the hands that have been paid out. Of several tables, only the player's own count.
    past: PastHands


@controls.REVIEW.handler
async def summary(ctx: Context, number: int) -> Reply:
    return replace(await _summary(ctx, number), in_place=ctx.pressed_privately)


@controls.REVIEW_FROM_SEAT.handler
async def summary_beside_seat(ctx: Context, number: int) -> Reply:
    return await _summary(ctx, number)


async def _summary(ctx: Context, number: int) -> Reply:
    event, form, entrant, past = await _played_event(ctx, number)
    stats, pots, decisions, chart = await ctx.run_apart(_analyse, event, entrant, past)
    verdict = form.verdict_so_far(entrant) if event.is_on else form.verdict(entrant)
    embed = markup.embed(form.WORDS.review_title(number=number), verdict, _stats_text(stats))
    if not event.is_on:
        luck = await ctx.read(counts.luck, number, entrant.entry)
        embed.add_field(name=say("Luck in all-ins"), value=_luck(luck), inline=False)
    buttons: list[Button | Menu] = []
    if pots:
        embed.add_field(name=say("Your biggest pots"), value="\n".join(pots.values()), inline=False)
        buttons.append(controls.CHOOSE_HAND.menu(say("Read a hand"), number, choices=pots))
    if stats.dealt:
        buttons.append(
            controls.HAND_LIST.button(
                say("Every hand", context="button that lists a player's hands"),
                number,
                Order.LATEST,
                1,
            )
        )
        buttons.append(
            controls.COSTLY_CALLS.button(say("Costliest calls", context="button"), number)
        )
    if decisions:
        embed.add_field(
            name=say("Shove or fold"), value=shove_review.summary(decisions), inline=False
        )
        buttons.append(controls.SHOVES.button(say("Shove or fold"), number))
    if event.is_on:
        buttons.append(form.my_seat_button)
    else:
        buttons.append(
            controls.TRACKER_FILE.button(
                say("Tracker file", context="button that downloads hands for a hand tracker"),
                number,
            )
        )
    return Reply(embed, picture=chart, controls=buttons, private=True)


@controls.SHOVES.handler
async def shoves(ctx: Context, number: int) -> Reply:
    """Shows the decision that was chosen from the menu, or at first the costliest decision."""
    played = await _played_event(ctx, number)
    decisions = await ctx.run_apart(_graded_decisions, played.entrant, played.past)
    chosen = next((each for each in decisions if str(each.hand) == ctx.entered), decisions[0])
    chart = await ctx.run_apart(shove_review.chart, chosen.spot)
    reply = shove_review.page(number, decisions, chosen, chart)
    return replace(reply, private=True, in_place=ctx.pressed_privately)


@controls.TRACKER_FILE.handler
async def tracker_file(ctx: Context, number: int) -> Reply:
    _, form, entrant, past = await _played_event(ctx, number)
    event = await ctx.read(results.finished, ctx.server_id, number)
    if event is None:
        raise Refusal(say("The file is made when play is over. Open `Review` again then."))
    content = await ctx.run_apart(_for_trackers, event, entrant, past)
    if not content:
        raise Refusal(say("You finished no hand in it."))
    text = say("Your hands as you saw them, in the format that hand trackers import.")
    file = Attachment(f"{form.WORDS.file_stem}-{number}.txt", content)
    return Reply(text=text, attachments=[file], private=True)


async def read_as_player(sql: Sql, player: Player, number: int) -> tuple[FormView, Entrant]:
    """Reads an event and the player's entrant in it. Refuses anyone who has not played there."""
    is_here = await results.is_of_server(sql, player.server_id, number)
    snapshot = await snapshots.read(sql, number) if is_here else None
    entrant = snapshot.event.entrant_of(player) if snapshot else None
    if not (snapshot and entrant and entrant.bought_in):
        raise Refusal(say("A review is for the players of that game. Type `/holdem` to play one."))
    if snapshot.event.is_on and not entrant.last_hand:
        raise Refusal(say("You have not finished a hand here yet. Try again after your first."))
    return view_of(snapshot), entrant


async def _played_event(ctx: Context, number: int) -> _PlayedEvent:
    return await ctx.read(_read_played_event, ctx.player, number)


async def _read_played_event(sql: Sql, player: Player, number: int) -> _PlayedEvent:
    form, entrant = await read_as_player(sql, player, number)
    event = form.event
    has_several_tables = event.form.scoring.gives_places and len(event.contestants) > SEATS
    past = await hands.paid(sql, event, entrant.entry if has_several_tables else None)
    return _PlayedEvent(event, form, entrant, past)


def _analyse(event: State, entrant: Entrant, past: PastHands) -> _Analysis:
    played = [each.hand for each in past]
    pot_lines = {}
    for hand in review.biggest_pots(played, entrant.entry, _BIGGEST_POTS_LISTED):
        gain = signed(review.gain(hand, entrant.entry))
        pot_lines[str(hand.number)] = say(
            "Hand {hand}: pot {pot:,}, you {gain}",
            hand=hand.number,
            pot=hand.betting.pot,
            gain=gain,
        )
    return _Analysis(
        stats=counting.style_of(played, entrant.entry),
        pot_lines_by_hand=pot_lines,
        decisions=review.graded_decisions(played, entrant.entry),
        chart=_chart(event, entrant, played) if played else None,
    )


def _graded_decisions(entrant: Entrant, past: PastHands) -> list[GradedDecision]:
    return review.graded_decisions([each.hand for each in past], entrant.entry)


def _for_trackers(event: Event, entrant: Entrant, past: PastHands) -> bytes:
    return "".join(exports.for_trackers(event, past, entrant.entry)).encode()


def _stats_text(stats: PlayerStats) -> str:
    entered = _with_percentage(stats.entered, stats.dealt)
    raised = _with_percentage(stats.raised, stats.dealt)
    sentences = [
        say_count("You were dealt {count:,} hand.", "You were dealt {count:,} hands.", stats.dealt),
        say(
            "You chose to put chips in before the flop in {entered}, and raised in {raised}.",
            context="each gap is a number of hands, with its percentage",
            entered=entered,
            raised=raised,
        ),
        say(
            "Most good players put chips in about a quarter of the time at a full table, and more "
            "at a small one."
        ),
    ]
    return " ".join(sentences)


def _with_percentage(part: int, whole: int) -> str:
    if not whole:
        return f"**{part}**"
    share = figures.number(part / whole, ".0%")
    return f"**{part}** ({share})"


def _luck(luck: Luck | None) -> str:
    if luck is None:
        return say("It is still being worked out. Open `Review` again in a minute.")
    if not luck.all_ins:
        return say(
            "You were in none with cards still to come.",
            context="under the heading 'Luck in all-ins'",
        )
    won = luck.won
    worth = round(luck.worth)
    gain = say_count(
        "**{gain} chips.**", "**{gain} chips.**", won - worth, gain=signed(won - worth)
    )
    outcome = say_count(
        "In {count:,} all-in with cards to come, you won {won:,}.",
        "In {count:,} all-ins with cards to come, you won {won:,}.",
        luck.all_ins,
        won=won,
    )
    average = say(
        "Over all the cards that could have come, you would have won {worth:,} on average.",
        worth=worth,
    )
    return f"{gain} {outcome} {average}"


def _chart(event: State, entrant: Entrant, played: list[HoldemHand]) -> Drawn:
    """Draws the stacks, or the nets where players can top up and a stack would mislead."""
    if event.form.scoring.gives_places:
        lines = _lines_to_draw(event, entrant, review.stack_lines(played))
        peaks = ", ".join(f"{line.name} {figures.number(_peak(line))}" for line in lines)
        return stack_chart(
            lines, say("The stacks, hand by hand. At their highest: {stacks}.", stacks=peaks)
        )
    lines = _lines_to_draw(event, entrant, review.net_lines(played))
    nets = ", ".join(f"{line.name} {signed(line.points[-1][1])}" for line in lines)
    return net_chart(lines, say("The nets, hand by hand. After the last: {nets}.", nets=nets))


def _peak(line: StackLine) -> int:
    return max(chips for _, chips in line.points)


def _lines_to_draw(
    event: State, entrant: Entrant, points: dict[int, list[tuple[int, int]]]
) -> list[StackLine]:
    """Returns the reader's line, and then those of the opponents who played most hands."""
    you = say("You", context="in a picture, so keep it short")
    names = drawn_names(event.contestants) | {entrant.entry: you}
    entries = sorted(points, key=lambda entry: len(points[entry]), reverse=True)
    if entrant.entry in entries:
        entries.remove(entrant.entry)
        entries.insert(0, entrant.entry)
    return [StackLine(names[entry], points[entry]) for entry in entries[:SEATS]]
