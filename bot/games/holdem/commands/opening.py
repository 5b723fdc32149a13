"""Handles /holdem and `Play again`, which open a table or lead to the channel's open table."""

from typing import NamedTuple

from discord import app_commands

from bot.chat import markup
from bot.chat.context import Context
from bot.chat.interactions.slash import together
from bot.chat.reply import Overlay, Place, Reply, Response, Show
from bot.games.holdem.commands import pressing, seating
from bot.games.holdem.store import events
from bot.games.holdem.store.events import Opening, SeatedElsewhere
from bot.games.holdem.views import controls
from bot.poker.holdem.betting import Blinds
from bot.poker.holdem.event.event import Event
from bot.poker.holdem.event.forms import DROP_IN, FORMS, SIT_AND_GO
from bot.poker.holdem.event.state import Form
from bot.poker.holdem.event.table_options import FEWEST_CHIPS, TableOptions
from bot.poker.holdem.event.terms import Pace, Terms
from bot.poker.holdem.variant import HOLDEM, VARIANTS
from bot.poker.language import say
from bot.store import matches
from bot.store.sql import Sql

Clock = app_commands.Range[int, 15, 600]
Chips = app_commands.Range[int, 500, 50_000]
# A drop-in table with small blinds can have a smaller stack than a game or a tournament.
TableChips = app_commands.Range[int, FEWEST_CHIPS, 50_000]
CARDS = "Whether its players see every folded hand afterwards; closed by default"
CARDS_CHOICES = [
    app_commands.Choice(name="closed: folded hands stay secret", value="closed"),
    app_commands.Choice(name="open: all are shown afterwards, for study", value="open"),
]
VARIANT = f"Which poker to play; {HOLDEM.noun} by default"
VARIANT_CHOICES = [
    app_commands.Choice(name=f"{each.name}: {each.in_words}", value=each.name) for each in VARIANTS
]


class _AlreadyOpen(NamedTuple):
    """The channel has a table already, so no other was opened."""

    number: int


@app_commands.command()
@app_commands.describe(
    pace="How fast the blinds of a game rise; normal by default",
    clock=f"Seconds for a turn; {SIT_AND_GO.clock} by default, and no limit alone with computers",
    computers="Seats to fill with computer opponents; none by default",
    form="A game, by default, or a table where people come and go",
    chips=f"The starting stack; {SIT_AND_GO.chips:,} by default, or 100 big blinds to drop in",
    cards=CARDS,
    variant=VARIANT,
    blinds="The blinds of a drop-in table, from 1/2 to 250/500; 10/20 by default",
)
@app_commands.choices(
    pace=[
        app_commands.Choice(name=f"{pace}: every {pace.hands_a_level} hands", value=pace.value)
        for pace in Pace
    ],
    form=[
        app_commands.Choice(name="game: until one player has all the chips", value=SIT_AND_GO.name),
        app_commands.Choice(name="drop-in: come and go as you like", value=DROP_IN.name),
    ],
    cards=CARDS_CHOICES,
    variant=VARIANT_CHOICES,
)
@together
async def holdem(
    ctx: Context,
    pace: str | None = None,
    clock: Clock | None = None,
    computers: app_commands.Range[int, 0, 8] | None = None,
    form: str | None = None,
    chips: TableChips | None = None,
    cards: str | None = None,
    variant: str | None = None,
    blinds: str | None = None,
) -> Response:
    """Open a table of no-limit hold'em or pot-limit Omaha, for up to nine."""
    chosen_form = FORMS[form or SIT_AND_GO.name]
    asked = TableOptions(
        pace=pace,
        clock=clock,
        chips=chips,
        blinds=blinds,
        open_cards=cards == "open",
        variant=variant,
    )
    result = await _open_table(ctx, chosen_form, asked.terms_for(chosen_form), computers or 0)
    if not isinstance(result, _AlreadyOpen):
        return result
    options = pace, clock, computers, form, chips, cards, variant, blinds
    note = None
    if any(option is not None for option in options):
        note = say("This channel's table has its own options, so yours were not used.")
    event = await pressing.mark_present(ctx, result.number)
    # A game that has begun can be entered only once, so that takes a press of `Join`.
    may_drop_in = event.form.name == DROP_IN.name and not event.why_not_join(ctx.player)
    if event.is_before_start or may_drop_in:
        return await seating.take_seat(ctx, result.number, note)
    return await show_running_event(ctx, event, note)


@controls.PLAY_AGAIN.handler
async def play_again(
    ctx: Context,
    form: str,
    pace: Pace,
    clock: int,
    waits_when_alone: bool,
    chips: int,
    small_blind: int,
    big_blind: int,
    computers: int,
    is_open: bool,
    variant: str,
) -> Response:
    """Opens a table for the first player who presses the button, and seats the others at it.

    The blinds are 0 if the last table's opener did not fix them.
    """
    terms = Terms(
        pace,
        clock,
        chips,
        open_cards=is_open,
        variant=variant,
        blinds=Blinds(small_blind, big_blind) if big_blind else None,
        waits_when_alone=waits_when_alone,
    )
    result = await _open_table(ctx, FORMS[form], terms, computers)
    if isinstance(result, _AlreadyOpen):
        return await seating.take_seat(ctx, result.number, None)
    return result


async def show_running_event(ctx: Context, event: Event, note: str | None) -> Response:
    """Shows a player their seat. For anyone else, posts the public message again.

    If the public message was moved down a moment ago, the answer is a private link to it instead.
    """
    entrant = event.entrant_of(ctx.player)
    match = pressing.match(ctx, event.number)
    if entrant and event.holds(entrant):
        return pressing.show_seat(ctx, event.number, Overlay(note))
    post = await ctx.read(matches.post, match)
    if not (post and post.message_id) or await ctx.write(events.may_move_down, match, ctx.time):
        return Show(match, Place.BOTTOM, note)
    server_id = ctx.server_id if ctx.in_server else None
    link = markup.message_link(server_id, post.channel_id or ctx.channel_id, post.message_id)
    sentences = [say("It is [just above]({link}).", link=link)]
    if note:
        sentences.append(note)
    return Reply(text=" ".join(sentences), private=True)


async def _open_table(
    ctx: Context, form: Form, terms: Terms, computers: int
) -> Response | _AlreadyOpen:
    """Opens a table and returns the answer to the user, unless the channel has a table already."""

    def set_up(empty: Event) -> Event:
        return empty.opened_by(ctx.player, computers, ctx.id, ctx.time)

    async def open_if_free(sql: Sql) -> Response | _AlreadyOpen:
        if number := await events.table_in(sql, ctx.channel_id):
            return _AlreadyOpen(number)
        opening = Opening(form, terms, set_up)
        event = await events.create(sql, ctx.server_id, ctx.channel_id, opening, ctx.time)
        return Show(pressing.match(ctx, event.number), Place.BOTTOM)

    try:
        return await ctx.write(open_if_free)
    except SeatedElsewhere as seat:
        return pressing.seated_elsewhere(seat)
