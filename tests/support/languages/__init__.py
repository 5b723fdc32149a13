"""Runs the bot in another language, for tests that go on reading English.

`tracing.py` has a language put a tag on each thing that it says. The tag leads back to the English,
so a screen can be read back, and whatever has no tag was never marked for translation. It also has
two made-up languages, which need no translator and are half as long again as English.

`proofreader.py` reads all that the stand-in shows, and lists what is wrong with it.
`catalogues.py` is for a test that writes its own translations.
"""
