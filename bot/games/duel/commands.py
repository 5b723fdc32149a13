"""Handles /duel and its buttons."""

import discord
from discord import app_commands

from bot.chat.context import Context
from bot.chat.interactions.slash import together
from bot.chat.reply import Place, Show
from bot.games.duel import store, views
from bot.games.swap_views import MARKS_CHANGED
from bot.poker.duel import ANYONE, NOT_YOURS, Stage
from bot.poker.hand import Game, Player
from bot.poker.language import say
from bot.poker.refusal import Refusal
from bot.store import hands


@app_commands.command()
@app_commands.describe(opponent="Who to challenge; anyone by default")
@together
async def duel(ctx: Context, opponent: discord.User | None = None) -> Show:
    """Challenge a friend, or anyone, to five-card draw."""
    if not ctx.in_server:
        raise Refusal(say("Duels are played in a server. `/help` shows what else there is."))
    if opponent is None:
        return await _challenge(ctx, Player(ANYONE, ctx.server_id))
    if opponent.bot or opponent.id == ctx.player.user_id:
        raise Refusal(say("Challenge another person, or type `/duel` alone to challenge anyone."))
    if not isinstance(opponent, discord.Member):
        raise Refusal(say("Choose an opponent who is in this server."))
    return await _challenge(ctx, ctx.named(opponent))


@views.REMATCH.handler
async def rematch(ctx: Context, number: int) -> Show:
    finished = await ctx.read(hands.numbered, ctx.server_id, Game.DUEL, number)
    players = [hand.player for hand in finished]
    if len(players) < 2:
        raise Refusal(
            say("A player's records have been deleted since. Type `/duel` to start anew.")
        )
    if ctx.player not in players:
        raise Refusal(NOT_YOURS())
    players.remove(ctx.player)
    [opponent] = players
    return await _challenge(ctx, opponent)


@views.ACCEPT.handler
async def accept(ctx: Context, number: int) -> Show:
    return await _move(ctx, number, lambda duel: duel.accept(ctx.player, ctx.id, ctx.now))


@views.DECLINE.handler
async def decline(ctx: Context, number: int) -> Show:
    return await _move(ctx, number, lambda duel: duel.decline(ctx.player))


@views.WITHDRAW.handler
async def withdraw(ctx: Context, number: int) -> Show:
    return await _move(ctx, number, lambda duel: duel.withdraw(ctx.player))


@views.MY_HAND.handler
async def my_hand(ctx: Context, number: int) -> Show:
    duel = await ctx.read(store.find, number)
    match = store.match_of(ctx.server_id, number)
    if duel is None or duel.stage is not Stage.PLAYING:
        return Show(match)
    if not duel.has(ctx.player):
        raise Refusal(NOT_YOURS())
    return Show(match, Place.PRIVATE)


@views.MARK.handler
async def mark(ctx: Context, number: int, place: int, is_marked: bool) -> Show:
    return await _move(ctx, number, lambda duel: duel.mark(ctx.player, place, is_marked))


@views.SWAP.handler
async def swap(ctx: Context, number: int, marks_seen: int) -> Show:
    """Draws the player's cards, if the marks are still those that the player saw."""
    player = ctx.player
    duel = await ctx.write(store.play, number, ctx.now, lambda duel: duel.draw(player, marks_seen))
    match = store.match_of(ctx.server_id, number)
    if duel and duel.stage is Stage.PLAYING and not duel.side(player).drawn:
        return Show(match, note=MARKS_CHANGED())
    return Show(match)


async def _move(ctx: Context, number: int, move: store.Move) -> Show:
    await ctx.write(store.play, number, ctx.now, move)
    return Show(store.match_of(ctx.server_id, number))


async def _challenge(ctx: Context, opponent: Player) -> Show:
    """Makes a challenge, or shows the open challenge or duel that prevents a new one."""
    duel, is_new, may_ping = await ctx.write(store.challenge, ctx.player, opponent, ctx.now)
    match = store.match_of(ctx.server_id, duel.number)
    if may_ping:
        return Show(match, Place.BOTTOM, f"<@{opponent.user_id}>", pinged=(opponent.user_id,))
    # Typing /duel again brings back a message that has scrolled away. A second press of
    # `Rematch` is more likely a double tap, so it posts nothing.
    typed_again = ctx.message_id is None and duel.has(opponent)
    if is_new or typed_again or duel.stage is Stage.PLAYING:
        return Show(match, Place.BOTTOM)
    if duel.challenger.player == ctx.player:
        return Show(match, Place.PRIVATE, say("You have a challenge out already."))
    return Show(match, Place.PRIVATE, say("They have challenged you already."))
