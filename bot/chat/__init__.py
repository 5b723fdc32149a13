"""Everything that a game needs from Discord, with no knowledge of any particular game.

A handler is given a `Context` (context.py) and returns a plain value (reply.py).

- `interactions/` runs the handler of one command or press, and sends its answer.
- `follow_up.py` then acts on the jobs that the handler added and the matches that it changed.
- `live/` keeps the messages of a match up to date, and acts on its deadlines.
- `jobs.py` does timed work that belongs to no match.
- `routes/` makes the requests to Discord, within its rate limits.
"""
