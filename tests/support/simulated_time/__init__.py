"""Simulated time, and the disk and the network that a bot needs in it.

Only what lies under discord.py and aiosqlite is replaced: the sockets, the threads and the time.
Those libraries, SQLite and all of the bot's own code really run. Whenever every task is waiting,
the time jumps to the next thing that is due, so a wait costs nothing and a seed repeats exactly.
"""
