import pytest

from tests.support.records import count, dump, query


@pytest.fixture
async def boss(room, ann, bob):
    """A manager, in a server where Ann and Bob have played. Ann has played elsewhere too."""
    for play in (ann.slash, bob.slash, ann.direct):
        await play("poker", card="1")
    return room.join("Boss", manager=True)


def left(room):
    return query(room.path, "SELECT user_id, server_id FROM hands ORDER BY id")


async def test_forget_me_deletes_everywhere_and_only_after_the_button(room, ann, bob, boss):
    asked = await ann.slash("forget-me")
    assert asked.private and count(room.path, "hands") == 3
    await room.restart()
    assert not (await ann.press(asked, "Delete")).buttons
    assert str(ann.id) not in dump(room.path)
    assert left(room) == [(bob.id, room.server.id)]
    assert "Hand 4 " in (await ann.slash("poker", card="1")).text


async def test_cancel_deletes_nothing(room, ann, boss):
    assert not (await ann.press(await ann.slash("forget-me"), "Cancel")).buttons
    assert count(room.path, "hands") == 3


async def test_reset_clears_one_member_or_the_server_and_nowhere_else(room, ann, bob, boss):
    await boss.press(await boss.slash("reset", player=ann), "Delete")
    assert left(room) == [(bob.id, room.server.id), (ann.id, ann.id)]
    await boss.press(await boss.slash("reset"), "Delete")
    assert left(room) == [(ann.id, ann.id)]


async def test_reset_needs_manage_server_even_where_the_server_lists_it_for_all(room, ann):
    [command] = [c for c in await room.env.bot.tree.fetch_commands() if c.name == "reset"]
    assert command.default_member_permissions.manage_guild
    room.server.set_command_permissions(command, {room.server.default_role: True})
    reply = await ann.slash("reset")
    assert "Manage Server" in reply.text and not reply.buttons


async def test_reset_needs_manage_server_to_confirm(room, boss):
    asked = await boss.slash("reset")
    room.server.remove_member(boss.actor)
    demoted = room.join("Boss", user=boss.actor.user)
    assert "Manage Server" in (await demoted.press(asked, "Delete")).text
    assert count(room.path, "hands") == 3


async def test_reset_says_whose_records_went_or_that_there_were_none(ann, boss):
    for options, told in (
        ({"player": ann}, "Deleted the records of **Ann**"),
        ({"player": ann}, f"<@{ann.id}> had no records"),
        ({}, "Deleted the records of 1 player"),
        ({}, "This server had no records"),
    ):
        assert told in (await boss.press(await boss.slash("reset", **options), "Delete")).text


async def test_forget_me_leaves_nothing_of_a_direct_message(room, ann):
    await ann.direct("daily")
    await ann.direct("holdem", computers=1)
    await ann.press(await ann.slash("forget-me"), "Delete")
    await room.env.advance_time(2.1)  # for the last edit of its seat, whose token may be spent
    assert str(ann.id) not in dump(room.path)
