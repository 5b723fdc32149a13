"""/holdem, and the buttons for coming, going, starting and ending."""

from collections.abc import Callable
from dataclasses import replace

from discord import ButtonStyle, app_commands

from bot.chat.call import Call
from bot.chat.interactions.slash import publicly
from bot.chat.reply import Answer, Place, Reply, Show
from bot.games.holdem import controls, moves, store, views
from bot.games.holdem.store import SeatedElsewhere, Terms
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
    call: Call,
    pace: str = "normal",
    clock: app_commands.Range[int, 15, 600] = DEFAULT_CLOCK,
    computers: app_commands.Range[int, 0, 8] = 0,
) -> Answer:
    """Open a table of no-limit hold'em, for up to nine."""
    return await _open(call, Terms(Pace(pace), clock, computers))


@controls.PLAY_AGAIN.handler
async def play_again(call: Call, pace: Pace, clock: int, computers: int) -> Answer:
    """The first to press opens a table, and the rest join it."""
    if number := await call.read(store.table_in, call.channel_id):
        return await _join(call, number, on_lobby=False)
    return await _open(call, Terms(pace, clock, computers))


@controls.JOIN.handler
async def join(call: Call, number: int) -> Answer:
    return await _join(call, number, on_lobby=not call.pressed_privately)


@controls.ADD_COMPUTER.handler
async def add_computer(call: Call, number: int) -> Answer:
    await _change(call, number, lambda table: table.add_computers(1, call.player, call.is_manager))
    return Show(store.match_of(call.server_id, number))


@controls.START.handler
async def start(call: Call, number: int) -> Answer:
    await _change(call, number, lambda t: t.start(call.player, call.is_manager, call.id, call.time))
    return Show(store.match_of(call.server_id, number))


@controls.MORE.handler
async def more(call: Call, number: int) -> Answer:
    table = await moves.pressed(call, number)
    return _aside(call, number, views.panel(table, call.player, call.is_manager))


@controls.LEAVE.handler
async def leave(call: Call, number: int) -> Answer:
    def step(table: Table) -> Table:
        if not table.active_seat(call.player):
            raise Refusal("You have no seat at this table.")
        return table.leave(call.player, call.time) if table.stage is Stage.LOBBY else table

    if (await _change(call, number, step)).stage is Stage.LOBBY:
        return _shown_or_told(call, number, not call.pressed_privately, "You have left that table.")
    yes = controls.QUIT.button("Leave the game", number, style=ButtonStyle.danger)
    question = "Leave this game? Your chips go with you, and you cannot join it again."
    return _aside(call, number, views.confirm(question, yes, number))


@controls.QUIT.handler
async def quit_game(call: Call, number: int) -> Answer:
    table = await _change(call, number, lambda table: table.leave(call.player, call.time))
    told = "You leave when this hand ends." if table.active_seat(call.player) else "You have left."
    return _aside(call, number, Reply(text=told))


@controls.END.handler
async def end_game(call: Call, number: int, confirmed: bool) -> Answer:
    call.require_manager()
    if confirmed:
        await _change(call, number, lambda table: table.end_early(call.time))
        return _aside(call, number, Reply(text="The game is over."))
    yes = controls.END.button("End the game", number, True, style=ButtonStyle.danger)
    question = "End this game for everyone? Places go by chips, and nobody earns league points."
    return _aside(call, number, views.confirm(question, yes, number))


async def _open(call: Call, terms: Terms) -> Answer:
    try:
        table = await call.write(store.open_table, call.player, call.channel_id, terms, call.time)
    except SeatedElsewhere as seat:
        return _seated_elsewhere(seat)
    return Show(store.match_of(call.server_id, table.number), Place.BOTTOM)


async def _join(call: Call, number: int, on_lobby: bool) -> Answer:
    try:
        table = await _change(call, number, lambda table: table.join(call.player, call.time))
    except SeatedElsewhere as seat:
        return _seated_elsewhere(seat)
    if table.stage is Stage.OVER:
        raise Refusal("That game is over. Type `/holdem` to open a table.")
    return _shown_or_told(call, number, on_lobby, "You have a seat.")


def _seated_elsewhere(seat: SeatedElsewhere) -> Reply:
    """With a way out, in case that channel has been deleted or hidden."""
    text = f"You have a seat at the table in <#{seat.channel_id}>. Leave it to sit at another."
    return Reply(text=text, controls=[controls.LEAVE.button("Leave it", seat.number)], private=True)


async def _change(call: Call, number: int, step: Callable[[Table], Table]) -> Table:
    return (await call.write(store.change, store.match_of(call.server_id, number), step)).after


def _shown_or_told(call: Call, number: int, on_lobby: bool, news: str) -> Answer:
    """On the lobby itself, the change is answer enough."""
    if on_lobby:
        return Show(store.match_of(call.server_id, number))
    return _aside(call, number, Reply(text=news))


def _aside(call: Call, number: int, reply: Reply) -> Reply:
    """In private, and in one message however many steps it takes."""
    changed = [store.match_of(call.server_id, number)]
    return replace(reply, private=True, in_place=call.pressed_privately, changed=changed)
