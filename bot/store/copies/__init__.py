"""Copies of the database, and what makes it safe to go back to one.

There are two kinds of copy that the bot looks after. `backups` are made each day, into a folder
that other bots and the host may use too. `safety_copies` stand beside the database, and are
made just before an upgrade or a restore changes it. Both are kept for seven days on which the bot
ran, and never by the calendar alone, because the computer's clock can be wrong.

Going back to a copy undoes everything since, which is wrong for two things:

- Its seeds may have been shown since, so they must not deal again. `marks` lets a start tell a
  copy from the database that was last in use, even if the host put the copy there by hand. It
  cannot tell if the whole folder is rolled back, since the mark's file then goes back too.
- People may have been deleted since, and must stay deleted. `bot.store.deletion_record` lists the
  deletions in the database, and `record_files` repeats that list in files that outlive it.

`bot.terminal.restore` puts a copy in place, and `bot.terminal.reviving` mends those two things.
`bot.app.safekeeper` does the daily work in the running bot.
"""
