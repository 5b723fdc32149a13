"""Each server, and each direct message, gets its own language and no other."""

import asyncio
import signal
from unittest.mock import patch

import pytest

from bot.poker.language import ENGLISH, spoken
from bot.text import translations
from tests.scenarios.steps import start, timeouts
from tests.support.crowd import Crowd
from tests.support.host.simulated import SimulatedHost
from tests.support.languages.catalogues import forget_catalogues, write_catalogue
from tests.support.languages.proofreader import forget_pictures, proofreading
from tests.support.languages.tracing import MADE_UP, OTHER_MADE_UP, codes_in, traced_languages
from tests.support.player import Player
from tests.support.standin import CHANNEL, GUILD
from tests.support.waiting import until

FIRST = {"guild": GUILD, "channel": CHANNEL}
SECOND = {"guild": GUILD + 1, "channel": CHANNEL + 1}
IN_ENGLISH = {"guild": GUILD + 2, "channel": CHANNEL + 2}
DIRECT = {"guild": None, "channel": CHANNEL + 3}
CODE_BY_SERVER = {FIRST["guild"]: MADE_UP, SECOND["guild"]: OTHER_MADE_UP}

_MANAGER = 99
_WEEK = 7 * 24 * 3600


@pytest.fixture
def catalogues():
    with traced_languages(MADE_UP, OTHER_MADE_UP) as folder:
        yield folder


@pytest.fixture
async def host(path, catalogues):
    """Returns a running bot, with a server in each made-up language and another in English."""
    async with SimulatedHost(draws_cards=True) as host:
        await host.run()
        for place in (FIRST, SECOND, IN_ENGLISH):
            await host.join(**place)
        for place in (FIRST, SECOND):
            await choose_language(host, CODE_BY_SERVER[place["guild"]], place)
        yield host


async def choose_language(host, code, place=FIRST):
    return await host.slash("setup", _MANAGER, admin=True, language=code, **place)


async def restart(host):
    await host.stop(signal.SIGKILL)
    forget_catalogues()
    await host.run()


async def play_out(crowd):
    crowd.play()
    await until(lambda: crowd.is_over, seconds=600, every=1)
    await crowd.stop()


def code_spoken():
    return spoken().code


def languages_of(message):
    """Returns the codes of the languages in a message. English has none."""
    return codes_in(str(message.data))


async def test_servers_that_play_at_once_never_get_each_others_words(host):
    async def play_a_week(place):
        manager = Player(host, 1, is_manager=True, wait=30)
        await manager.slash("setup", results=place["channel"], **place)
        await manager.slash("poker", card="7", **place)
        await manager.slash("setup", timezone="Berl", typing="timezone", **place)
        await manager.use(await manager.slash("draw", **place), "Draw")
        for hands in ("AsAh KdKc", "AsAh AsAh"):
            await manager.slash("equity", hands=hands, board="2c 7d 9h Js", **place)
        crowd = Crowd(host, **place)
        await crowd.open(2)
        await play_out(crowd)
        await manager.slash("duel", **place)
        await manager.slash("tournament", day="friday 8pm", **place)
        await asyncio.sleep(_WEEK)
        assert any("The week" in each.text for each in host.screen(None, place["channel"]))

    with proofreading(host, CODE_BY_SERVER) as proofreader:
        await asyncio.gather(*map(play_a_week, (FIRST, SECOND, IN_ENGLISH)))
    assert not proofreader.faults, "\n".join(sorted(proofreader.faults))


async def test_work_takes_its_servers_language_to_the_database_and_the_workers(host):
    async def code_in_database(sql):
        return code_spoken()

    for server_id, code in CODE_BY_SERVER.items():
        server = host.bot._server(server_id)
        assert await server.read(code_in_database) == code
        assert await server.write(code_in_database) == code
        assert await server.run_apart(code_spoken) == code
        assert await server.run_for_play(code_spoken) == code


