"""Messages that follow a match.

The `Referee` keeps its time. A game says in a `Scene` what its messages should show, `plan` works
out the writes that would get there, and the match's `Delivery` makes them.
"""
