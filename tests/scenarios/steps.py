"""Steps that many of these tests share."""

import asyncio
import re

from tests.support.crowd import Crowd
from tests.support.host.simulated import DATABASE
from tests.support.records import query
from tests.support.waiting import until


async def start(host, players, **options):
    crowd = Crowd(host)
    await crowd.open(players, **options)
    await until(lambda: crowd.to_act and len(crowd.cards_seen_at) == players)
    return crowd


async def sleep_until(host, moment):
    await asyncio.sleep(moment - host.now())


def timeouts():
    hands = query(DATABASE, "SELECT moves FROM holdem_hands")
    return sum(moves.count("timeout") for (moves,) in hands)


def moments(message):
    """Returns the times that a message counts down to."""
    return [int(moment) for moment in re.findall(r"<t:(\d+):R>", message.text)]


def public(host):
    return [message for message in host.screen(None) if not message.chat]


def private(host, who):
    return [message for message in host.screen(who) if message.private]
