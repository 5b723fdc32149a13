"""No-limit hold'em and Omaha in Discord: games, drop-in tables and tournaments.

The rules are in `bot.poker.holdem`. Here, `commands` answers commands and presses, `store` keeps
events in SQLite, and `views` draws their messages. `refereeing` does what is due when nobody
presses, and `game` lists all of these for the rest of the bot.
"""
