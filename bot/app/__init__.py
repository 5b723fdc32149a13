"""Starts the bot, keeps it healthy, and holds the doctor and the demo.

`run` is the life of the process. It has `startup` prepare the database, and then connects the
Discord client of `client`, which puts the bot's parts together. Two chores run beside the client.
The `caretaker` checks each minute that the bot is well, and the `safekeeper` makes the backups.

`doctor` runs as a separate command. It learns how a running bot is from the file that `status`
describes. `demo` runs the same client on a simulated Discord.
"""
