"""The steps that bring a database up to date, applied in the order of their numbers.

A step is a file of SQL. Where SQL cannot do the work, it is a Python module with one function,
`async def upgrade(sql)`. The bot imports such a module only to apply it. The module writes its own
SQL, since the bot's queries are for the latest format and the step meets an earlier one.

Each step runs in one transaction, which it must not begin or commit itself. Never edit a step
that has been released.
"""
