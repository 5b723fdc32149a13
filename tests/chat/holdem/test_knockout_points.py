"""A season can give points for knockouts, and the next season keeps its scoring."""

from bot.games.holdem import counter
from bot.leagues.store.standings import NightResult, SeasonRow
from bot.leagues.views import sheet
from bot.poker.hand import Player
from tests.chat.holdem.test_season import panel, play, totals


async def set_knockout_points(boss, typed):
    return await boss.type_in(await panel(boss), "Knockout points", typed)


async def test_knockout_points_score_the_season_again_and_are_listed(room, ann, bob, boss):
    winner, _ = await play(room, boss, [ann, bob])
    for typed in ("-1", "2.5", "many", "1000"):
        assert "from 0 to 999" in (await set_knockout_points(boss, typed)).text
    assert "A knockout gives 4 points" in (await set_knockout_points(boss, " +4 ")).text
    assert sorted((await totals(ann)).values()) == [10, 18]
    standings = await winner.slash("season")
    mine = (await winner.press(standings, "My points")).text
    assert "**+18**" in mine and "1st of 2 · 1 knockout, worth 4" in mine
    changes = (await winner.press(standings, "Changes")).text
    assert "A knockout now gives 4 points · by Boss" in changes
    assert "Manage Events" in (await ann.press_id(standings, "season-knockouts:1")).text


async def test_the_first_recap_has_the_knockout_points_without_waiting_for_the_count(
    room, ann, bob, boss, monkeypatch
):
    async def count_nothing(server, event):
        pass

    monkeypatch.setattr(counter, "count", count_nothing)
    await set_knockout_points(boss, "4")
    winner, results = await play(room, boss, [ann, bob])
    assert "+18 points" in results.text
    assert f"{winner.player.name} leads with 18 points" in results.text


async def test_a_new_season_keeps_the_scoring_and_says_so(room, ann, boss):
    await boss.choose(
        await boss.type_in(await panel(boss), "Best nights", "8"), "Scale", "Scale: even"
    )
    await set_knockout_points(boss, "2")
    scoring = "that you beat · The best 8 nights count · A knockout gives 2 points"
    question = await boss.slash("season", new="Spring")
    await boss.press(question, "Yes, close it")
    for told in (question.text, ann.sees()[-1].text):
        assert "keeps the same scoring" in told and scoring in told
    standings = await ann.slash("season")
    assert "Spring" in standings.text and scoring in standings.embed.footer.text


def test_the_download_has_each_nights_knockouts_after_its_points():
    rows = [
        SeasonRow(1, Player(1, 9, "Ann"), points=32, nights=2, wins=1, knockouts=2),
        SeasonRow(2, Player(2, 9, "Bob"), points=10, nights=1, wins=0, knockouts=0),
    ]
    results = [
        NightResult(5, 1, "2027-01-08", False, 2, 1, 2, 22),
        NightResult(5, 2, "2027-01-08", False, 0, 2, 2, 10),
        NightResult(6, 1, "2027-01-15", False, 0, 2, 2, 10),
    ]
    nights = sheet.NightColumns()
    nights.add(results)
    content = sheet.as_csv(rows, nights, {}).decode("utf-8-sig")
    headings, first, second = content.replace('"', "").splitlines()
    assert headings.endswith(
        "2027-01-15 (tournament 6),"
        "knockouts on 2027-01-08 (tournament 5),knockouts on 2027-01-15 (tournament 6)"
    )
    assert (first, second) == ("1,Ann,32,2,1,2,0,22,10,2,0", "2,Bob,10,1,0,0,0,10,,0,")
