"""Leagues and seasons, which are built on hold'em's tournaments.

A *night* is one tournament, together with what its server knows about it, such as its name and
the role to remind. A *league* opens one night after another in one channel, on the days that
`schedule.py` gives. A night that belongs to no league is a *one-off*. A *season* adds up the points
of all of a server's nights, except those that are *friendlies*, until a manager closes it and
starts the next. A season's *final* is a one-off that only those at the top of its standings may
enter.

Each night of a league goes like this:

1. The job in `upkeep.py` finds that the league has no open night, and `store/next_night.py` opens
   the next one. Members can enter from then on.
2. If everyone can see the channel, the same job lists the night among the server's scheduled
   events. If the league has a role, the job reminds it three hours before the start.
3. Hold'em runs the check-in and the play, as it does for any tournament.
4. When the tournament ends, hold'em calls `hooks.py` inside the same transaction. The hook adds
   the results to the season, frees the league, and schedules the job, which starts again at 1.

If the bot is down at the start and for an hour after, the night is called off. A clock that has
jumped ahead looks just the same, so the night is put on the *shelf* (`store/shelf.py`) with its
entries, and is opened again if its start turns out to be still to come. While the league's channel
is closed to the bot, the job opens nothing, and looks again each hour.

While the host has hold'em turned off, every league waits, as `waiting.py` describes.

`commands/` answers /tournament, /season and their buttons, `store/` holds the SQL, and `views/`
holds the words. The rules that need neither Discord nor SQL are in `bot/poker/league/`.

This package imports hold'em, and hold'em never imports this package. The rest of the bot gets its
commands, handlers and jobs from `feature.LEAGUES`.
"""
