"""The rules of every game. They know nothing of Discord or of the database.

The code here uses only the standard library. It never reads a clock or makes a random number: the
time and the source of chance are passed in, so the same arguments always give the same result.
Every moment is a Unix time in seconds. Most values are frozen, and a move returns the next value or
raises a `Refusal`.
"""
