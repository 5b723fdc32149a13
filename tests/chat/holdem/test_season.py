import re

from tests.support.records import dump, query
from tests.support.simcord_room.night import begun
from tests.support.simcord_room.room import Seen


async def play(room, boss, members, **options):
    """The winner, and the results."""
    results = await (await begun(room, boss, members, **options)).play_to_the_end()
    return next(each for each in members if f"{each.player.name} wins" in results.text), results


async def totals(member):
    rows = re.findall(r"\.\*\* (.+?) · (-?\d+) point", (await member.slash("season")).text)
    return {name: int(points) for name, points in rows}


async def panel(boss):
    return await boss.press(await boss.slash("season"), "Manage")


async def adjust(boss, member, typed):
    menus = await panel(boss)
    chosen = await boss.actor.select(menus.message, [member.actor], custom_id="season-ask-points:1")
    return await boss.type_in(Seen.of(chosen), "Type the points", typed)


async def test_a_change_of_scoring_scores_the_whole_season_again_and_is_listed(
    room, ann, bob, boss
):
    for _ in range(3):
        _, results = await play(room, boss, [ann, bob])
    assert "+14 points" in results.text and sum((await totals(ann)).values()) == 3 * 24
    await boss.type_in(await panel(boss), "Best nights", " 1 ")
    assert max((await totals(ann)).values()) == 14
    assert (await ann.press(await ann.slash("season"), "My points")).text.count("not among") == 2
    await boss.choose(
        await boss.type_in(await panel(boss), "Best nights", "All"), "Scale", "Scale: even"
    )
    assert sum((await totals(ann)).values()) == 3
    changes = (await ann.press(await ann.slash("season"), "Changes")).text
    assert changes.count("by Boss, <t:") == 3 and "best 1 night" in changes
    assert query(room.path, "SELECT kind, reason, scale, best FROM season_changes") == [
        ("best-nights", "", None, 1),
        ("best-nights", "", None, None),
        ("scale", "", "even", None),
    ]
    assert query(room.path, "SELECT total(points) FROM holdem_players") == [(3,)]  # the board's own


async def test_a_friendly_does_not_count_until_that_is_undone(room, ann, bob, boss):
    winner, results = await play(room, boss, [ann, bob], friendly=True)
    assert "A friendly" in results.text and "+" not in results.text and not await totals(ann)
    await boss.choose(await panel(boss), "Count a night, or not", "make it count")
    assert (
        f"{winner.player.name} · 14 points · 1 night · 1 win · 1 knockout"
        in (await ann.slash("season")).text
    )
    await boss.choose(await panel(boss), "Count a night, or not", "make it a friendly")
    assert not await totals(ann)


async def test_a_night_alone_against_computers_never_counts(room, ann, boss):
    await (await begun(room, boss, [ann], computers=1)).play_to_the_end()
    assert not await totals(ann)


async def test_an_adjustment_needs_a_reason_and_a_manager_and_can_be_undone_once(room, ann, boss):
    assert "then the reason" in (await adjust(boss, ann, "5")).text
    made = await adjust(boss, ann, "−5 *misdeal*")
    assert await totals(ann) == {"Ann": -5}
    how = await boss.choose(await boss.slash("season"), "Night by night", "Ann")
    assert r"**-5** \*misdeal\* · by Boss" in how.text
    undo, public = made.buttons["Undo"].custom_id, await boss.slash("season")
    for button in (undo, "season-manage:1", "season-ask-best:1", "season-friendly:1"):
        assert "Manage Events" in (await ann.press_id(public, button)).text
    for _ in range(2):
        await boss.press_id(made, undo)
    assert not await totals(ann)


async def test_a_change_outlasts_its_maker_but_not_its_member(room, ann, bob, boss):
    await adjust(boss, ann, "+7 for hosting")
    await adjust(boss, bob, "+3 for snacks")
    for member in (boss, bob):
        await member.press(await member.slash("forget-me"), "Delete")
    assert "by a deleted member" in (await ann.press(await ann.slash("season"), "Changes")).text
    assert await totals(ann) == {"Ann": 7} and not re.search("snacks|Boss", dump(room.path))
