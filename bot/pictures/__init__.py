"""Draws cards, tables and charts as PNG files, each with a description for screen readers.

Most pictures are small values that say what to draw, and are drawn only when `png` is called.
Smooth drawing is slow, so the pictures that go with every hand are not drawn from nothing. Their
pieces, such as a card or a name, are drawn once, cached, and pasted together. The pieces share one
palette, so pasting only copies bytes. `canvas.py` has the palette and the drawing tools.

Positions and sizes are in pixels, from the top left corner. A phone shows a picture at under half
its size, which is why the text is so large.
"""
