import csv
import io
import re
from datetime import UTC, datetime

import pytest

from bot.games.holdem.store import events
from bot.text.figures import ordinal
from tests.support.records import assert_totals_match_a_recount, count, dump, query, server_context
from tests.support.simcord_room.night import Night, begun, enabled, opened

# simcord's clock starts on Thursday 2026-01-01, at midnight.
AT_00_20 = int(datetime(2026, 1, 1, 0, 20, tzinfo=UTC).timestamp())


async def test_only_a_host_opens_one_and_anyone_else_is_shown_the_next(room, ann, boss):
    assert "Manage Events" in (await ann.slash("tournament", time="8pm")).text
    assert "has passed" in (await boss.slash("tournament", day="2025-01-01", time="8pm")).text
    assert count(room.path, "holdem_events") == 0
    await boss.slash("setup", timezone="Berlin")
    post = await boss.slash("tournament", day="fri", time="8pm", reentries=1)
    assert f"<t:{int(datetime(2026, 1, 2, 19, tzinfo=UTC).timestamp())}:F>" in post.text
    assert list(post.buttons) == ["Enter", "Withdraw", "More…", "Levels"]
    assert "1 re-entry" in post.text
    assert "Move this night to" in (await boss.slash("tournament", time="9pm")).text
    room.channel = room.server.create_text_channel("other")
    shown = await ann.slash("tournament")
    assert shown.private and "You have entered" in (await ann.press(shown, "Enter")).text
    assert "Seated, 1 of 9" in (await ann.slash("holdem")).text


async def test_a_start_over_two_months_away_is_asked_about(room, boss):
    warning = "is over two months away"
    assert warning in (await boss.slash("tournament", day="31 dec 8:30")).text
    question = await boss.slash("tournament", day="31 dec 8pm")
    assert question.private and warning in question.text
    assert count(room.path, "holdem_events") == 0
    await boss.press(question, "Yes, open it")
    start = int(datetime(2026, 12, 31, 20, tzinfo=UTC).timestamp())
    assert f"<t:{start}:F>" in (await boss.slash("tournament")).text
    assert warning in (await boss.slash("tournament", day="30 dec 8pm")).text
    assert warning not in (await boss.slash("tournament", day="30 jan 8pm")).text


async def test_suggestions_say_how_a_day_and_a_time_were_read(room, boss):
    async def suggested(option, typed):
        found = await boss.actor.autocomplete(room.channel, "tournament", option, typed)
        return [choice["name"] for choice in found]

    assert await suggested("day", "fri") == ["Friday 2 January 2026"]
    assert await suggested("time", "8.30") == ["20:30 (8:30 pm, UTC)", "08:30 (8:30 am, UTC)"]


async def test_check_in_is_one_ping_and_the_start_edits_the_seats(room, ann, bob, cy, boss):
    night = await opened(room, boss, [ann, bob, cy], time="00:20")
    await night.wait(599)
    assert not night.pings
    await night.wait(1)
    await room.restart()
    await night.wait(1)
    assert night.pings == [[ann.id, bob.id, cy.id]]
    seats = [await member.press(night.public[-1], "Check in") for member in (ann, bob)]
    assert "Ann ✓, Bob ✓, Cy\n" in night.table.text
    await night.wait(599)
    for member, seat in zip((ann, bob), seats, strict=True):
        assert re.search(
            r"(?s)of 2 left · Average 10,000\nNext 40/80, <t:.*Table 1", member.look(seat).text
        )
    assert night.table.alt_text and list(night.table.buttons) == ["My seat", "Watch", "More…"]

    ping = night.public[-1]
    assert night.pings == [[cy.id]] and "in its first 30 minutes of play" in ping.text
    assert "of 3 left" in (await cy.press(ping, "Enter late")).text
    await night.wait(1)
    assert [cy.id] not in night.pings


async def test_a_ping_of_90_is_split_to_fit_and_leaves_nobody_out(room, boss):
    members = [room.join(f"P{n}") for n in range(90)]
    night = await opened(room, boss, [], time="00:20")
    server, match = (
        server_context(room.database, room.server.id),
        events.match_of(room.server.id, 1),
    )
    for member in members:  # 90 presses would take simcord too long
        await server.write(events.join, match, member.player, 1, 0)
    await night.wait(605)
    assert night.pings == [[each.id for each in some] for some in (members[:80], members[80:])]


async def test_a_view_whose_token_is_running_out_says_so_and_a_press_revives_it(
    room, ann, bob, cy, boss
):
    night, dee = await begun(room, boss, [ann, bob, cy], clock=600), room.join("Dee")
    watched = await dee.press(night.table, "Watch")
    await night.wait(7 * 60)
    await night.move("Call")
    await night.wait(6 * 60)
    assert "You are watching" in dee.look(watched).text
    await night.wait(60)
    assert "stopped updating" in dee.look(watched).text
    assert "You are watching" in (await dee.press(dee.look(watched), "Watch")).text


async def test_with_too_few_it_is_called_off_and_next_weeks_post_appears_once(room, ann, boss):
    night = await opened(room, boss, [ann], time="00:20", weekly=True, chips=900, computers=2)
    await night.wait(25 * 60)
    await room.restart()
    assert "a newer message" in room.look(night.lobby).text  # the post of the check-in
    assert sum("called off: fewer than two" in seen.text for seen in night.public) == 1
    [post] = [seen for seen in night.public if seen.embed.title == "Weekly poker night"]
    assert f"<t:{AT_00_20 + 7 * 86400}:F>" in post.text and "900 chips" in post.text
    assert "2 of 90" in post.text and count(room.path, "players") == 0


