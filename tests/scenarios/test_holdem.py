import asyncio
import logging
import re
import signal
from pathlib import Path

from tests.scenarios.steps import private, start
from tests.support.crowd import Crowd, steady
from tests.support.player import label
from tests.support.records import assert_totals_match_a_recount, query
from tests.support.standin import CHANNEL
from tests.support.waiting import until

DATABASE = Path("poker.db")


async def kill_and_restart(host, crowd):
    await crowd.stop()
    await host.stop(signal.SIGKILL)
    await host.run()


def assert_no_trouble(host, crowd):
    assert not host.limited and not re.search("ERROR|WARNING", host.logged)
    assert_no_stall(crowd)


def assert_no_stall(crowd, longest_wait=2.5):
    """From one turn to the next. The longest rightful wait is an all-in and its result, 15 s."""
    assert crowd.longest_stall < 17 and max(crowd.waits, default=0) < longest_wait


async def test_nine_finish_a_game_from_their_seats_with_chat_and_a_delay(host):
    host.delay = 0.15
    await host.run()
    await host.join()
    crowd = await start(host, 9)
    crowd.chat(every=1)
    crowd.play()
    await until(lambda: crowd.is_over, 200)
    await crowd.stop()
    await until(lambda: all("You placed" in crowd.seats[who].text for who in range(1, 10)))
    assert [len(private(host, who)) for who in range(1, 10)] == [1] * 9
    await until(lambda: len([m for m in host.screen(None) if not m.chat]) == 2)
    assert query(DATABASE, "SELECT max(chips) FROM holdem_seats") == [(13_500,)]
    assert not query(DATABASE, "SELECT 1 FROM holdem_hands WHERE moves LIKE '%timeout%'")
    assert_no_trouble(host, crowd)


