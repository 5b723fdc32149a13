"""Reads a night's day and time as people type them, such as `every other friday 8pm ET`.

One rule keeps a phrase from being misread: every word is understood, or the phrase is refused.
A `Phrase` holds the words that have not been read yet. Each of `zones.py`, `repeats.py`,
`spans.py`, `days.py` and `times.py` takes out the words that it understands. `start.py` calls them
in that order, refuses any word that is left, and puts the parts together. If the words can mean
several moments, it returns them all, and the manager chooses with a button.

`words.py` holds every word that is read. They are English, so in another language `translating.py`
first puts the phrase into English, with `vocabulary.py`. `suggestions.py` answers autocomplete.
"""

from bot.leagues.when.start import StartReading, read_start
from bot.leagues.when.suggestions import suggest_days, suggest_times

__all__ = ["StartReading", "read_start", "suggest_days", "suggest_times"]
