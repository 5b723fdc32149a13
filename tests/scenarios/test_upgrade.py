"""What was open under a released format goes on."""

import asyncio
import copy
import json
from dataclasses import replace
from pathlib import Path

import pytest

from bot.games.holdem.store import consent, rows
from bot.poker.holdem.event import late_entry
from bot.poker.holdem.event.forms import TOURNAMENT
from bot.store import schema
from tests.support.crowd import Crowd, shove, steady
from tests.support.records import assert_totals_match_a_recount, query
from tests.support.standin import CHANNEL, GUILD, Reply
from tests.support.waiting import until

SAMPLE = Path(__file__).parents[1] / "databases/format-2.sqlite"


def posted(host, message_id, *buttons):
    controls = [{"type": 2, "style": 2, "custom_id": id, "label": id} for id in buttons]
    data = {"components": [{"type": 1, "components": controls}]}
    host.messages[message_id] = Reply(0, GUILD, data=data, message_id=message_id)
    return host.messages[message_id]


def in_use(sample):
    """Puts a sample in place as its release would have left it, and not as a backup."""
    path = Path("poker.db")
    path.write_bytes(sample.read_bytes())
    query(path, "PRAGMA journal_mode = WAL")
    return path


async def test_an_open_draw_a_challenge_and_a_running_duel_outlive_the_upgrade(host):
    path = in_use(SAMPLE)
    query(path, "UPDATE duels SET deadline = ?", int(host.now()) + 300)
    messages = dict(query(path, "SELECT number, message_id FROM duels"))
    draw = posted(host, 1, "draw-swap:8:1")
    duel = posted(host, messages[9], "duel-hand:9")
    challenge = posted(host, messages[10], "duel-accept:10")
    await host.run()

    assert "You kept `J♣ 7♦ 6♠ 3♠`" in (await host.press(draw, "draw")).text.replace("\ufe0e", "")
    assert "The duel is on" in (await host.press(challenge, "")).text
    hands = [await host.press(duel, "", who) for who in (1, 2)]
    assert "`A♦ K♦ Q♥ 9♥ 3♦`" in hands[0].text.replace("\ufe0e", "")
    await asyncio.gather(*(host.press(hand, "Draw", hand.who) for hand in hands))
    await host.stop()
    assert "Head to head" in host.messages[messages[9]].text and "ERROR" not in host.logged
    assert_totals_match_a_recount(path)


async def test_every_kind_of_game_of_format_8_is_played_to_its_end_from_its_old_buttons(
    host, pokerbot
):
    here = SAMPLE.parents[1] / "released"
    path = in_use(here / "format-8-in-play.sqlite")
    late = int(host.now() - query(path, "SELECT max(since) FROM holdem_games")[0][0])
    for table, column in ("duels", "deadline"), ("matches", "deadline"), ("holdem_games", "since"):
        query(path, f"UPDATE {table} SET {column} = {column} + ?", late)
    old = {}
    for name, seen in json.loads((here / "format-8-in-play.json").read_text("utf-8")).items():
        message = posted(host, seen["id"], *seen["buttons"].values())
        message.channel, message.who = seen["channel"], seen["private_to"]
        message.data["flags"] = 64 if seen["private_to"] else 0
        old[name] = copy.deepcopy(message.data), message
    table, lobby = (Crowd(host, old[name][1].channel) for name in ("table", "lobby"))
    await host.run()

    async def press(name, button, who=1):
        """As from a phone that has not seen the message change."""
        data, message = old[name]
        return await host.press(replace(message, data=data), button, who)

    assert "You placed" in (await press("finished", "holdem-review")).text
    assert "Record" in (await press("poker", "poker-again")).text
    assert "Coach" in (await press("draw", "draw-swap")).text
    await press("challenge", "duel-accept", who=4)
    for name, pair in (("duel", (1, 2)), ("challenge", (3, 4))):
        duel = host.messages[old[name][1].message_id]
        for who in pair:
            await host.press(await host.press(duel, "hand", who), "Draw", who)
        await until(lambda duel=duel: "Head to head" in host.latest(duel).text)
    puzzle = await press("daily", "daily-mark")
    for button in ("Swap", "Next", "", "Swap", "Next", "", "Swap"):
        puzzle = await host.press(puzzle, button)
    assert "Score" in puzzle.text

    assert "You called 10" in (await press("table", "holdem-move:8:2:1:call", 2)).text
    await press("lobby", "holdem-start", 5)
    for crowd in (table, lobby):
        crowd.play()
    await until(lambda: table.is_over and lobby.is_over, 200)
    assert query(path, "SELECT sum(chips) FROM holdem_seats WHERE event = 8") == [(4500,)]
    (name, content), _ = (await host.slash("verify", hand=8)).files
    Path(name).write_bytes(content)
    assert pokerbot("replay", name).status == 0
    await host.stop()
    assert_totals_match_a_recount(path)


