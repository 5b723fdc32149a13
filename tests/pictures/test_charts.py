import io

import pytest
from PIL import Image

from bot.pictures.canvas import GOLD, RED
from bot.pictures.charts import LuckChart


@pytest.mark.parametrize("hands", [1, 100])
@pytest.mark.parametrize(("luck", "colour"), [(0.5, GOLD), (-0.5, RED)])
def test_good_luck_is_gold_and_bad_luck_is_red(hands, luck, colour):
    chart = LuckChart([luck] * hands)
    colours = Image.open(io.BytesIO(chart.png())).convert("RGB").getcolors()
    assert {rgb for _, rgb in colours} & {GOLD, RED} == {colour}
    assert chart.alt_text.endswith(f"{hands * luck:+.1f}.")
