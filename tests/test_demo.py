import os
import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

from bot import cli
from bot.app.demo import simulated_discord
from bot.app.demo_folder import DemoFolder
from bot.clock import Clock
from bot.config import GAME_NAMES, SetupError
from bot.store.lock import AlreadyRunning
from tests.support.languages.tracing import MADE_UP, codes_in, traced_languages

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
ONLY_LOOPBACK = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-quic"]
# Even without a window, Chromium prepares its own toolbar and menus, and a spare process for the
# next page. Together they cost more than a short test does.
UNUSED_FEATURES = (
    "InitialWebUI,WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIReloadButton,"
    "PreloadTopChromeWebUI,SpareRendererForSitePerProcess"
)
BROWSER_FLAGS = [
    *ONLY_LOOPBACK,
    f"--disable-features={UNUSED_FEATURES}",
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--force-prefers-reduced-motion",
]
HEIGHT_LOADED_AND_LOADING = """picture => {
    const loaded = picture.offsetHeight;
    const copy = picture.cloneNode();
    copy.removeAttribute("src");
    picture.replaceWith(copy);
    const loading = copy.offsetHeight;
    copy.replaceWith(picture);
    return [loaded, loading];
}"""


def start_command(page, name):
    page.locator("#channel-composer-input").fill(f"/{name}")
    page.get_by_role("option", name=f"/{name}").click()


def press(page, label):
    page.locator("#channel-message-list").get_by_role("button", name=label).last.click()


def send(page, text):
    page.locator("#channel-composer-input").fill(text)
    page.get_by_role("button", name="Send").click()


def view_as(page, player):
    [player_id] = page.get_by_label("Viewing as").select_option(label=player)
    is_shown = "id => simcordPreview.viewerId === id && simcordPreview.ready"
    page.wait_for_function(is_shown, arg=player_id)
    # The demo scrolls to the player's newest message a moment later.
    page.wait_for_timeout(700)


@pytest.fixture
def page(tmp_path):
    if not CHROMIUM:
        pytest.skip("needs Chromium")
    command = [sys.executable, "-m", "bot", "demo"]
    environment = {**os.environ, "POKER_GAMES": "poker, holdem"}
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, env=environment) as demo:
        try:
            assert "simulated" in demo.stdout.readline()
            url = next(line for line in demo.stdout if "http://127.0.0.1" in line).split()[-1]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM, args=BROWSER_FLAGS)
                page = browser.new_page(viewport={"width": 360, "height": 800})
                page.goto(url)
                expect.set_options(timeout=20_000)
                expect(page.get_by_text("Send #rehearsal")).to_be_visible()
                yield page
                page.get_by_text("More", exact=True).click()
                page.get_by_role("button", name="End preview session").click()
                assert demo.wait(20) == 0
        finally:
            demo.kill()
    assert not list(tmp_path.iterdir())


def test_a_newcomer_tours_the_demo(page):
    """Takes the steps in one browser, because starting it costs more than any of them."""
    two_players_play_and_see_the_board(page)
    only_the_chosen_games_have_commands(page)
    the_second_channel_has_its_own_messages(page)
    a_menu_opens_below_a_picture_that_fills_a_small_screen(page)
    an_embed_shows_a_channel_by_name(page)
    skip_takes_the_time_to_what_comes_next(page)


def two_players_play_and_see_the_board(page):
    channel = page.locator("#channel-message-list")
    send(page, "/poker 7")
    expect(channel).to_contain_text("choose it from the list")

    start_command(page, "poker")
    page.keyboard.type("k")
    page.get_by_role("option", name=re.compile(r"^13 \(king\)")).click()
    page.get_by_role("button", name="Send").click()
    expect(channel).to_contain_text("You: 13 ")

    view_as(page, "Player Two")
    press(page, "Play again")
    again = channel.get_by_role("button", name="Play again")
    expect(again).to_have_count(2)
    expect(again.last).to_be_in_viewport()

    start_command(page, "leaderboard")
    page.get_by_role("button", name="Send").click()
    for player in ("One", "Two"):
        row = rf"\d\. Player {player} · \d+ points · \d\W+\d\W+\d"
        expect(channel).to_contain_text(re.compile(row))


def only_the_chosen_games_have_commands(page):
    page.locator("#channel-composer-input").fill("/")
    expect(page.get_by_role("option", name="/holdem")).to_have_count(1)
    expect(page.get_by_role("option", name="/duel")).to_have_count(0)


