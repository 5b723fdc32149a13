"""Five-card draw between two people, the game of /duel.

A duel is a match: it has a deadline, and messages that the bot keeps up to date. Its handlers
therefore make no reply themselves. They change the stored duel and return `Show`, and `views.scene`
then says what the public message and each player's private hand should look like.
"""
