"""Hold'em in SQLite.

No event lives in memory. Each change loads the event, applies a rule to it, and saves what has
changed, all in one transaction. A move loads only its own table.

`events` is the way in for every change. `rows` loads and saves an event, `columns` says which
column holds each field, and `hands` stores a hand as its set-up and its moves. When an event ends,
`results` records the places and points, and `counts` later records what its hands show.
Leagues hear of these changes through `hooks`.
"""