def the_second_channel_has_its_own_messages(page):
    send(page, "#rehearsal")
    expect(page.locator("#channel-name")).to_have_text("rehearsal")
    expect(page.get_by_text("No messages in this channel.")).to_be_visible()


def a_menu_opens_below_a_picture_that_fills_a_small_screen(page):
    page.set_viewport_size({"width": 360, "height": 740})
    channel = page.locator("#channel-message-list")
    start_command(page, "help")
    page.get_by_role("button", name="Send").click()
    channel.get_by_role("combobox").click()
    channel.get_by_role("option", name="Which hand wins").click()
    expect(channel.get_by_role("button", name="in image preview")).to_be_enabled()
    # The demo scrolls to the top of the edited message a moment later.
    page.wait_for_timeout(1500)
    channel.get_by_role("combobox").click()
    # Whether a shrinking picture closes the menu depends on timing, so its height is checked too.
    loaded, loading = channel.locator("img.embed-image").evaluate(HEIGHT_LOADED_AND_LOADING)
    assert loading == pytest.approx(loaded, abs=1)
    channel.get_by_role("option", name="What is stored").click()
    expect(channel).to_contain_text("The bot cannot read your messages")


def an_embed_shows_a_channel_by_name(page):
    view_as(page, "Player One")
    start_command(page, "setup")
    page.locator(".command-ghost").click()
    page.get_by_role("option", name="results").click()
    page.get_by_role("option", name="poker").click()
    page.get_by_role("button", name="Send").click()
    expect(page.locator("#channel-message-list .mention")).to_have_text("#poker")


def skip_takes_the_time_to_what_comes_next(page):
    start_command(page, "holdem")
    page.get_by_role("button", name="Send").click()
    channel = page.locator("#channel-message-list")
    expect(channel).to_contain_text("Seated, 1 of 9")
    send(page, "skip")
    expect(channel).to_contain_text("This table closed before its game began")


def test_two_players_play_a_hand_from_their_seats_with_chat_between_the_turns(page):
    channel = page.locator("#channel-message-list")

    def say(text):
        send(page, text)
        expect(channel).to_contain_text(text)

    expect(page.get_by_label("Viewing as").locator("option")).to_have_count(4)
    start_command(page, "holdem")
    page.get_by_role("button", name="Send").click()
    expect(channel).to_contain_text("Seated, 1 of 9")
    view_as(page, "Player Two")
    press(page, "Join")
    expect(channel).to_contain_text("Seated, 2 of 9")
    view_as(page, "Player One")
    press(page, "Start")
    expect(channel).to_contain_text("You have 1,4")

    [first] = set(re.findall(r"It is (Player \w+)'s turn", channel.inner_text()))
    [second] = {"Player One", "Player Two"} - {first}
    view_as(page, first)
    for line in range(8):
        say(f"Chat, line {line}")
    press(page, "Raise…")
    page.get_by_role("dialog").get_by_role("textbox").fill("3bb")
    page.get_by_role("button", name="Submit").click()
    expect(channel).to_contain_text("You raised to 60")
    view_as(page, second)
    for part in (channel.get_by_text("Your turn, "), channel.get_by_role("button", name="Raise…")):
        expect(part).to_be_in_viewport()
    seat, a_newcomers_line = channel.locator("[data-message-id]").last, 19
    assert "💡" in seat.inner_text() and seat.bounding_box()["height"] <= 540 + a_newcomers_line
    press(page, "Fold")
    expect(channel).to_contain_text(f"Hand 1: {first} won 40.")
    expect(channel.get_by_text("Hand 2 · ").last).to_be_in_viewport()
    expect(seat).to_contain_text("Hand 2 · ")
    assert "💡" in seat.inner_text() and seat.bounding_box()["height"] <= 540 + a_newcomers_line
    press(page, "Call 10")
    expect(seat).not_to_contain_text("Your turn")
    assert "💡" not in seat.inner_text() and seat.bounding_box()["height"] <= 540


def start(path, players=2):
    return simulated_discord(DemoFolder(path), players, GAME_NAMES)


def what_discord_holds(env, server):
    """Returns the ids, the messages with their pictures, and the scheduled events."""
    messages = [message for channel in server.channels for message in channel.history()]
    files = [file for message in messages for file in message.attachments]
    guild = env.backend.guilds[server.id]
    return {
        "ids": [
            server.id,
            *guild.roles,
            *(each.id for each in server.channels + server.members[:2]),
        ],
        "messages": [(each.id, each.channel.id, each.flags.ephemeral) for each in messages],
        "pictures": [env.backend.cdn.get(file.url) for file in files],
        "events": guild.scheduled_events,
    }


