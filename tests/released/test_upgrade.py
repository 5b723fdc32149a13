"""What was open under format 2 goes on, with the buttons that it had then."""

import asyncio
import time
from pathlib import Path

from tests.records import assert_totals_match_a_recount, query
from tests.standin import GUILD, Reply

SAMPLE = Path(__file__).parents[1] / "databases/format-2.sqlite"


def posted(host, message_id, *buttons):
    controls = [{"type": 2, "style": 2, "custom_id": id, "label": id} for id in buttons]
    data = {"components": [{"type": 1, "components": controls}]}
    host.messages[message_id] = Reply(0, GUILD, data=data, message_id=message_id)
    return host.messages[message_id]


async def test_an_open_draw_a_challenge_and_a_running_duel_outlive_the_upgrade(host):
    path = Path("poker.db")
    path.write_bytes(SAMPLE.read_bytes())
    query(path, "UPDATE duels SET deadline = ?", int(time.time()) + 300)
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
    assert await host.stop() == 0
    assert "Head to head" in host.messages[messages[9]].text and "ERROR" not in host.logged
    assert_totals_match_a_recount(path)
