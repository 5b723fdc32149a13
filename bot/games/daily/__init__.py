"""The daily puzzle, the game of /daily.

Each day a server has a few positions of draw, which are the same for all its members. A player
chooses the cards to swap in each, and scores by how close that choice is to the best one. No cards
are drawn. An `Attempt` holds one player's answers for one day. An attempt that comes too late, or
is a second try, is practice and does not score.
"""