async def test_a_picture_is_not_taken_from_the_cache_of_another_language(host):
    async def pictures(place):
        hand = await host.slash("classify", hand="As Ks Qs Js 2d", **place)
        chart = await Player(host, 1).use(await host.slash("help", **place), "Which hand")
        return [png for message in (hand, chart) for _, png in message.files]

    with proofreading(host, CODE_BY_SERVER):
        alone = await pictures(SECOND)
        forget_pictures()
        others = await pictures(FIRST)
        assert await pictures(SECOND) == alone
    assert len(alone) == 2 and set(alone).isdisjoint(others)


async def test_a_change_of_language_rewrites_a_hand_which_then_goes_on(host):
    with proofreading(host, CODE_BY_SERVER) as proofreader:
        crowd = await start(host, 3)
        await crowd.move("Call")
        await asyncio.sleep(5)
        seats = list(crowd.seats.values())
        to_act = crowd.to_act
        proofreader.code_by_server = {GUILD: OTHER_MADE_UP}
        answer = await choose_language(host, OTHER_MADE_UP)
        await asyncio.sleep(6)
        for message in (answer, crowd.public, *map(host.latest, seats)):
            assert languages_of(message) == {OTHER_MADE_UP}, message.text
        assert crowd.to_act == to_act
        # The player is pinged, and then runs out of time.
        await until(timeouts, seconds=120, every=1)
        await play_out(crowd)
    assert not proofreader.faults, "\n".join(sorted(proofreader.faults))


async def test_a_change_of_language_rewrites_a_night_and_its_scheduled_event(host):
    await host.slash("tournament", admin=True, day="every friday 8pm")
    await asyncio.sleep(60)
    await choose_language(host, OTHER_MADE_UP)
    await asyncio.sleep(60)
    [event] = host.events.values()
    assert languages_of(host.screen(None)[-1]) == codes_in(str(event)) == {OTHER_MADE_UP}


async def test_a_change_of_language_rewrites_a_duel(host):
    duel = await host.slash("duel")
    await choose_language(host, OTHER_MADE_UP)
    await asyncio.sleep(6)
    assert languages_of(host.latest(duel)) == {OTHER_MADE_UP}


async def test_matches_that_nobody_touches_after_a_restart_end_in_their_language(host):
    with proofreading(host, CODE_BY_SERVER) as proofreader:
        await host.slash("duel")
        await start(host, 2)
        await restart(host)
        await asyncio.sleep(3600)
    assert timeouts() and not proofreader.faults, "\n".join(sorted(proofreader.faults))


async def test_the_choice_survives_a_restart_and_can_be_taken_back(host):
    await restart(host)
    assert languages_of(await host.slash("odds")) == {MADE_UP}
    assert not languages_of(await choose_language(host, ENGLISH.code))
    assert not languages_of(await host.slash("odds"))


async def test_a_server_whose_catalogue_has_gone_gets_english_until_it_is_back(host, catalogues):
    (catalogues / f"{MADE_UP}.po").unlink()
    await restart(host)
    settings = await host.slash("setup", admin=True, quiet=True)
    assert "I write in English." in settings.text and not languages_of(settings)
    write_catalogue(catalogues, MADE_UP)
    await restart(host)
    assert languages_of(await host.slash("odds")) == {MADE_UP}


async def test_a_direct_message_follows_its_members_app_and_a_server_does_not(host, catalogues):
    write_catalogue(catalogues, "es-ES")
    await restart(host)
    for locale, codes in [("es-419", {"es-ES"}), ("ja", set()), (MADE_UP, {MADE_UP})]:
        host.locales[1] = locale
        assert languages_of(await host.slash("poker", card="7", **DIRECT)) == codes
        assert not languages_of(await host.slash("poker", 2, card="7", **DIRECT))
        assert not languages_of(await host.slash("poker", card="7", **IN_ENGLISH))


async def test_a_catalogue_is_read_whole_only_when_its_server_needs_it(host):
    read, translation = [], translations.Translation

    def note_and_read(code, catalogue):
        read.append(code)
        return translation(code, catalogue)

    with patch.object(translations, "Translation", note_and_read):
        await restart(host)
        host.locales[1] = MADE_UP
        await host.slash("poker", card="7", **IN_ENGLISH)
        await host.slash("setup", admin=True, **IN_ENGLISH)
        assert read == []
        for _ in range(2):
            await host.slash("poker", card="7", **SECOND)
    assert read == [OTHER_MADE_UP]
