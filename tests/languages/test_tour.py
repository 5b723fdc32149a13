"""Nothing on a tour of the whole bot is left in English, or is too long for Discord."""

import pytest

from bot.text import translations
from tests.languages import tour
from tests.random_seasons.season import in_simulated_time
from tests.support.host.simulated import SimulatedHost
from tests.support.languages.proofreader import proofreading
from tests.support.languages.tracing import MADE_UP, traced_languages
from tests.support.standin import GUILD
from tests.support.sweeps import sweep


@pytest.mark.parametrize("code", [MADE_UP, *map(sweep, translations.codes())])
def test_every_screen_of_the_tour_is_translated_and_fits(code):
    async def take_the_tour():
        async with SimulatedHost(draws_cards=True) as host:
            # An underscore is escaped, so these names take the most room that any can.
            with proofreading(host, {GUILD: code}, names_end_in="_") as proofreader:
                await host.run()
                await host.join()
                await host.slash("setup", admin=True, language=code)
                used = await tour.take(host)
            assert used == {command["name"] for command in host.commands}
            return proofreader.faults

    with traced_languages(code):
        faults = in_simulated_time(take_the_tour())
    assert not faults, "\n".join(sorted(faults))
