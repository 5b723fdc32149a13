import discord
import pytest

from bot.leagues.paste import columns, matching, reading
from bot.leagues.typed_points import read_points
from bot.poker.refusal import Refusal
from tests.chat.holdem.test_season import adjust, panel, play, totals
from tests.support.records import dump, query


async def paste(boss, text):
    return await boss.type_in(await panel(boss), "Paste standings", text)


async def bring_over(boss, text):
    return await boss.press(await paste(boss, text), "Apply")


@pytest.fixture
def searches(monkeypatch):
    """The names that the bot has searched for. A search for Slow times out."""
    names = []
    query_members = discord.Guild.query_members

    async def search(guild, name, **options):
        names.append(name)
        if name == "Slow":
            raise TimeoutError
        return await query_members(guild, name, **options)

    monkeypatch.setattr(discord.Guild, "query_members", search)
    return names


@pytest.mark.parametrize("name", ["Ann", "R2 D2", "Player 2", "50 Cent"])
def test_each_form_of_a_line_gives_the_name_its_points(name):
    for form in [
        *("{} 1200", "1 {} 1200", "1st {} 1200", "3) {}: 1,200 pts", "{} - 1200", "🥇 @{} 1200"),
        *("1,{},1200", '"{}","1200"', "{} | 1200", "| 1 | {} | 1200 |", "{}\t1200.0", "{},1200"),
        *("{}, 1,200", "{};1 200", "3\t{}\t1200\r", "1. {} · 1200 points · 2 nights · 1 win"),
        "Rank Name Wins Points\n1 {} 3 1200",
        "Wins,Pts,Player\n3,1200,{}",
        "```csv\nrank,name,points,nights\n1, {} ,1200,3\n```",
        '\ufeff"rank","name","points","nights"\n1,"\'{}",1200,3',
    ]:
        (line,) = reading.read(form.format(name)).lines
        cells = {name: next((each.cells for each in line.readings if each.name == name), [])}
        (column,) = columns.with_numbers(cells)
        assert columns.points_in(cells, column) == {name: 1200}, form


@pytest.mark.parametrize("cell", ["1.200", "120.000", "12.5", "12,5", "0,120", "1234567"])
def test_a_number_that_is_not_plainly_whole_is_not_read(cell):
    assert read_points(cell) is None


def test_a_row_that_is_wider_than_its_heading_is_not_read():
    (line,) = reading.read("name,points,nights\nAnn,1,200,3").lines
    assert not line.readings


def test_a_row_with_an_empty_name_is_not_read():
    (line,) = reading.read('name,points\n"",10').lines
    assert not line.readings


def test_a_paste_has_at_most_90_lines_below_its_heading():
    assert len(reading.read("Name Points\n" + "Ann 1\n" * 90).lines) == 90
    with pytest.raises(Refusal, match="91 lines"):
        reading.read("Ann 1\n" * 91)


def test_the_last_line_of_a_full_box_is_left_out():
    found = reading.read("Ann 120".ljust(3993) + "\nBob 12")
    assert found.was_cut_short and [line.text for line in found.lines] == ["Ann 120"]


async def test_a_paste_waits_for_apply_and_a_later_one_replaces_it(room, ann, bob, boss):
    await adjust(boss, ann, "26 for hosting")
    asked = await paste(boss, "Ann 120\nBob 95")
    assert "Ann: 26 → **146**" in asked.text and await totals(ann) == {"Ann": 26}
    await room.restart()
    apply = asked.buttons["Apply"].custom_id
    assert "Manage Events" in (await ann.press_id(await boss.slash("season"), apply)).text
    for _ in range(2):
        first = await boss.press_id(asked, apply)
        assert "have been brought over" in first.text
    assert "Apply" not in (await paste(boss, "Ann 120\nBob 95")).buttons
    second = await bring_over(boss, "Ann 100")
    assert await totals(ann) == {"Ann": 126, "Bob": 95}
    assert "pasted since then" in (await boss.press(first, "Undo")).text
    await boss.press(second, "Undo")
    assert await totals(ann) == {"Ann": 146, "Bob": 95}
    await bring_over(boss, "Ann 0")
    assert await totals(ann) == {"Ann": 26, "Bob": 95}


