import io
import random

from PIL import Image

from bot.pictures.png import to_png


def test_pillow_reads_back_every_pixel_and_finds_the_checksums_right():
    chance = random.Random(1)
    image = Image.frombytes("P", (37, 11), chance.randbytes(37 * 11))
    image.putpalette(chance.randbytes(768))
    Image.open(io.BytesIO(to_png(image))).verify()
    assert (
        Image.open(io.BytesIO(to_png(image))).convert("RGB").tobytes()
        == image.convert("RGB").tobytes()
    )
