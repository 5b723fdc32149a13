"""The SQL of leagues and seasons.

`leagues`, `nights`, `announcements`, `shelf` and `seasons` each read and write one kind of row,
and `competitions` pairs each league with its open night. `opening`, `changing` and `stopping` carry
out what a manager asks for, and `next_night` opens a league's night when nobody asks. `standings`
scores a season, and `season_changes` records what managers do to it. `finals` stores a season's
finals, which `holding_finals` opens and concludes.

Nothing here talks to Discord. A change that Discord must hear of calls `schedule_upkeep`.
"""