async def test_a_download_changes_nothing_in_its_own_season_and_fills_the_next(
    room, ann, bob, boss
):
    await play(room, boss, [ann, bob])
    before = await totals(ann)
    download = await boss.press(await boss.slash("season"), "Download")
    sheet = (await download.message.attachments[0].read()).decode()
    assert "own download" in (await paste(boss, sheet)).text
    retyped = "\n".join(f"{name} {points}" for name, points in before.items())
    assert "has these points already" in (await paste(boss, retyped)).text
    await boss.press(await boss.slash("season", new="Spring"), "Yes, close it")
    await bring_over(boss, sheet)
    assert await totals(ann) == before


async def test_with_several_numbers_and_no_heading_the_bot_asks(room, ann, boss):
    room.join("Player 2")
    asked = await paste(boss, "1 Ann 3 120\n2 Player 2 1 95")
    await boss.press(await boss.choose(asked, "The points", "120"), "Apply")
    assert await totals(ann) == {"Ann": 120, "Player 2": 95}


async def test_each_bad_line_is_named_with_its_cause_and_the_rest_apply(room, ann, boss, searches):
    for name in ("Alex", "Alex", "Cy", "Di", "Ed", "Slow"):
        room.join(name)
    lines = 'Ann 120\n"",10\nAlex 4\nCy 1.200\nDi 1\nDi 2\nEd 1 200\nSlow 5\nZed 3'
    asked = await paste(boss, lines)
    for cause_and_line in [
        'then points.\n\\"\\"\\,10\n\n',
        "so use their username.\nAlex 4\n\n",
        "such as 1200.\nCy 1\\.200\nEd 1 200\n\n",
        "more than one line.\nDi 1\nDi 2\n\n",
        "in a minute.\nSlow 5\n\n",
        "so try their username.\nZed 3\n\n",
    ]:
        assert cause_and_line in asked.text
    await boss.press(asked, "Apply")
    assert await totals(ann) == {"Ann": 120}


async def test_a_search_that_discord_cut_short_matches_nobody(room, boss, monkeypatch):
    monkeypatch.setattr(matching, "MOST_MEMBERS_FOUND", 2)
    room.join("Cy")
    room.join("Cyril")
    assert "so use their username.\nCy 5" in (await paste(boss, "Cy 5")).text


async def test_a_cancelled_or_forgotten_paste_leaves_nothing_stored(room, boss):
    room.join("Zelda")
    await boss.press(await paste(boss, "Zelda 5"), "Cancel")
    assert "Zelda" not in dump(room.path)
    asked = await paste(boss, "Zelda 5")
    room.clock.set_ahead(25 * 60 * 60)
    await room.restart()
    assert not query(room.path, "SELECT 1 FROM pasted_lines")
    assert "over a day old" in (await boss.press(asked, "Apply")).text


async def test_known_players_need_no_search_and_searches_keep_to_the_limit(room, boss, searches):
    names = [room.join(f"{'*' * 29}a{n:02}").player.name for n in range(90)]
    asked = await paste(boss, "\n".join(f"{name} 999999" for name in names))
    assert "90 members" in asked.text
    assert "Next" in (await boss.press(asked, "List all")).buttons
    await boss.press(asked, "Apply")
    assert "Next" in (await boss.press(await boss.slash("season"), "Changes")).buttons
    assert "90 members" in (await paste(boss, "\n".join(f"{name} 5" for name in names))).text
    assert len(searches) == 90
    strangers = await paste(boss, "\n".join(f"Stranger{n} 1" for n in range(90)))
    assert "80 lines left out.** I could not search" in strangers.text and len(searches) == 100
