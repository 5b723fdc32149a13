import re
import shutil
import subprocess
import sys

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
ONLY_LOOPBACK = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--disable-quic"]


def start_command(page, name):
    page.locator("#channel-composer-input").fill(f"/{name}")
    page.get_by_role("option", name=f"/{name}").click()


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium")
def test_two_players_play_in_the_demo_and_see_the_board(tmp_path):
    command = [sys.executable, "-m", "bot", "demo"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
        try:
            assert "simulated" in demo.stdout.readline()
            url = next(line for line in demo.stdout if "http://127.0.0.1" in line).split()[-1]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM, args=ONLY_LOOPBACK)
                page = browser.new_page()
                page.goto(url)
                channel = page.locator("#channel-message-list")
                expect.set_options(timeout=20_000)

                start_command(page, "poker")
                page.keyboard.type("k")
                page.get_by_role("option", name=re.compile(r"^13 \(king\)")).click()
                page.get_by_role("button", name="Send").click()
                expect(channel).to_contain_text("You: 13 ")

                page.get_by_label("Viewing as").select_option(label="Player Two")
                page.get_by_role("button", name="Play again").click()
                expect(channel.get_by_role("button", name="Play again")).to_have_count(2)

                start_command(page, "leaderboard")
                page.get_by_role("button", name="Send").click()
                expect(channel).to_contain_text(re.compile(r"\d\. Player One · \d–\d–\d"))
                expect(channel).to_contain_text(re.compile(r"\d\. Player Two · \d–\d–\d"))

                page.get_by_text("More", exact=True).click()
                page.get_by_role("button", name="End preview session").click()
                assert demo.wait(20) == 0
        finally:
            demo.kill()
    assert not list(tmp_path.iterdir())
