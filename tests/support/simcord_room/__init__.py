"""A channel in simcord, for `tests/chat`. It has nothing to do with the stand-in or its hosts.

simcord is somebody else's imitation of Discord, and `pokerbot demo` runs on it. It checks every
message against its own reading of Discord's rules, and each action returns only once the bot has
fallen idle. Its time stands still until a test moves it, with `room.env.advance_time`.

`room.py` has the channel and its members, and `night.py` plays hold'em there.
"""
