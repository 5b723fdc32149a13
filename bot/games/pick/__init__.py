"""Pick a card, the game of /poker. It is the simplest game, so it is the one to read first.

The player names one card and is dealt four more, and the house is dealt five. The rules are in
`bot.poker.pick`. This folder connects them to Discord and to the database, with the same four files
that the other five-card games have.

`commands` receives /poker and the presses of its buttons. It has `store` deal and save a hand in
one transaction, and passes the result to `views`, which makes the reply. `game` describes the game
to the commands that all games share, such as /help, /stats and /leaderboard.
"""
