import io
from types import SimpleNamespace

import pytest
from PIL import Image

from bot.pictures.canvas import GOLD, RED
from bot.pictures.charts import LuckChart
from bot.poker.ranking import Outcome


@pytest.mark.parametrize("hands", [1, 100])
@pytest.mark.parametrize(("outcome", "colour"), [(Outcome.WON, GOLD), (Outcome.TIED, RED)])
def test_good_luck_is_gold_and_bad_luck_is_red(hands, outcome, colour):
    chart = LuckChart([SimpleNamespace(outcome=outcome, chance=0.5)] * hands)
    colours = Image.open(io.BytesIO(chart.png())).convert("RGB").getcolors()
    assert {rgb for _, rgb in colours} & {GOLD, RED} == {colour}
    assert chart.alt_text.endswith(f"{hands / 2:.1f}.")
