"""/duel and its buttons. What they show is in `duel_views`."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.chat import swapping
from bot.chat.answers import publicly
from bot.chat.commands import duel_views as views
from bot.chat.context import Interaction, now, player
from bot.chat.reply import Reply, action
from bot.poker.duel import NOT_YOURS, Duel, Stage
from bot.poker.hand import Player
from bot.poker.refusal import Refusal
from bot.store import duels, hands


@app_commands.command()
@app_commands.describe(opponent="Who to challenge")
@publicly
async def duel(interaction: Interaction, opponent: discord.User) -> Reply:
    """Challenge a friend to five-card draw."""
    if interaction.guild_id is None:
        raise Refusal("Duels are played in a server. Here you can play `/draw` or `/poker`.")
    if opponent.bot or opponent.id == interaction.user.id:
        raise Refusal("Challenge another person, or play the house with `/draw`.")
    if not isinstance(opponent, discord.Member):
        raise Refusal("Choose an opponent who is in this server.")
    return await _challenge(interaction, player(interaction, opponent))


@action(views.REMATCH.name)
async def rematch(interaction: Interaction, number: str) -> Reply:
    me = player(interaction)
    async with interaction.client.database.read() as sql:
        players = [hand.player for hand in await hands.numbered(sql, me.server_id, int(number))]
    if len(players) < 2:
        raise Refusal("A player's records have been deleted since. Type `/duel` to start anew.")
    if me not in players:
        raise Refusal(NOT_YOURS)
    return await _challenge(interaction, next(other for other in players if other != me))


@action(views.ACCEPT.name)
async def accept(interaction: Interaction, number: str) -> Reply:
    me = player(interaction)
    return await _answer(interaction, int(number), lambda d: d.accept(me, interaction.id, now()))


@action(views.DECLINE.name)
async def decline(interaction: Interaction, number: str) -> Reply:
    return await _answer(interaction, int(number), lambda d: d.decline(player(interaction)))


@action(views.WITHDRAW.name)
async def withdraw(interaction: Interaction, number: str) -> Reply:
    return await _answer(interaction, int(number), lambda d: d.withdraw(player(interaction)))


@action(views.MY_HAND.name, free=True)
async def my_hand(interaction: Interaction, number: str) -> Reply:
    duel = await _play(interaction, int(number), lambda d: d)
    if duel and duel.stage is Stage.PLAYING:
        return views.own_hand(duel, player(interaction))
    return await _public(interaction, int(number))


@action(views.MARK.name, free=True)
async def mark(interaction: Interaction, number: str, place: str, going: str) -> Reply:
    me = player(interaction)
    duel = await _play(interaction, int(number), lambda d: d.mark(me, int(place), going == "1"))
    if duel and duel.stage is Stage.PLAYING:
        return replace(views.own_hand(duel, me), in_place=True)
    return await _public(interaction, int(number))


@action(views.SWAP.name, free=True)
async def swap(interaction: Interaction, number: str, marks_seen: str) -> Reply:
    me = player(interaction)
    duel = await _play(interaction, int(number), lambda d: d.draw(me, int(marks_seen)))
    if duel and duel.stage is Stage.PLAYING:
        note = None if duel.side(me).drawn else swapping.MARKS_CHANGED
        reply = replace(views.own_hand(duel, me), text=note, in_place=True)
        return replace(reply, then=lambda _: interaction.client.referee.announce(duel.number))
    return await _public(interaction, int(number))


async def _challenge(interaction: Interaction, opponent: Player) -> Reply:
    client, me = interaction.client, player(interaction)
    duel, is_new, may_ping = await duels.challenge(client.database, me, opponent, now())
    reply = views.in_progress(duel)
    if is_new:
        client.referee.watch(duel.number)
    elif duel.stage is Stage.CHALLENGED:  # with its buttons, in case its message was deleted
        mine = duel.challenger.player == me
        text = "You have a challenge out already." if mine else "They have challenged you already."
        return replace(reply, text=text, private=True)
    if may_ping:
        reply = replace(reply, text=f"<@{opponent.user_id}>", ping=opponent.user_id)
    return replace(reply, then=lambda sent: _adopt(interaction, duel.number, sent))


async def _play(interaction: Interaction, number: int, move: duels.Move) -> Duel | None:
    return await duels.play(interaction.client.database, number, now(), move)


async def _answer(interaction: Interaction, number: int, move: duels.Move) -> Reply:
    await _play(interaction, number, move)
    return await _public(interaction, number)


async def _public(interaction: Interaction, number: int) -> Reply:
    """Rewrites the pressed message as the duel stands, and the public one if that is another."""
    client, pressed = interaction.client, interaction.message
    reply = await views.public(client.database, player(interaction).server_id, number)
    if pressed and not pressed.flags.ephemeral:
        return replace(reply, in_place=True, then=lambda _: _adopt(interaction, number, pressed.id))
    return replace(reply, in_place=True, then=lambda _: client.referee.announce(number))


async def _adopt(interaction: Interaction, number: int, message_id: int | None) -> None:
    """Makes this the duel's public message, which the referee keeps up to date."""
    if message_id and interaction.channel_id:
        async with interaction.client.database.write() as sql:
            await duels.set_post(sql, number, interaction.channel_id, message_id)
