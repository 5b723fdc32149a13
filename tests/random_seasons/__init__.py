"""The bot's own code in simulated time, from an interaction down to SQLite and back out.

`loop` and `process` replace only what lies under discord.py and aiosqlite: sockets, threads and
the time. `season` plays a league on that, with `members` and `managers` to use it, `troubles` to
upset it, and `checks` to watch it.
"""
