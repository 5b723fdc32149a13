"""Checks, while nobody acts, that messages are true and not repeated, and that totals add up."""

import asyncio
import json
import re
from collections import Counter
from datetime import UTC, datetime
from itertools import groupby

from bot.games.catalog import MATCH_RULES
from bot.poker.language import call_in, speaking
from bot.store.matches import Match
from tests.support.host.simulated import DATABASE
from tests.support.languages.tracing import in_english
from tests.support.player import label
from tests.support.records import assert_totals_match_a_recount

# This many seconds allow for the slowest retry and the longest lag.
_CATCHES_UP_IN = 60
_LIVE = "Join", "Enter", "Check in", "My seat", "Accept", "My hand"
_ONCE = re.compile(
    r"(?s)(?:over after .*|Head to head.*|The week before )(\w+ \d+(?= ·)|[-\d]{10})"
)


async def check_live_messages(world):
    """Checks that each live message soon says what the bot would send if it were asked afresh."""
    untrue = None
    for _ in range(_CATCHES_UP_IN):
        now = dict(await _untrue_messages(world))
        if not (untrue := {key: now[key] for key in now if untrue is None or key in untrue}):
            return
        await asyncio.sleep(1)
    raise AssertionError(f"a live message stays untrue: {untrue}")


async def _untrue_messages(world):
    found = []
    for row in world.stored.rows("SELECT * FROM matches WHERE message_id"):
        match = Match(row["game"], row["server_id"], row["number"])
        server = world.server(match.server_id)
        with speaking(server.language):
            scene = await MATCH_RULES[match.game].scene(server, match, None)
            views = {row["message_id"]: scene.public}
            for seat in world.live_seats(match.number):
                views[seat.message_id] = scene.private(seat.user_id, None)
        for message_id, view in views.items():
            if (
                (message := world.host.messages.get(message_id))
                and view
                and not view.text_gives_way
            ):
                reply = call_in(server.language, view.render)
                should_say = reply.embed.description if reply.embed else reply.text
                if in_english(should_say) not in message.text:
                    found.append((message_id, (message.text, should_say)))
    return found


def check_all_has_ended(world):
    """Long after everyone has gone home, only next week's night is open."""
    still_open = world.stored.rows(
        """SELECT matches.number, stage FROM matches LEFT JOIN holdem_events USING (number)
            WHERE NOT coalesce(stage = 'lobby', 0)
                OR matches.number NOT IN (SELECT event FROM nights WHERE league)"""
    )
    assert not still_open, f"it never ended: {[tuple(each) for each in still_open]}"
    assert not world.stored.rows("SELECT 1 FROM deletions UNION SELECT 1 FROM jobs WHERE NOT due")
    nights = world.stored.rows("SELECT message_id FROM matches")
    assert len(nights) == 1, f"{len(nights)} nights are planned"
    public = [each for each in world.host.messages.values() if not (each.private or each.chat)]
    # A reminder is meant to stay in the channel.
    public = [each for each in public if not each.text.startswith("<@&")]
    live = [each.text for each in public if label(each, *_LIVE) and each.message_id != nights[0][0]]
    assert not live, f"a message still offers what is over: {live}"
    posted = Counter(found[1] for each in public if (found := _ONCE.search(each.text)))
    [listed] = [each for each in world.host.events.values() if each["status"] == 1]
    [(starts_at,)] = world.stored.rows(
        "SELECT starts_at FROM holdem_events WHERE stage = 'lobby' AND starts_at"
    )
    assert datetime.fromisoformat(listed["scheduled_start_time"]).timestamp() == starts_at
    assert max(posted.values(), default=1) == 1, f"posted twice: {posted.most_common(1)}"


def check_it_adds_up(world):
    stored = world.stored
    assert not stored.rows("PRAGMA foreign_key_check")
    assert_totals_match_a_recount(DATABASE)
    for event in stored.rows("SELECT * FROM holdem_events WHERE hand_number"):
        _check_chips(stored, event)
    scored = "SELECT event, place, earned FROM holdem_players WHERE earned >= 0 ORDER BY event"
    for event, rows in groupby(stored.rows(scored), lambda row: row["event"]):
        people = list(rows)
        nameless = """SELECT count(*) FROM holdem_seats
            LEFT JOIN holdem_players USING (event, entry)
            WHERE event = ? AND computer IS NULL AND user_id IS NULL"""
        [deleted] = stored.row(nameless, event)
        for _, place, earned in people:
            beaten = sum(other["place"] > place for other in people)
            assert beaten <= earned <= beaten + deleted, f"the points of event {event} are wrong"
    nights = "SELECT starts_at FROM holdem_events WHERE starts_at AND number IS NOT ?"
    starts = stored.rows(nights, world.books.final)
    weeks = [datetime.fromtimestamp(start, UTC).isocalendar()[:2] for (start,) in starts]
    assert len(weeks) == len(set(weeks)), f"a week had two nights: {weeks}"


def _check_chips(stored, event):
    """Each stack is carried from hand to hand, unless its player was given a full one."""
    chips, number = {}, event["number"]
    played = """SELECT entries, stacks, finishing_stacks FROM holdem_hands
        WHERE event = ? AND finishing_stacks IS NOT NULL ORDER BY number"""
    for row in stored.rows(played, number):
        entries, before, after = map(json.loads, row)
        assert sum(before) == sum(after), f"event {number} made or lost chips: {before}, {after}"
        for entry, stack in zip(entries, before, strict=True):
            carried = chips.get(entry, 0)
            assert stack == carried or stack == event["chips"] > carried, (number, entry)
        chips.update(zip(entries, after, strict=True))
    seats = "SELECT total(chips - bought_in), total(leaving) FROM holdem_seats WHERE event = ?"
    net, leavers = stored.row(seats, number)
    assert net == 0 or (net < 0 and leavers), f"the chips of event {number} are out by {net}"
