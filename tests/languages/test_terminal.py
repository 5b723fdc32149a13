"""The terminal stays English, whatever a server or the computer speaks."""

from tests.support.host.simulated import SimulatedHost
from tests.support.languages.tracing import MADE_UP, codes_in, traced_languages
from tests.support.standin import GUILD


async def test_a_hand_from_a_server_in_another_language_is_reported_in_english(
    path, pokerbot, monkeypatch
):
    monkeypatch.setenv("LANGUAGE", MADE_UP)
    with traced_languages(MADE_UP):
        async with SimulatedHost() as host:
            await host.run()
            await host.slash("setup", admin=True, language=MADE_UP)
            assert codes_in((await host.slash("poker", card="7")).text) == {MADE_UP}
            await host.stop()
        for command in (["export", "--server", GUILD], ["classify", "As Ks Qs Js 2d"]):
            report = pokerbot(*command)
            assert report.status == 0 and report.out, report.err
            assert not codes_in(report.out)
