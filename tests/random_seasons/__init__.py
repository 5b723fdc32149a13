"""Whole weeks of a league, played at random in simulated time, with every step checked.

Nothing here is scripted. `season.py` plays a league on a `SimulatedHost`. Its `members` and
`managers` use the bot, `troubles` and `disasters` upset it, and `checks` watch every commit and
every message. `world.py` holds them together. The same seed always plays the same season.

`planted.py` has bugs that a benchmark puts into the bot, to show that the checks can find them.
"""
