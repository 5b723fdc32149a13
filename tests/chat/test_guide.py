import pytest


@pytest.mark.parametrize(
    ("page", "says"),
    [
        ("Pick a card", "no two pairs, straights"),
        ("Pick a card", "first 20 hands"),
        ("Hold'em", "1,500 chips"),
        ("Which hand wins", "Straight flush"),
        ("Fair deals", "commitment"),
    ],
)
async def test_help_has_a_page_for_each_game_and_topic(room, ann, page, says):
    first = await ann.slash("help")
    assert len(first.text) < 500
    await room.restart()
    turned = await ann.choose(first, "Read more about…", page)
    assert turned.id == first.id and says in turned.text


async def test_help_is_private_and_covers_every_command(room, ann):
    reply = await ann.slash("help")
    assert reply.private
    commands = {command.name for command in room.env.bot.tree.get_commands()} - {"help"}
    assert {name for name in commands if f"`/{name}`" in reply.text} == commands


async def test_help_says_what_is_stored_and_how_to_reach_the_host(room, ann):
    assert "Contact" not in (await ann.slash("help")).text
    await room.restart(privacy_url="https://example.org/privacy", contact="@host_1")
    first = await ann.slash("help")
    for seen in (first, await ann.choose(first, "Read more about…", "What is stored")):
        assert "`/forget-me` deletes" in seen.text and "<https://example.org/privacy>" in seen.text
        assert r"Contact: \@host\_1" in seen.text
