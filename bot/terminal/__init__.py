"""The commands of the terminal, other than those that start something. `bot.cli` calls them.

`games`, `reports` and `replay` need only the rules. The others open the database.
`bot.store.copies` explains the ideas behind `restore`, `reviving` and `move`.
"""
