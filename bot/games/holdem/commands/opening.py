"""/holdem and Play again: opening a table, or finding the one that is there."""

from discord import app_commands

from bot.chat import markup
from bot.chat.context import Context
from bot.chat.interactions.slash import publicly
from bot.chat.reply import Overlay, Place, Reply, Response, Show
from bot.games.holdem.commands import pressing, seating
from bot.games.holdem.store import events
from bot.games.holdem.store.events import Opening, SeatedElsewhere
from bot.games.holdem.views import controls
from bot.poker.holdem.event.event import Event
from bot.poker.holdem.event.forms import DROP_IN, FORMS, SIT_AND_GO
from bot.poker.holdem.event.state import Form
from bot.poker.holdem.event.terms import Pace, Terms
from bot.poker.holdem.variant import HOLDEM, VARIANTS
from bot.store import matches
from bot.store.sql import Sql

Clock = app_commands.Range[int, 15, 600]
Chips = app_commands.Range[int, 500, 50_000]
CARDS = "Whether its players see every folded hand afterwards; closed by default"
CARDS_CHOICES = [
    app_commands.Choice(name="closed: folded hands stay secret", value="closed"),
    app_commands.Choice(name="open: all are shown afterwards, for study", value="open"),
]
VARIANT = f"Which poker to play; {HOLDEM.noun} by default"
VARIANT_CHOICES = [
    app_commands.Choice(name=f"{each.name}: {each.in_words}", value=each.name) for each in VARIANTS
]

_HAS_ITS_OWN = "This channel's table has its own options, so yours were not used."


@app_commands.command()
@app_commands.describe(
    pace="How fast the blinds of a game rise; normal by default",
    clock=f"Seconds for a turn; {SIT_AND_GO.clock} by default",
    computers="Seats to fill with computer opponents; none by default",
    form="A game, by default, or a table where people come and go",
    chips=f"The starting stack; {SIT_AND_GO.chips:,} by default, or {DROP_IN.chips:,} to drop in",
    cards=CARDS,
    variant=VARIANT,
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
@publicly
async def holdem(
    ctx: Context,
    pace: str | None = None,
    clock: Clock | None = None,
    computers: app_commands.Range[int, 0, 8] | None = None,
    form: str | None = None,
    chips: Chips | None = None,
    cards: str | None = None,
    variant: str | None = None,
) -> Response:
    """Open a table of no-limit hold'em or pot-limit Omaha, for up to nine."""
    chosen = FORMS[form or SIT_AND_GO.name]
    terms = Terms(
        Pace(pace or Pace.NORMAL),
        clock or chosen.clock,
        chips or chosen.chips,
        open_cards=cards == "open",
        variant=variant or HOLDEM.name,
    )
    gave_options = any(
        each is not None for each in (pace, clock, computers, form, chips, cards, variant)
    )
    found = await _open(ctx, chosen, terms, computers or 0)
    if not isinstance(found, int):
        return found
    note = _HAS_ITS_OWN if gave_options else None
    event = await pressing.mark_present(ctx, found)
    if event.is_before_start:
        return await seating.take_seat(ctx, found, note)
    return await show_running_event(ctx, event, note)


@controls.PLAY_AGAIN.handler
async def play_again(
    ctx: Context,
    form: str,
    pace: Pace,
    clock: int,
    chips: int,
    computers: int,
    is_open: bool,
    variant: str,
) -> Response:
    """The first to press opens a table, and the rest join it."""
    found = await _open(
        ctx, FORMS[form], Terms(pace, clock, chips, open_cards=is_open, variant=variant), computers
    )
    return await seating.take_seat(ctx, found, None) if isinstance(found, int) else found


async def show_running_event(ctx: Context, event: Event, note: str | None) -> Response:
    """A player's own seat, or for an onlooker the public message."""
    entrant, match = event.entrant_of(ctx.player), pressing.match(ctx, event.number)
    if entrant and event.holds(entrant):
        return pressing.show_seat(ctx, event.number, Overlay(note))
    post = await ctx.read(matches.post, match)
    if not (post and post.message_id) or await ctx.write(events.may_move_down, match, ctx.time):
        return Show(match, Place.BOTTOM, note)
    server_id = ctx.server_id if ctx.in_server else None
    link = markup.message_link(server_id, post.channel_id or ctx.channel_id, post.message_id)
    return Reply(text=f"It is [just above]({link}). {note or ''}".strip(), private=True)


async def _open(ctx: Context, form: Form, terms: Terms, computers: int) -> Response | int:
    """The answer, or else the number of the table that the channel has already."""

    def set_up(empty: Event) -> Event:
        return empty.opened_by(ctx.player, computers, ctx.id, ctx.time)

    async def open_if_free(sql: Sql) -> Response | int:
        if number := await events.table_in(sql, ctx.channel_id):
            return number
        opening = Opening(form, terms, set_up)
        event = await events.create(sql, ctx.server_id, ctx.channel_id, opening, ctx.time)
        return Show(pressing.match(ctx, event.number), Place.BOTTOM)

    try:
        return await ctx.write(open_if_free)
    except SeatedElsewhere as seat:
        return pressing.seated_elsewhere(seat)