async def test_forgetting_the_server_stops_its_series(room, boss, pokerbot):
    await boss.slash("tournament", time="00:20", weekly=True)
    pokerbot("forget", "--server", room.server.id)
    await room.restart()
    assert str(room.server.id) not in dump(room.path)


async def test_twelve_play_at_two_tables_to_a_winner_and_the_season_shows_it(room, boss, pokerbot):
    members = [room.join(f"P{n}") for n in range(12)]
    night, dee, told = await begun(room, boss, members, reentries=1), room.join("Dee"), ""
    assert "**12** of 12 left, at 2 tables" in night.table.text and not night.table.alt_text
    watched = await dee.choose(await dee.press(night.table, "Watch"), "Another table", "Table 2")
    assert "watching table 2" in watched.text and not re.search("[♣♦♥♠]", watched.text)
    assert "Table 1, as it was" in (await members[0].press(night.table, "Watch")).text
    await night.press(members[0], "Back")
    while night.stored().is_on:
        await (night.move("All in", "Call", "Check") if night.to_act else night.wait(3))
        told += "".join(f"{s.text}{list(s.buttons)}" for m in members for s in m.sees()[-1:])
    assert "You have moved to the final table" in told
    out = r"You are out, \*\*\d+th\*\* of 12\. Entry closes <t:\d+:R>\."
    assert re.search(out + r"\[.*'Watch', 'Re-enter'", told)

    results = night.table
    winner = members[int(re.search(r"P(\d+) wins!", results.text)[1])]
    season = await winner.slash("season")
    assert f"**1.** {winner.player.name} · 35 points · 1 night · 1 win · " in season.text
    assert "rank **1**" in (await winner.press(season, "Next")).text
    assert "Tournament 1: 1st of 12" in (await winner.slash("history")).text
    assert "Rank **1** this season" in (await winner.slash("stats")).text
    assert "You placed **1st**" in (await winner.press(results, "Review")).text
    question = await boss.press(await boss.slash("verify", hand=1), "Open the cards")
    proof = await boss.press(question, "Yes")
    with room.env.time_context():
        await proof.message.attachments[0].save("night.phhs")
    assert pokerbot("replay", "night.phhs").status == 0
    assert_totals_match_a_recount(room.path)


async def test_a_move_reads_and_writes_one_table(room, boss, monkeypatch):
    night = await begun(room, boss, [room.join(f"P{n}") for n in range(10)])
    seen = []
    from_row = events.rows.columns.entrant_from_row
    monkeypatch.setattr(
        events.rows.columns, "entrant_from_row", lambda row: seen.append(row) or from_row(row)
    )
    await night.move("Call")
    assert len({row["table_number"] for row in seen}) == 1


async def test_one_person_plays_computers_at_several_tables(room, ann, boss):
    night = await begun(room, boss, [ann], computers=19)
    await night.wait(10)
    assert night.stored().hands > 3 and len(night.stored().tables) > 1
    assert "Tournament over" in (await night.play_to_the_end()).text


async def test_a_season_is_closed_after_a_question_and_its_results_are_a_spreadsheet(
    room, ann, boss, pokerbot
):
    awkward = room.join("=1+1")
    for _ in range(4):
        await (await begun(room, boss, [ann, awkward])).play_to_the_end()
    assert "Manage Server" in (await ann.slash("season", new="Mine")).text
    asked = await boss.slash("season", new=" *Spring*:  2026 ")
    assert "Manage Server" in (await ann.press_id(Night(room).table, "season-new:1:x")).text
    yes = asked.buttons[enabled(asked, "Yes")].custom_id
    await boss.press(asked, "Yes")
    assert "Season 1 is over\n**1.**" in Night(room).public[-1].text
    assert "closed already" in (await boss.press_id(asked, yes)).text

    now = await boss.slash("season")
    assert now.embed.title == r"\*Spring\*\: 2026" and "No tournament has ended" in now.text
    past = await ann.choose(now, "Season", "Season 1")
    assert past.private and past.text.count("4 nights") == 3 and "Manage" not in past.buttons
    with room.env.time_context():
        [file] = (await ann.press(past, "Download")).message.attachments
        sheet = list(csv.reader(io.StringIO((await file.read()).decode("utf-8-sig"))))
    assert file.filename == "Season-1.csv" and {row[1] for row in sheet[1:]} == {"Ann", "'=1+1"}
    for row in sheet[1:]:
        points_by_night, knockouts_by_night = row[7:11], row[11:]
        assert len(row) == 15 and int(row[2]) == sum(map(int, points_by_night))
        assert int(row[5]) == sum(map(int, knockouts_by_night))
    rows = list(csv.DictReader(io.StringIO(pokerbot("export", "--format", "results").out)))
    assert {row["name"] for row in rows} == {"Ann", "'=1+1"} and len(rows) == 8
    assert [sum(int(row[each]) for row in rows) for each in ("points", "board_points")] == [
        4 * (14 + 10),
        3,
    ]

    await boss.press(await boss.slash("reset"), "Delete")
    assert (await ann.slash("season")).embed.title == "Season 1"
    assert count(room.path, "holdem_events") == 0


async def test_a_season_does_not_count_one_that_a_manager_ended(room, ann, bob, boss):
    night = await begun(room, boss, [ann, bob])
    question = await night.ask_for(boss, "End tournament")
    assert "Nobody would score" in question.text and not question.message.embeds
    await night.press(boss, "Do not count it")
    assert "No tournament has ended" in (await ann.slash("season")).text
    assert query(room.path, "SELECT count(earned) FROM holdem_players") == [(0,)]


@pytest.mark.parametrize(
    ("place", "spelt"), [(21, "21st"), (42, "42nd"), (83, "83rd"), (11, "11th")]
)
def test_places_are_spelt_as_they_are_said(place, spelt):
    assert ordinal(place) == spelt
