"""The store's work for a move in a large event, and the records of a long one."""

import asyncio
import random
import time
from pathlib import Path
from statistics import median
from types import SimpleNamespace

from benchmarks.wire import scratch_folder
from bot.clock import Clock
from bot.games.holdem.commands import costly_calls, hand_list, proof, review
from bot.games.holdem.store import consent, events, snapshots
from bot.games.holdem.store.events import Opening
from bot.poker.hand import Player
from bot.poker.holdem.betting import CALL
from bot.poker.holdem.event.drop_in import top_up
from bot.poker.holdem.event.forms import DROP_IN, TOURNAMENT
from bot.poker.holdem.event.lobbies import scheduled
from bot.poker.holdem.event.terms import Pace, Terms
from bot.poker.permissions import Actor
from bot.store import schema
from bot.store.database import Database
from tests.poker.holdem.events import MANAGER, move, table
from tests.poker.holdem.play import any_move
from tests.support.records import server_context


def measure():
    with scratch_folder() as folder:
        yield from asyncio.run(run(Path(folder, "poker.db")))


async def run(path):
    await schema.prepare(path, create=True)
    async with Database.open(path, Clock()) as database:
        return [await work_for_a_move(database), *await thousand_hands(database)]


async def opened(server, form, people):
    def set_up(event):
        event = scheduled(event, None, 0) if form is TOURNAMENT else event
        for user_id in range(1, people + 1):
            event = event.join(Player(user_id, server.server_id, f"P{user_id}"), 5, 0)
        return event.start(MANAGER, 5, 0)

    opening = Opening(form, Terms(Pace.LONG, 45, 50_000), set_up)
    event = await server.write(events.create, server.server_id, server.server_id, opening, 0)
    return events.match_of(server.server_id, event.number), event


async def work_for_a_move(database):
    """Its change and the read that shows it, with the two sizes taking turns."""
    servers = {people: server_context(database, people) for people in (9, 90)}
    nights = {people: await opened(servers[people], TOURNAMENT, people) for people in servers}
    times = {people: [] for people in servers}
    for _ in range(1000):
        for people, (match, event) in nights.items():
            server, at = servers[people], table(event)
            while not at.to_act:
                event = await server.write(events.change, match, lambda e, at=at: e.at(at.deadline))
                at = table(event)
            start = time.perf_counter()
            moved = await server.write(
                events.change_table, match, at.hand.number, lambda t: t.move(CALL, t.since)
            )
            await server.read(snapshots.read, match.number, at.number)
            times[people].append(time.perf_counter() - start)
            nights[people] = match, event.with_table(moved.after)
    small, large = (median(each) * 1000 for each in times.values())
    measured, baseline = f"{large:.2f} ms ({large / small:.2f}×)", f"at 9: {small:.2f} ms"
    return "The store's work for a move at 90", measured, baseline, "≤ 1.2×", large <= 1.2 * small


async def thousand_hands(database):
    server, chance = server_context(database, 1), random.Random(1)
    match, event = await opened(server, DROP_IN, 6)

    def play_a_hand(event):
        while table(event).to_act:
            event = move(event, any_move(chance, table(event).hand.betting))
        for seat in event.seated:
            event = top_up(event, seat.player, 0)
        hands = event.hands
        while event.is_on and event.hands == hands:
            event = event.at(event.deadline)
        return event

    while event.is_on:
        event = await server.write(events.change, match, play_a_hand)
    own = {"player": Player(1, 1), "server_id": 1, "actor": Actor(Player(1, 1))}
    await server.write(consent.change, event.number, lambda was: was._replace(is_opened=True))
    tools = {"database": database, "read": server.read, "run_apart": server.run_apart}
    ctx = SimpleNamespace(**own, **tools, pressed_privately=False)
    asks = [
        ("`/verify`", 3, lambda: proof.proof(ctx, event.number)),
        ("`Review`", 1, lambda: review.summary.function(ctx, event.number)),
        ("`Every hand`", 1, lambda: hand_list.turn_to.function(ctx, event.number, "lost", 1)),
        ("`Costliest calls`", 15, lambda: costly_calls.costliest_calls.function(ctx, event.number)),
    ]
    rows = []
    for name, target, ask in asks:
        start = time.perf_counter()
        assert await ask()
        took = time.perf_counter() - start
        what = f"{name} of {event.hands:,} hands"
        rows.append((what, f"{took:.2f} s", "", f"≤ {target} s", took <= target))
    return rows
