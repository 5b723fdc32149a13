import io
import re
import tomllib
import zipfile
from pathlib import Path

import pokerkit
import pytest

from bot.poker.dealer import commitment
from tests.support.records import assert_totals_match_a_recount, count, query
from tests.support.simcord_room.night import Night


@pytest.fixture
async def night(room, ann, bob, cy):
    night = await Night(room, ann, bob, cy).start()
    await night.move("Fold")
    await night.move("Fold")
    await night.wait(6)
    await night.play_to_the_end()
    return night


def by_place(night):
    names = re.findall(r"\*\*\d\w\w\*\* (\w+)", night.table.text)
    return [next(member for member in night.members if member.player.name == n) for n in names]


async def test_a_game_ends_with_places_and_league_points(room, night):
    winner, second, last = by_place(night)
    assert f"**{winner.player.name} wins!**" in night.table.text
    for period in ("all", "month", "week", "today"):
        board = await last.slash("leaderboard", by="holdem", period=period)
        assert f"**1.** {winner.player.name} · 2 beaten · 1 game" in board.text
        assert "/season" not in board.text
    assert "1 game, 1 won\nRank **1** with 2 players beaten" in (await winner.slash("stats")).text
    history = (await second.slash("history")).text
    assert "Game 1: 2nd of 3" in history and "1 player beaten" in history
    assert count(room.path, "matches") == 0
    assert_totals_match_a_recount(room.path)


async def test_play_again_opens_one_table_that_the_others_join(room, night, ann, bob):
    end = night.table
    lobby = await bob.press(end, "Play again")
    for member in (ann, bob):
        assert (await member.press(end, "Play again")).private
    assert "2 of 9:** Bob, Ann" in room.look(lobby).text


async def test_only_three_games_a_day_earn_points(room, ann, bob):
    for game in range(5):
        if game == 4:
            await room.env.advance_time(24 * 3600)
        end = await (await Night(room, ann, bob).start()).play_to_the_end()
        assert ("first 3 games" in end.text) == (game == 3)
    assert query(room.path, "SELECT sum(points) FROM totals WHERE period = 'all'") == [(4,)]
    assert_totals_match_a_recount(room.path)


async def test_a_game_from_before_a_deletion_still_uses_up_the_day(room, ann, bob, monkeypatch):
    monkeypatch.setattr("bot.games.holdem.store.results.COUNTED_A_DAY", 1)
    await (await Night(room, ann, bob).start()).play_to_the_end()
    await ann.press(await ann.slash("forget-me"), "Delete")
    await (await Night(room, ann, bob).start()).play_to_the_end()
    select = f"SELECT count(earned), count(points) FROM holdem_players WHERE user_id = {ann.id}"
    assert query(room.path, select) == [(1, 0)]


async def open_the_cards(boss):
    await boss.press(await boss.press(await boss.slash("verify", hand=1), "Open the cards"), "Yes")


async def test_verify_gives_its_players_a_file_that_replays(room, night, ann, boss, pokerbot):
    await open_the_cards(boss)
    proof = await ann.slash("verify")
    seed = night.stored().seed
    assert proof.private and seed.hex() in proof.text and commitment(seed) in night.lobby.text
    with room.env.time_context():
        await proof.message.attachments[0].save("game-1.phhs")
    done = pokerbot("replay", "game-1.phhs")
    assert done.status == 0 and f"Commitment: {commitment(seed)}" in done.out
    assert "4500" in done.out.splitlines()[-1]
    assert pokerbot("export", "--format", "phh").out == Path("game-1.phhs").read_text("utf-8")
    assert len(pokerbot("export").out.splitlines()) == 1

    assert "Only the players" in (await room.join("Dee").slash("verify", hand=1)).text
    assert "no finished" in (await ann.direct("verify", hand=1)).text


async def test_a_deleted_player_is_in_no_file_and_the_game_goes_with_the_last(
    room, night, pokerbot
):
    for left, member in zip((2, 1, 0), night.members, strict=True):
        await member.press(await member.slash("forget-me"), "Delete")
        exported = pokerbot("export", "--format", "phh").out
        assert member.player.name not in exported and bool(tomllib.loads(exported)) == bool(left)
    assert count(room.path, "holdem_hands") == count(room.path, "holdem_seats") == 0


async def test_nine_awkward_names_fit_and_stay_text(room):
    names = [
        "*" * 32,
        "*" * 32,
        "@everyone",
        "<@123>",
        "\u3164",
        "田中",
        "[a](http://b.c)",
        "שלום",
        "{0}",
    ]
    night = await Night(room, *map(room.join, names)).start()
    for _ in names:
        await night.move("All in")
    await night.wait(15)
    await night.members[0].press(night.table, "Everyone")
    everything = "".join(seen.text for seen in night.members[0].sees())
    assert "<@123>" not in everything and "\u3164" not in everything and not night.pings
    assert re.search(r"田中 \(no\. 6\)", everything)


async def test_pokerkit_reads_a_players_exported_game_to_the_right_stacks(room, night, pokerbot):
    winner, *_ = by_place(night)
    exported = pokerbot("export", "--format", "pokerstars", "--player", winner.id).out
    histories = list(pokerkit.HandHistory.from_pokerstars(exported, error_status=True))
    *_, last = histories[-1]
    assert len(histories) == night.stored().hands
    assert last.stacks[histories[-1].players.index(winner.player.name)] == 4500
    with room.env.time_context():
        assert (
            await (await winner.slash("verify")).message.attachments[1].read()
        ).decode() == exported
    for other in (["--player", 5], ["--player", winner.id, "--since", "2027-01-01"]):
        assert pokerbot("export", "--format", "pokerstars", *other).out == ""
    assert pokerbot("export", "--format", "pokerstars").status == 2


async def test_a_manager_gets_the_file_and_large_ones_are_zipped(
    room, night, ann, boss, monkeypatch
):
    await open_the_cards(boss)
    assert [f.filename for f in (await boss.slash("verify", hand=1)).message.attachments] == [
        "game-1.phhs"
    ]
    monkeypatch.setattr("bot.games.holdem.commands.proof.UPLOAD_LIMIT", 1000)
    proof = await ann.slash("verify")
    with room.env.time_context():
        archive = zipfile.ZipFile(io.BytesIO(await proof.message.attachments[0].read()))
    assert "zipped" in proof.text and archive.namelist() == ["game-1.phhs", "game-1.txt"]
