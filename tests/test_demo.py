import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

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


def start_command(page, name):
    page.locator("#channel-composer-input").fill(f"/{name}")
    page.get_by_role("option", name=f"/{name}").click()


def press(page, label):
    page.locator("#channel-message-list").get_by_role("button", name=label).last.click()


def view_as(page, player):
    page.get_by_label("Viewing as").select_option(label=player)
    expect(page.get_by_text("Action completed")).to_be_visible()
    page.wait_for_timeout(700)  # for the page to be drawn again as theirs


@pytest.fixture
def page(tmp_path):
    if not CHROMIUM:
        pytest.skip("needs Chromium")
    command = [sys.executable, "-m", "bot", "demo"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
        try:
            assert "simulated" in demo.stdout.readline()
            url = next(line for line in demo.stdout if "http://127.0.0.1" in line).split()[-1]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM, args=BROWSER_FLAGS)
                page = browser.new_page(viewport={"width": 360, "height": 800})
                page.goto(url)
                expect.set_options(timeout=20_000)
                expect(page.get_by_text("A simulated Discord")).to_be_visible()
                yield page
                page.get_by_text("More", exact=True).click()
                page.get_by_role("button", name="End preview session").click()
                assert demo.wait(20) == 0
        finally:
            demo.kill()
    assert not list(tmp_path.iterdir())


def test_two_players_play_in_the_demo_and_see_the_board(page):
    channel = page.locator("#channel-message-list")
    page.locator("#channel-composer-input").fill("/poker 7")
    page.get_by_role("button", name="Send").click()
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
        expect(channel).to_contain_text(re.compile(rf"\d\. Player {player} · \d\W+\d\W+\d"))


def test_two_players_play_a_hand_from_their_seats_with_chat_between_the_turns(page):
    channel = page.locator("#channel-message-list")

    def say(text):
        page.locator("#channel-composer-input").fill(text)
        page.get_by_role("button", name="Send").click()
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
    assert "💡" not in seat.inner_text() and seat.bounding_box()["height"] <= 540


def test_skip_takes_the_time_to_what_comes_next(page):
    start_command(page, "holdem")
    page.get_by_role("button", name="Send").click()
    channel = page.locator("#channel-message-list")
    expect(channel).to_contain_text("Seated, 1 of 9")
    page.locator("#channel-composer-input").fill("skip")
    page.get_by_role("button", name="Send").click()
    expect(channel).to_contain_text("This table closed before its game began")
