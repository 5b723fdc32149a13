"""Writes a palette image as PNG, in a sixth of the time that Pillow takes.

Compressing the picture is the slowest part of a hand when Pillow does it, so this module
compresses with the faster ISA-L library and writes the file's four chunks itself.
"""

import struct
from zlib import crc32

from isal.isal_zlib import compressobj
from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
# The header says: 8 bits a pixel, a palette, standard compression and filters, and no interlacing.
_EIGHT_BIT_PALETTE = 8, 3, 0, 0, 0


def to_png(image: Image.Image) -> bytes:
    parts = (
        _SIGNATURE,
        _chunk(b"IHDR", struct.pack(">II5B", *image.size, *_EIGHT_BIT_PALETTE)),
        _chunk(b"PLTE", bytes(image.getpalette() or ())),
        _chunk(b"IDAT", _compressed_rows(image)),
        _chunk(b"IEND", b""),
    )
    return b"".join(parts)


def _compressed_rows(image: Image.Image) -> bytes:
    # Each row must start with a 0, which means "no filter". Pillow can only put a 0 at the end of
    # each row, so one 0 is added before the first row, and the 0 after the last row is dropped.
    padded_rows = memoryview(image.tobytes("raw", "P", image.width + 1))
    compressor = compressobj(1)
    return compressor.compress(b"\0") + compressor.compress(padded_rows[:-1]) + compressor.flush()


def _chunk(kind: bytes, data: bytes) -> bytes:
    checksum = crc32(data, crc32(kind))
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", checksum)
