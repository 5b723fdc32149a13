import asyncio
import re
import signal
from pathlib import Path

from tests.host import until
from tests.records import query

DATABASE = Path("poker.db")


def table(host):
    shown = [
        message for message in host.messages.values() if message.controls and not message.private
    ]
    return max(shown, key=lambda message: message.message_id)


def to_act(host):
    found = re.search(r"Player(\d+)x\*\* to act", table(host).text)
    return found and int(found[1])


async def start(host, players, **options):
    lobby = await host.slash("holdem", **options)
    for who in range(2, players + 1):
        await host.press(lobby, "Join", who)
    await host.press(lobby, "Start")
    await until(lambda: to_act(host))


async def move(host, *labels):
    enabled = [control["label"] for control in table(host).controls if not control["disabled"]]
    label = next(label for label in labels if any(each.startswith(label) for each in enabled))
    await host.press(table(host), label, to_act(host))


async def test_four_players_play_to_a_winner_through_kill_9(host):
    await host.run()
    await start(host, 4)
    await host.submit(await host.press(table(host), "Raise…", to_act(host)), "3bb", to_act(host))
    await move(host, "Call")
    cards = [(await host.press(table(host), "My cards", who)).text for who in range(1, 5)]
    [(since,)], turn = query(DATABASE, "SELECT since FROM holdem_games"), to_act(host)

    await host.stop(signal.SIGKILL)
    await host.run()
    await until(lambda: query(DATABASE, "SELECT since FROM holdem_games") > [(since,)])
    assert [(await host.press(table(host), "My cards", who)).text for who in range(1, 5)] == cards
    assert to_act(host) == turn

    while "Game over" not in table(host).text:
        await move(host, "All in", "Call", "Check")
        await until(lambda: to_act(host) or "Game over" in table(host).text)
    assert query(DATABASE, "SELECT max(chips) FROM holdem_seats") == [(6000,)]
    [(name, content)] = (await host.slash("verify")).files
    Path(name).write_bytes(content)
    assert (await host.finish("replay", name))[0] == 0
    assert not host.limited and not re.search("ERROR|WARNING", host.logged)


async def test_a_double_click_moves_once(host):
    await host.run()
    await start(host, 2)
    await move(host, "Call")
    seen, who = table(host), to_act(host)  # the big blind, who is first again after the flop
    answers = await asyncio.gather(*(host.press(seen, "Check", who) for _ in "12"))
    assert sorted(answer.private for answer in answers) == [False, True]
    assert query(DATABASE, "SELECT moves FROM holdem_hands") == [("call call",)]


async def test_updates_through_the_channel_are_merged_inside_its_rate_limit(host):
    await host.run(POKER_LOG_LEVEL="DEBUG")
    await start(host, 2)
    panels = [await host.press(table(host), "More…", who) for who in range(3, 10)]
    await host.stop(signal.SIGKILL)
    await host.run(POKER_LOG_LEVEL="DEBUG")  # with no token for the table
    for panel in panels:
        await host.press(panel, "Join", panel.who)
        await asyncio.sleep(0.1)
    await until(lambda: table(host).text.count("in from next hand") == 7)
    edits = [path for method, path, _ in host.requests if path.startswith("channels/")]
    assert not host.limited and 5 < len(edits) < 8
    [(seed,)] = query(DATABASE, "SELECT seed FROM holdem_games")
    assert seed.hex() not in host.logged and not re.search("[♣♦♥♠]", host.logged)


async def test_no_press_waits_for_room_in_the_channel(host):
    await host.run()
    for who in range(10, 50):
        await host.slash("duel", who)
    await start(host, 2)
    await host.stop()
    await host.run()  # and each of the 40 challenges is to be written again through the channel

    def written():
        return sum(path.startswith("channels/") for _, path, _ in host.requests)

    await until(lambda: written() >= 5)
    await host.slash("holdem")
    await move(host, "Fold")
    await until(lambda: "Hand 2" in table(host).text and written() >= 10)
    assert written() < 40 and not host.limited and not re.search("ERROR|WARNING", host.logged)


async def test_a_dropped_gateway_gives_a_whole_clock_and_a_ping_outlives_no_restart(host):
    await host.run()
    await start(host, 2, clock=15)
    await until(lambda: any("your turn" in message.text for message in host.messages.values()))
    before = table(host).text
    await host.ws.close(code=4000)
    await until(lambda: table(host).text != before)
    await host.stop()
    await host.run()
    await move(host, "Call")
    await until(lambda: not any("your turn" in message.text for message in host.messages.values()))
    assert sum("your turn" in str(body) for _, _, body in host.requests) == 1


async def test_a_public_reply_that_arrived_unconfirmed_is_never_taken_for_private_cards(host):
    await host.run()
    await start(host, 2)
    await host.stop(signal.SIGKILL)
    await host.run()
    host.messages = {key: each for key, each in host.messages.items() if not each.private}
    seen, lost = table(host), iter(["lose"] * 4 + ["drop"] * 4)  # the reply, and then the apology
    host.trouble = lambda method, path, *_: next(lost, None) if "callback" in path else None
    await host.slash("holdem")
    await until(lambda: any("you have" in m.text for m in host.messages.values()))
    await host.press(seen, "Fold", to_act(host))
    await host.stop()
    cards = [message for message in host.messages.values() if message.text.startswith("##")]
    assert cards and all(message.private for message in cards)