async def test_a_tournament_of_format_10_goes_on_from_its_command_by_its_old_rules(host):
    path = in_use(SAMPLE.with_name("format-10.sqlite"))
    crowd = Crowd(host, CHANNEL + 7, think=(25, 35), style=steady)
    await host.run()
    for who in range(20, 31):
        await host.slash("tournament", who, **crowd.where)
    standings = await host.slash("tournament", 99, admin=True, **crowd.where)
    menu = await host.press(standings, "More…", 99, admin=True)
    await host.press(menu, "Resume", 99, admin=True)
    crowd.play()
    fourth_level = "SELECT 1 FROM holdem_hands WHERE event = 15 AND big_blind = 100"
    await until(lambda: query(path, fourth_level), 3000, every=30)
    assert not any("Time bank" in seat.text for seat in crowd.seats.values())
    crowd.style, crowd.think = shove, (0, 0)
    await until(lambda: crowd.is_over, 1000)
    await crowd.stop()
    stakes = "SELECT DISTINCT big_blind, ante FROM holdem_hands WHERE event = 15 ORDER BY 1"
    assert query(path, stakes)[:4] == [(20, 0), (30, 0), (50, 0), (100, 0)]
    assert query(path, "SELECT level_lasts FROM holdem_events WHERE number = 15") == [(600,)]
    for number, who in ((15, 20), (10, 1)):
        assert "Seed" in (await host.slash("verify", who, hand=number)).text
    assert_totals_match_a_recount(path)


async def test_a_tournament_that_had_not_begun_takes_the_new_rules_and_closes_its_cards(host):
    path = Path("poker.db")
    path.write_bytes(SAMPLE.with_name("format-10.sqlite").read_bytes())
    query(path, "UPDATE holdem_games SET stage = 'lobby' WHERE number = 15")
    await schema.prepare(path)
    async with schema.snapshot(path) as sql:
        event, agreed = await rows.load(sql, 15), await consent.read(sql, 15)
    assert (event.terms.clock, event.terms.chips, event.terms.open_cards) == (20, 10_000, False)
    assert event.form == TOURNAMENT and not agreed.is_opened


@pytest.mark.parametrize(
    ("stage", "first_big_blind", "entry_closes_after"),
    [("playing", 20, 3 * 520), ("check-in", 60, 30 * 60), ("lobby", 60, 30 * 60)],
)
async def test_only_a_night_of_format_15_that_has_begun_keeps_its_blinds_and_late_entry(
    host, stage, first_big_blind, entry_closes_after
):
    path = in_use(SAMPLE.with_name("format-15.sqlite"))
    query(path, "UPDATE holdem_events SET stage = ?, level_lasts = 520 WHERE number = 18", stage)
    await schema.prepare(path)
    async with schema.snapshot(path) as sql:
        night = await rows.load(sql, 18)
    assert night.stakes.blinds.big == first_big_blind
    assert late_entry.is_open(replace(night, played=entry_closes_after - 1))
    assert not late_entry.is_open(replace(night, played=entry_closes_after))


async def test_events_from_before_the_upgrade_are_counted_in_the_background(host):
    in_use(SAMPLE.with_name("format-10.sqlite"))
    await host.run()
    await asyncio.sleep(10)
    assert query("poker.db", "SELECT count(*), sum(knockouts) FROM holdem_styles") == [(2, 1)]
    assert not query("poker.db", "SELECT 1 FROM matches WHERE number = 10")


async def test_a_count_that_was_half_done_is_finished_and_posts_nothing(host):
    path = in_use(SAMPLE.with_name("format-15.sqlite"))
    [(dealt,)] = query(path, "SELECT total(dealt) FROM holdem_styles WHERE season = 0")
    query(path, "DELETE FROM matches")
    query(path, "DELETE FROM jobs WHERE kind != 'count-events'")
    query(path, "DELETE FROM holdem_highlights WHERE event = 10")
    query(path, "UPDATE holdem_events SET is_counted = 0 WHERE number = 10")
    await host.run()
    await asyncio.sleep(10)
    assert query(path, "SELECT is_counted FROM holdem_events WHERE number = 10") == [(1,)]
    # Its one hand was dealt to two people. The event that had been counted adds nothing.
    assert query(path, "SELECT total(dealt) FROM holdem_styles WHERE season = 0") == [(dealt + 2,)]
    assert not host.messages and not query(path, "SELECT 1 FROM matches")


@pytest.mark.parametrize("stacks", ["not JSON", "[]"])
async def test_a_damaged_hand_stops_its_events_count_and_leaves_its_result(host, errors, stacks):
    path = in_use(SAMPLE.with_name("format-13.sqlite"))
    result = "SELECT ending, place FROM holdem_events JOIN holdem_players ON event = number"
    before = query(path, f"{result} WHERE event = 10")
    # This hand is not the table's last, so only the count reads it.
    query(
        path,
        """INSERT INTO holdem_hands (event, number, entries, stacks, small_blind, big_blind, moves)
            VALUES (10, 0, '[1, 2]', ?, 10, 20, 'fold')""",
        stacks,
    )
    await host.run()
    await asyncio.sleep(20)
    [error] = errors()
    assert "Set aside holdem 10" in error.getMessage()
    assert query(path, f"{result} WHERE event = 10") == before
    assert not query(path, "SELECT 1 FROM matches WHERE number = 10")
