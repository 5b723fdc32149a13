"""A host turns games off and on again with POKER_GAMES."""

import asyncio
import json
import re

import pytest

from bot.chat.interactions.slash import TURNED_OFF
from bot.config import GAME_NAMES, SetupError, load_settings
from tests.scenarios.steps import public, start
from tests.scenarios.test_league import DAY, FRIDAY, ROLE, WEEK, Boss, listed, night, pings
from tests.support.host.simulated import DATABASE
from tests.support.player import label
from tests.support.records import count, query
from tests.support.standin import CHANNEL, uid
from tests.support.waiting import until

MENTIONS = {
    "poker": r"/poker|/odds|pick a card|win.rate",
    "draw": r'/draw|"accuracy"',
    "duel": r"duel",
    "daily": r"daily|puzzle",
    "holdem": r"hold.?em|tournament|season|league|equity|\bnight|\bseat",
}
OPTIONS = {
    "equity": {"hands": "AsKs vs QdQc"},
    "poker": {"card": "7"},
    "classify": {"hand": "As Ks Qs Js Ts"},
}


async def restart(host, *games):
    await host.stop()
    await host.run(games=games)
    await asyncio.sleep(90)


@pytest.mark.parametrize(
    ("typed", "games"),
    [
        ("", GAME_NAMES),
        ("All", GAME_NAMES),
        (" POKER ", ("poker",)),
        ("/daily, /poker,", ("poker", "daily")),
        ("Hold'em duel duel", ("duel", "holdem")),
        ("draw and hold’em", ("draw", "holdem")),
    ],
)
def test_the_games_are_read_as_people_type_them(path, monkeypatch, typed, games):
    monkeypatch.setenv("POKER_GAMES", typed)
    assert load_settings().games == games


@pytest.mark.parametrize("typed", ["poker, bridge", ","])
def test_an_unknown_game_or_none_is_refused_with_the_list(path, monkeypatch, typed):
    monkeypatch.setenv("POKER_GAMES", typed)
    with pytest.raises(SetupError, match=r"POKER_GAMES.*poker, draw, duel, daily, holdem"):
        load_settings()


@pytest.mark.parametrize("game", GAME_NAMES)
async def test_nothing_that_a_member_can_reach_names_a_game_that_is_off(host, game):
    await host.run()
    await host.slash("poker", card="7")
    await host.press(await host.slash("draw"), "Keep", wait=30)
    await restart(host, game)
    seen = [json.dumps(host.commands)]
    tried = set()

    async def explore(message, who, depth):
        """Notes the message, and does the same with each answer to its buttons and menus."""
        seen.append(f"{message.text} {json.dumps(message.controls)}")
        if depth == 0:
            return
        for control in list(message.controls):
            for option in control.get("options", [control]):
                words = option.get("label")
                step = control["custom_id"].split(":")[0], words
                if not words or step in tried or control.get("disabled") or "Delete" in words:
                    continue
                if option.get("default"):
                    # Discord sends nothing for the option that a menu already shows.
                    continue
                if words in json.dumps(message.controls, ensure_ascii=False):
                    tried.add(step)
                    act = host.choose if "options" in control else host.press
                    answer = await act(message, words, who=who, admin=True, wait=60)
                    await explore(answer, who, depth - 1)

    # The first member has records of other games, and the second has no records at all.
    for who, depth in ((1, 2), (2, 0)):
        for name in reversed([command["name"] for command in host.commands]):
            answer = await host.slash(name, who=who, admin=True, wait=60, **OPTIONS.get(name, {}))
            await explore(answer, who, depth)
    everything = "\n".join(seen)
    assert re.search(MENTIONS[game], everything) and "went wrong" not in everything
    games_off = "|".join(words for name, words in MENTIONS.items() if name != game)
    assert re.findall(f".{{0,40}}(?:{games_off}).{{0,40}}", everything, re.IGNORECASE) == []


async def test_the_bots_status_names_help(host):
    await host.run()
    assert "/help" in host.bot.activity.to_dict()["state"]


async def test_a_help_menu_that_names_a_missing_page_shows_the_first_page(host):
    await host.run()
    menus = [await host.slash("help"), await host.slash("help")]
    assert "ace_low" in (await host.choose(menus[0], "Which hand wins")).text
    await restart(host, "poker", "duel")
    assert "How to play" in (await host.choose(menus[0], "Draw")).text
    await restart(host, "poker")
    page = await host.choose(menus[1], "Draw")
    assert "How to play" in page.text and not page.controls and len(page.text) < 800


async def test_an_open_hand_is_finished_but_no_other_is_dealt_and_its_record_returns(host):
    await host.run()
    hand = await host.slash("draw")
    await restart(host, "poker")
    finished = await host.press(hand, "Keep", wait=30)
    assert (await host.press(finished, "Play again")).text == TURNED_OFF()
    assert count(DATABASE, "hands") == 1 and "No hands" in (await host.slash("history")).text
    await restart(host, *GAME_NAMES)
    assert "/draw" in (await host.slash("history")).text
    await restart(host, "poker")
    await host.press(await host.slash("forget-me"), "Delete")
    await until(lambda: count(DATABASE, "hands") == 0)


async def test_a_command_that_an_app_still_offers_says_that_it_is_off(host):
    await host.run()
    offered = dict(host.scopes)
    await restart(host, "poker")
    host.scopes = offered
    assert (await host.slash("duel")).text == TURNED_OFF()


async def test_a_command_that_fails_to_start_for_another_reason_gets_an_apology(host, errors):
    await host.run()
    assert "went wrong" in (await host.slash("classify")).text and len(errors()) == 1


async def test_a_table_in_play_goes_on_while_holdem_is_off(host):
    await host.run()
    crowd = await start(host, 2)
    who = crowd.to_act
    await host.stop()
    await host.run(games=("poker",))
    seat = await host.press(public(host)[-1], "My seat", who)
    await host.press(seat, "Fold", who)
    await until(lambda: "fold" in str(query(DATABASE, "SELECT moves FROM holdem_hands")))


async def test_a_lobby_cannot_be_started_while_holdem_is_off(host):
    await host.run()
    await host.slash("holdem", computers=1)
    lobby = next(message for message in host.screen(1) if label(message, "Start"))
    await restart(host, "poker")
    assert (await host.press(lobby, "Start")).text == TURNED_OFF()


@pytest.mark.parametrize(("days_off", "starts_at"), [(1, FRIDAY), (5, FRIDAY + WEEK)])
async def test_a_league_waits_in_silence_and_returns_with_its_entries(host, days_off, starts_at):
    await host.run()
    await host.join()
    host.mentionable.add(ROLE)
    boss = Boss(host)
    post = await boss.slash(day="every friday 8pm", role=ROLE)
    await host.press(post, "Enter", 1)
    assert listed(host) == [FRIDAY]
    panel = await boss.slash()
    await restart(host, "poker")
    assert (await host.press(post, "Enter", 2)).text == TURNED_OFF()
    assert (await boss.use(panel, "Change")).text == TURNED_OFF()
    assert listed(host) == []
    await asyncio.sleep(days_off * DAY)
    await restart(host, "poker")
    assert public(host) == [post] and listed(host) == [] and night() == FRIDAY

    await restart(host, *GAME_NAMES)
    assert night() == starts_at and listed(host) == [starts_at]
    assert count(DATABASE, "holdem_events") == 1
    await asyncio.sleep(starts_at - 60 - host.now())
    assert [uid(1)] in [whom for text, whom in pings(host, CHANNEL) if "heck" in text]