async def test_four_players_play_to_a_winner_through_kill_9(host, pokerbot, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    await host.run()
    crowd = await start(host, 4)
    who = crowd.to_act
    await host.submit(await host.press(crowd.seats[who], "Raise…", who), "3bb", who)
    await until(lambda: crowd.to_act not in (None, who))

    async def seats():
        await crowd.press_all(crowd.public, "My seat", range(1, 5))
        await asyncio.sleep(1)
        return [re.sub("<t:.*>", "", crowd.seats[who].text) for who in range(1, 5)]

    before = await seats()
    await kill_and_restart(host, crowd)
    assert await seats() == before
    crowd.play()
    await until(lambda: crowd.is_over, 200)
    assert query(DATABASE, "SELECT max(chips) FROM holdem_seats") == [(6000,)]
    (name, content), _ = (await host.slash("verify")).files
    Path(name).write_bytes(content)
    assert pokerbot("replay", name).status == 0
    [(seed,)] = query(DATABASE, "SELECT seed FROM holdem_events")
    assert seed.hex() not in host.logged and not re.search("[♣♦♥♠]", host.logged)
    assert_no_trouble(host, crowd)


async def test_twelve_share_a_drop_in_table_through_kill_9_and_the_nets_add_up(host):
    await host.run()
    crowd, topped_up = Crowd(host), set()
    await crowd.open(12, form="drop-in")
    assert "**3rd** in line" in crowd.seats[12].text
    crowd.play()

    async def top_up_until(done):
        while not done():
            for who, seat in list(crowd.seats.items()):
                if "You have **0** (0 BB)\nNet **-" in seat.text and label(seat, "Top up"):
                    await host.press(seat, "Top up", who)
                    topped_up.add(who)
            await asyncio.sleep(0.2)

    async with asyncio.timeout(200):
        await top_up_until(lambda: topped_up and max(crowd.hands) >= 2)
        await kill_and_restart(host, crowd)
        await crowd.press_all(crowd.public, "My seat", range(1, 13))
        for who in (3, 4, 5):
            for button in ("More…", "Leave", "Yes"):
                await host.press(crowd.seats[who], button, who)
        crowd.play()
        await top_up_until(lambda: len(crowd.cards_seen_at) == 12 and max(crowd.hands) >= 4)
    shown = crowd.public
    for button in ("More…", "Close table", "Yes"):
        shown = await host.press(shown, button, 99, admin=True)
    await until(lambda: crowd.is_over)
    nets = re.findall(r"(?m)^\*\*([-+\d,]+)\*\* Player", crowd.public.text)
    assert len(nets) == 12 and any(nets) and sum(int(net.replace(",", "")) for net in nets) == 0
    assert_no_trouble(host, crowd)


async def test_thirty_play_a_tournament_to_its_winner_through_kill_9(host):
    await host.run()
    await host.join()
    crowd = Crowd(host)
    post = await host.slash("tournament", 99, admin=True)
    await crowd.press_all(post, "Enter", range(1, 31))
    await host.press(post, "Start", 99, admin=True)
    await until(lambda: len(crowd.cards_seen_at) == 30)
    assert sum(method == "POST" and "webhooks" in path for method, path, _ in host.requests) == 0
    crowd.chat(every=3)
    crowd.play()
    await until(lambda: query(DATABASE, "SELECT count(*) FROM holdem_tables") < [(4,)], 100, 0.2)
    await kill_and_restart(host, crowd)
    crowd.play()
    await until(lambda: crowd.is_over, 300)
    await crowd.stop()
    assert query(DATABASE, "SELECT max(chips), count(*) FROM holdem_seats") == [(300_000, 30)]
    assert not query(DATABASE, "SELECT 1 FROM holdem_hands WHERE moves LIKE '%timeout%'")
    [winner] = re.findall(r"(Player\d+x) wins!", crowd.public.text)
    assert f"**1.** {winner} · 55 points · 1 night · 1 win" in (await host.slash("season")).text
    assert_totals_match_a_recount(DATABASE)
    assert_no_trouble(host, crowd)


async def test_when_chat_buries_more_seats_than_may_be_sent_they_are_edited_in_place(host):
    await host.run()
    await host.join()
    crowd = await start(host, 9, chips=50_000)
    crowd.style = lambda chance: ("Check", "Call")
    crowd.chat(every=0.05)
    crowd.play()
    await until(lambda: crowd.moves >= 45, 60)
    await crowd.stop()
    sent = sum(method == "POST" and "webhooks" in path for method, path, _ in host.requests)
    assert 10 < sent <= 22
    assert_no_trouble(host, crowd)


async def test_a_seat_that_discord_will_not_take_holds_up_no_other(host):
    await host.run()
    crowd = await start(host, 4)
    stuck = next(who for who in (2, 3, 4) if "Call 20" not in str(crowd.seats[who].controls))
    token = f"t{crowd.seats[stuck].id}"
    host.trouble = lambda method, path, *_: "drop" if token in path else None
    crowd.style = steady
    crowd.play()
    await until(lambda: max(crowd.hands) > 1, 100)
    await crowd.stop()
    assert not query(DATABASE, "SELECT 1 FROM holdem_hands WHERE moves LIKE '%timeout%'")
    assert_no_stall(crowd, longest_wait=4)  # that seat's own player comes back by a ping


async def test_a_double_click_moves_once(host):
    await host.run()
    crowd = await start(host, 2)
    first = crowd.to_act
    await crowd.move("Call")
    await until(lambda: crowd.to_act not in (None, first))
    who = crowd.to_act  # the big blind, who is first again after the flop
    await asyncio.gather(*(host.press(seat, "Check", who) for seat in [crowd.seats[who]] * 2))
    assert query(DATABASE, "SELECT moves FROM holdem_hands") == [("call call",)]
    assert len(private(host, who)) == 1


async def test_updates_through_the_channel_are_merged_inside_its_rate_limit(host):
    await host.run()
    crowd = await start(host, 2)
    panels = [await host.press(crowd.public, "More…", who) for who in range(3, 10)]
    await kill_and_restart(host, crowd)  # with no token for the table
    host.requests.clear()
    for panel in panels:
        await host.press(panel, "Join", panel.who)
        await asyncio.sleep(0.1)
    await until(lambda: crowd.public.text.count("in from next hand") == 7)
    edits = [path for method, path, _ in host.requests if path.startswith("channels/")]
    assert not host.limited and 2 < len(edits) < 8


async def test_no_press_waits_for_room_in_the_channel(host):
    await host.run()
    for who in range(10, 50):
        await host.slash("duel", who)
    crowd = await start(host, 2)
    await host.stop()
    await host.run()  # and each of the 40 challenges is to be written again through the channel

    def written():
        return sum(path.startswith("channels/") for _, path, _ in host.requests)

    await until(lambda: written() >= 3)
    for who in (1, 2):
        await host.slash("holdem", who)
    await crowd.move("Fold")
    await until(lambda: 2 in crowd.hands and written() >= 6)
    assert written() < 40
    assert_no_trouble(host, crowd)


async def test_a_ping_is_sent_once_across_a_dropped_gateway_and_a_restart(host):
    await host.run()
    crowd = await start(host, 2, clock=15)
    await until(lambda: any("your turn" in message.text for message in host.messages.values()))
    [ping] = [message for message in host.messages.values() if "your turn" in message.text]
    assert re.fullmatch(r"<@\d+>, it is your turn\.", ping.text)
    await host.ws.close(code=4000)
    await asyncio.sleep(3)
    await host.stop()
    await host.run()
    await crowd.move("Fold")
    await until(lambda: not any("your turn" in message.text for message in host.messages.values()))
    assert sum("your turn" in str(body) for _, _, body in host.requests) == 1


async def test_a_tables_message_is_never_sent_with_a_token_from_another_channel(host):
    await host.run()
    crowd = await start(host, 2)
    who = crowd.to_act  # so that their leaving ends the hand, and the game
    elsewhere = await host.slash("holdem", who, channel=CHANNEL + 1)
    await host.press(await host.press(elsewhere, "Leave it", who), "Yes", who)
    await until(lambda: crowd.is_over)
    assert not host.screen(None, CHANNEL + 1)


async def test_a_public_reply_that_arrived_unconfirmed_is_never_taken_for_a_seat(host):
    await host.run()
    lost = iter(["lose"] * 4 + ["drop"] * 4)  # the reply, and then the apology
    host.trouble = lambda method, path, *_: next(lost, None) if "callback" in path else None
    crowd = Crowd(host)
    lobby = await host.slash("holdem", form="drop-in")
    await until(lambda: "did not take" in host.logged)
    await host.press(lobby, "Join", 2)
    await until(lambda: "Hand 1" in crowd.public.text)
    await host.press(crowd.public, "My seat")
    assert len(crowd.cards_seen_at) == 2
    assert all(message.private for message in host.messages.values() if "You have" in message.text)
