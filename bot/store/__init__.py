"""What every game needs from SQLite: transactions, players, hands, totals, deadlines and jobs.

A query or a change is a coroutine that takes an `Sql`. The bot runs it through `Database`, which
gives it a transaction, so the coroutine itself never commits. Each game keeps the SQL of its own
tables in its own folder.

A person is deleted in steps, as `deletion` explains. Readers therefore go through the views
`visible_players` and `visible_hands`, which hide whoever is waiting to be deleted.
"""
