"""/duel and its buttons."""

import discord
from discord import app_commands

from bot.chat.call import Call
from bot.chat.interactions.slash import publicly
from bot.chat.reply import Place, Show
from bot.games.duel import store, views
from bot.games.swap_views import MARKS_CHANGED
from bot.poker.duel import ANYONE, NOT_YOURS, Stage
from bot.poker.hand import Game, Player
from bot.poker.refusal import Refusal
from bot.store import hands


@app_commands.command()
@app_commands.describe(opponent="Who to challenge; anyone by default")
@publicly
async def duel(call: Call, opponent: discord.User | None = None) -> Show:
    """Challenge a friend, or anyone, to five-card draw."""
    if not call.in_server:
        raise Refusal("Duels are played in a server. Here you can play `/draw` or `/poker`.")
    if opponent is None:
        return await _challenge(call, Player(ANYONE, call.server_id))
    if opponent.bot or opponent.id == call.player.user_id:
        raise Refusal("Challenge another person, or play the house with `/draw`.")
    if not isinstance(opponent, discord.Member):
        raise Refusal("Choose an opponent who is in this server.")
    return await _challenge(call, call.named(opponent))


@views.REMATCH.handler
async def rematch(call: Call, number: int) -> Show:
    both = [h.player for h in await call.read(hands.numbered, call.server_id, Game.DUEL, number)]
    if len(both) < 2:
        raise Refusal("A player's records have been deleted since. Type `/duel` to start anew.")
    if call.player not in both:
        raise Refusal(NOT_YOURS)
    return await _challenge(call, next(other for other in both if other != call.player))


@views.ACCEPT.handler
async def accept(call: Call, number: int) -> Show:
    return await _move(call, number, lambda duel: duel.accept(call.player, call.id, call.now))


@views.DECLINE.handler
async def decline(call: Call, number: int) -> Show:
    return await _move(call, number, lambda duel: duel.decline(call.player))


@views.WITHDRAW.handler
async def withdraw(call: Call, number: int) -> Show:
    return await _move(call, number, lambda duel: duel.withdraw(call.player))


@views.MY_HAND.handler
async def my_hand(call: Call, number: int) -> Show:
    duel, match = (
        await call.write(store.play, number, call.now),
        store.match_of(call.server_id, number),
    )
    if duel is None or duel.stage is not Stage.PLAYING:
        return Show(match)
    if not duel.has(call.player):
        raise Refusal(NOT_YOURS)
    return Show(match, Place.PRIVATE)


@views.MARK.handler
async def mark(call: Call, number: int, place: int, going: bool) -> Show:
    return await _move(call, number, lambda duel: duel.mark(call.player, place, going))


@views.SWAP.handler
async def swap(call: Call, number: int, marks_seen: int) -> Show:
    me = call.player
    duel = await call.write(store.play, number, call.now, lambda duel: duel.draw(me, marks_seen))
    not_swapped = duel and duel.stage is Stage.PLAYING and not duel.side(me).drawn
    return Show(store.match_of(call.server_id, number), note=MARKS_CHANGED if not_swapped else None)


async def _move(call: Call, number: int, move: store.Move) -> Show:
    await call.write(store.play, number, call.now, move)
    return Show(store.match_of(call.server_id, number))


async def _challenge(call: Call, opponent: Player) -> Show:
    duel, is_new, may_ping = await call.write(store.challenge, call.player, opponent, call.now)
    match = store.match_of(call.server_id, duel.number)
    if may_ping:
        return Show(match, Place.BOTTOM, f"<@{opponent.user_id}>", ping=opponent.user_id)
    # Typing it again is how to bring back a message that is lost; a second press is not.
    asked_again = call.message_id is None and duel.has(opponent)
    if is_new or asked_again or duel.stage is Stage.PLAYING:
        return Show(match, Place.BOTTOM)
    mine = duel.challenger.player == call.player
    note = "You have a challenge out already." if mine else "They have challenged you already."
    return Show(match, Place.PRIVATE, note)
