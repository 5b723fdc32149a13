"""Takes over the work of two jobs that earlier upgrades left for the running bot.

`record-stacks` stored the finishing stacks of hands from before format 11, and `count-events`
counted the events that ended before format 14. Either job may be undone, half done or done.
"""

import json
import logging

from bot.games.holdem.store.hands import unspell
from bot.poker.holdem.betting import Blinds, Stakes
from bot.poker.holdem.hand import HoldemHand, deal
from bot.poker.holdem.variant import BY_VERSION
from bot.store.sql import Row, Sql

log = logging.getLogger("bot.migrations")


async def upgrade(sql: Sql) -> None:
    await _record_finishing_stacks(sql)
    await _give_uncounted_events_to_the_referee(sql)
    await sql.run("DELETE FROM jobs WHERE kind IN ('record-stacks', 'count-events')")


async def _record_finishing_stacks(sql: Sql) -> None:
    hands = await sql.run(
        """SELECT hands.*, seed, interaction_id
            FROM holdem_hands AS hands JOIN holdem_events AS events ON events.number = event
            WHERE finishing_stacks IS NULL"""
    )
    for row in hands:
        try:
            stacks = _finishing_stacks(row)
        except Exception:
            # One damaged hand must not keep the whole database from opening.
            log.warning(
                "Hand %d of hold'em game %d cannot be replayed, so it was left as it is",
                row["number"],
                row["event"],
            )
            continue
        if stacks is not None:
            key = {"event": row["event"], "number": row["number"]}
            await sql.update("holdem_hands", key, finishing_stacks=json.dumps(stacks))


def _finishing_stacks(row: Row) -> tuple[int, ...] | None:
    """Replays a hand. Returns the stacks that it left, or None if its betting is not over."""
    variant = BY_VERSION[row["rules_version"]]
    stacks = tuple(json.loads(row["stacks"]))
    stakes = Stakes(Blinds(row["small_blind"], row["big_blind"]), row["ante"])
    betting = variant.open_betting(stacks, stakes, row["has_small_blind"])
    for move in row["moves"].split():
        betting = betting.after(unspell(move))
    cards = deal(row["seed"], row["interaction_id"], row["number"], len(stacks), variant)
    hand = HoldemHand(row["number"], tuple(json.loads(row["entries"])), cards, betting, variant)
    return hand.finishing_stacks if hand.is_over else None


async def _give_uncounted_events_to_the_referee(sql: Sql) -> None:
    """Makes each a match again, so that it is counted like an event that has just ended.

    Counting can take minutes, which is too long for an upgrade. The matches have no channel, so
    nothing is posted. Their deadline is the latest of all, so games in play are resumed first.
    """
    await sql.run(
        """INSERT OR IGNORE INTO matches (number, game, server_id, deadline)
            SELECT number, 'holdem', server_id, (SELECT ifnull(max(deadline), 0) + 1 FROM matches)
            FROM holdem_events WHERE stage = 'over' AND hand_number > 0 AND NOT is_counted"""
    )
