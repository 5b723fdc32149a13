"""/holdem, and the buttons for coming, going, starting and ending."""

from collections.abc import Callable
from dataclasses import replace

from discord import ButtonStyle, app_commands

from bot.chat.context import Context
from bot.chat.interactions.slash import publicly
from bot.chat.reply import Place, Reply, Response, Show
from bot.games.holdem.commands import moves
from bot.games.holdem.store import events
from bot.games.holdem.store.events import SeatedElsewhere, Terms
from bot.games.holdem.views import controls, scenes
from bot.poker.holdem.table import DEFAULT_CLOCK, Stage, Table
from bot.poker.holdem.tournament import Pace
from bot.poker.refusal import Refusal


@app_commands.command()
@app_commands.describe(
    pace="How fast the blinds rise; normal by default",
    clock=f"Seconds for a turn; {DEFAULT_CLOCK} by default",
    computers="Seats to fill with computer opponents; none by default",
)
@app_commands.choices(
    pace=[
        app_commands.Choice(name=f"{pace}: every {pace.hands_a_level} hands", value=pace.value)
        for pace in Pace
    ]
)
@publicly
async def holdem(
    ctx: Context,
    pace: str = "normal",
    clock: app_commands.Range[int, 15, 600] = DEFAULT_CLOCK,
    computers: app_commands.Range[int, 0, 8] = 0,
) -> Response:
    """Open a table of no-limit hold'em, for up to nine."""
    return await _open(ctx, Terms(Pace(pace), clock, computers))


@controls.PLAY_AGAIN.handler
async def play_again(ctx: Context, pace: Pace, clock: int, computers: int) -> Response:
    """The first to press opens a table, and the rest join it."""
    if number := await ctx.read(events.table_in, ctx.channel_id):
        return await _join(ctx, number, on_lobby=False)
    return await _open(ctx, Terms(pace, clock, computers))


@controls.JOIN.handler
async def join(ctx: Context, number: int) -> Response:
    return await _join(ctx, number, on_lobby=not ctx.pressed_privately)


@controls.ADD_COMPUTER.handler
async def add_computer(ctx: Context, number: int) -> Response:
    await _change(ctx, number, lambda table: table.add_computers(1, ctx.player, ctx.is_manager))
    return Show(events.match_of(ctx.server_id, number))


@controls.START.handler
async def start(ctx: Context, number: int) -> Response:
    await _change(ctx, number, lambda t: t.start(ctx.player, ctx.is_manager, ctx.id, ctx.time))
    return Show(events.match_of(ctx.server_id, number))


@controls.MORE.handler
async def more(ctx: Context, number: int) -> Response:
    table = await moves.pressed(ctx, number)
    return _aside(ctx, number, scenes.panel(table, ctx.player, ctx.is_manager))


@controls.LEAVE.handler
async def leave(ctx: Context, number: int) -> Response:
    def step(table: Table) -> Table:
        if not table.active_seat(ctx.player):
            raise Refusal("You have no seat at this table.")
        return table.leave(ctx.player, ctx.time) if table.stage is Stage.LOBBY else table

    if (await _change(ctx, number, step)).stage is Stage.LOBBY:
        return _shown_or_told(ctx, number, not ctx.pressed_privately, "You have left that table.")
    yes = controls.QUIT.button("Leave the game", number, style=ButtonStyle.danger)
    question = "Leave this game? Your chips go with you, and you cannot join it again."
    return _aside(ctx, number, scenes.confirm(question, yes, number))


@controls.QUIT.handler
async def quit_game(ctx: Context, number: int) -> Response:
    table = await _change(ctx, number, lambda table: table.leave(ctx.player, ctx.time))
    told = "You leave when this hand ends." if table.active_seat(ctx.player) else "You have left."
    return _aside(ctx, number, Reply(text=told))


@controls.END.handler
async def end_game(ctx: Context, number: int, confirmed: bool) -> Response:
    ctx.require_manager()
    if confirmed:
        await _change(ctx, number, lambda table: table.end_early(ctx.time))
        return _aside(ctx, number, Reply(text="The game is over."))
    yes = controls.END.button("End the game", number, True, style=ButtonStyle.danger)
    question = "End this game for everyone? Places go by chips, and nobody earns league points."
    return _aside(ctx, number, scenes.confirm(question, yes, number))


async def _open(ctx: Context, terms: Terms) -> Response:
    try:
        table = await ctx.write(events.open_table, ctx.player, ctx.channel_id, terms, ctx.time)
    except SeatedElsewhere as seat:
        return _seated_elsewhere(seat)
    return Show(events.match_of(ctx.server_id, table.number), Place.BOTTOM)


async def _join(ctx: Context, number: int, on_lobby: bool) -> Response:
    try:
        table = await _change(ctx, number, lambda table: table.join(ctx.player, ctx.time))
    except SeatedElsewhere as seat:
        return _seated_elsewhere(seat)
    if table.stage is Stage.OVER:
        raise Refusal("That game is over. Type `/holdem` to open a table.")
    return _shown_or_told(ctx, number, on_lobby, "You have a seat.")


def _seated_elsewhere(seat: SeatedElsewhere) -> Reply:
    """With a way out, in case that channel has been deleted or hidden."""
    text = f"You have a seat at the table in <#{seat.channel_id}>. Leave it to sit at another."
    return Reply(text=text, controls=[controls.LEAVE.button("Leave it", seat.number)], private=True)


async def _change(ctx: Context, number: int, step: Callable[[Table], Table]) -> Table:
    return (await ctx.write(events.change, events.match_of(ctx.server_id, number), step)).after


def _shown_or_told(ctx: Context, number: int, on_lobby: bool, news: str) -> Response:
    """On the lobby itself, the change is answer enough."""
    if on_lobby:
        return Show(events.match_of(ctx.server_id, number))
    return _aside(ctx, number, Reply(text=news))


def _aside(ctx: Context, number: int, reply: Reply) -> Reply:
    """In private, and in one message however many steps it takes."""
    changed = [events.match_of(ctx.server_id, number)]
    return replace(reply, private=True, in_place=ctx.pressed_privately, changed=changed)
