"""Five-card draw against the house, the game of /draw.

Both hands are face up. The player marks the cards to swap and draws once, and the coach then
compares that choice with the best one. A hand in progress is a `Draw`, and a player has at most one
in a server. At the showdown it becomes a finished `Hand`.
"""
