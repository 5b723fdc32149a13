"""Old messages keep their buttons for ever, so each id here must always do what it does."""

from pathlib import Path

from bot.commands.catalog import HANDLERS
from bot.poker.hand import Player
from tests.records import count, give, query


async def test_poker_takes_the_pick(room, ann):
    await ann.press_id(await ann.slash("poker", card="1"), "poker:12")
    assert query(room.path, "SELECT substr(cards, 1, 3) FROM hands")[1] == ("12 ",)


async def test_draw_takes_the_hand_and_then_a_place_or_the_marks_seen(room, ann):
    table = await ann.press_id(await ann.slash("odds"), "draw")
    for button, marks in (("draw-mark:1:3:1", 8), ("draw-mark:1:0:1", 9), ("draw-mark:1:3:0", 1)):
        await ann.press_id(table, button)
        assert query(room.path, "SELECT marks FROM draws") == [(marks,)]
    await ann.press_id(table, "draw-swap:1:0")
    assert count(room.path, "hands") == 0
    assert "Coach" in (await ann.press_id(table, "draw-swap:1:1")).text


async def test_a_duels_buttons_take_its_number(room, ann, bob):
    for member, button, ending in (
        (bob, "duel-decline:1", "declined"),
        (ann, "duel-withdraw:2", "withdrawn"),
        (bob, "duel-accept:3", "The duel is on"),
    ):
        table = await member.press_id(await ann.slash("duel", opponent=bob), button)
        assert ending in table.text
    anns, bobs = [await member.press_id(table, "duel-hand:3") for member in (ann, bob)]
    for button in ("duel-mark:3:4:1", "duel-mark:3:1:1", "duel-mark:3:4:0"):
        marked = await ann.press_id(anns, button)
    assert marked.cards("Swapping") == [anns.cards("You")[1]]
    assert "You have drawn" in (await ann.press_id(anns, "duel-swap:3:2")).text
    assert "Showdown" in (await bob.press_id(bobs, "duel-swap:3:0")).text
    assert "**Bob** challenges **Ann**" in (await bob.press_id(table, "duel-rematch:3")).text


async def test_board_takes_the_board_the_period_its_owner_and_the_page(room, ann, bob):
    for user in range(1, 12):
        await give(room.database, Player(user, room.server.id, f"P{user}"), "w")
    board = await ann.slash("leaderboard")
    turned = await ann.press_id(board, f"board:streak:week:{ann.id}:2")
    assert (turned.id, turned.embed.title) == (board.id, "Streak, this week")
    assert "P11 " in turned.text and "P10 " not in turned.text
    assert (await bob.press_id(board, f"board:wins:all:{ann.id}:1")).private
    for by in ("wins", "win-rate", "points", "streak", "accuracy", "duels"):
        for period in ("all", "month", "week", "today"):
            assert (await ann.press_id(board, f"board:{by}:{period}:{ann.id}:1")).embed.title


async def test_history_takes_the_page(room, ann):
    await give(room.database, ann.player, "w" * 6)
    page = await ann.press_id(await ann.slash("history"), "history:2")
    assert "Hand 1:" in page.text and "Hand 2:" not in page.text


async def test_deleting_takes_whose_records(room, ann, bob):
    boss = room.join("Boss", manager=True)
    for member in (ann, bob, boss):
        await member.slash("poker", card="1")
    for member, command, button, left in (
        (ann, "forget-me", "cancel", 3),
        (ann, "forget-me", f"forget:{bob.id}", 3),
        (ann, "forget-me", f"forget:{ann.id}", 2),
        (boss, "reset", f"reset:{bob.id}", 1),
        (boss, "reset", "reset:all", 0),
    ):
        reply = await member.press_id(await member.slash(command), button)
        assert count(room.path, "hands") == left and "don't know" not in reply.text


def test_every_control_keeps_its_name_and_the_types_of_its_arguments():
    offered = {":".join([h.name, *(kind.__name__ for kind in h.types)]) for h in HANDLERS.values()}
    assert offered == set(Path(__file__).with_name("controls.txt").read_text().split())