async def test_a_table_and_a_league_go_on_after_a_restart_with_more_players(tmp_path):
    async with start(tmp_path / "new") as (env, server, _):
        poker, rehearsal = server.channels
        host = server.members[0]
        await host.slash(poker, "poker", card="7")
        await host.slash(poker, "tournament", day="every friday 8pm")
        await host.slash(rehearsal, "holdem")
        await env.advance_time(5)
        before = what_discord_holds(env, server)
        assert before["pictures"] and before["events"]

    async with start(tmp_path / "new", players=3) as (env, server, _):
        assert what_discord_holds(env, server) == before
        newcomer = server.members[2]
        for channel, label, shown in zip(
            server.channels, ("Enter", "Join"), ("Entered, 1 of", "Seated, 2 of"), strict=True
        ):
            lobby = channel.history(viewer=newcomer)[-1]
            await newcomer.click(lobby, label=label)
            await env.advance_time(5)
            embeds = [embed for message in channel.history() for embed in message.embeds]
            assert any(shown in str(embed.to_dict()) for embed in embeds)


@pytest.mark.parametrize(("real_seconds", "demo_seconds"), [(600, 600), (-9000, 0)])
async def test_time_goes_on_from_where_it_was_skipped_to_and_never_back(
    tmp_path, monkeypatch, real_seconds, demo_seconds
):
    real_time = 1_800_000_000
    monkeypatch.setattr(Clock, "now", lambda _: real_time)
    skipped_to = real_time + 86_400
    async with start(tmp_path) as (_, _, time):
        time.skip_to(skipped_to)
        await time.catch_up()
    real_time += real_seconds
    async with start(tmp_path) as (env, _, _):
        assert 0 <= env.now().timestamp() - (skipped_to + demo_seconds) < 5


@pytest.mark.parametrize("name", ["poker.db", "demo.db"])
def test_the_demo_touches_no_folder_that_may_be_a_real_bots(tmp_path, monkeypatch, capsys, name):
    monkeypatch.setattr("bot.app.demo._serve", lambda *_: pytest.fail("The demo started."))
    database = tmp_path / name
    database.write_text("records")
    for given in (tmp_path, database):
        assert cli.main(["demo", "--data", str(given)]) == 2
        assert "Give --data a new or empty folder." in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == [database]
    assert database.read_text() == "records"


def test_the_demo_gives_up_a_database_that_the_real_bot_was_pointed_at(
    tmp_path, monkeypatch, capsys
):
    database = DemoFolder(tmp_path).database
    database.write_text("records")
    monkeypatch.setenv("POKER_DATABASE", str(database))
    assert cli.main(["demo", "--data", str(tmp_path)]) == 2
    assert "POKER_DATABASE names" in capsys.readouterr().err


async def test_the_demo_speaks_the_language_that_it_is_given_and_keeps_it(tmp_path):
    with traced_languages(MADE_UP):
        for language in (MADE_UP, None):
            demo = simulated_discord(DemoFolder(tmp_path / "new"), 1, GAME_NAMES, language)
            async with demo as (_, server, _):
                answer = await server.members[0].slash(server.channels[0], "help")
                assert codes_in(answer.response.embeds[0].description) == {MADE_UP}


def test_the_demo_lists_its_languages_when_it_is_given_another(capsys, monkeypatch):
    monkeypatch.setattr("bot.app.demo._serve", lambda *_: pytest.fail("The demo started."))
    assert cli.main(["demo", "--language", "klingon"]) == 2
    assert "There is no language klingon. Choose one of: en-US" in capsys.readouterr().err


async def test_a_second_demo_is_kept_off_a_folder_that_is_in_use(tmp_path):
    async with start(tmp_path):
        with pytest.raises(AlreadyRunning):
            await start(tmp_path).__aenter__()


async def test_damaged_data_is_refused_and_left_as_it_is(tmp_path):
    DemoFolder(tmp_path)
    state = tmp_path / "simulated-discord.json"
    state.write_text("{")
    with pytest.raises(SetupError, match="damaged"):
        await start(tmp_path).__aenter__()
    assert state.read_text() == "{"
