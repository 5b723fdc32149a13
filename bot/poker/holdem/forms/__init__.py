"""The three forms of play: a game, a drop-in table and a tournament. Each is an `Event`."""
