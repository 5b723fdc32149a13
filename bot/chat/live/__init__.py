"""Delivery: keeping the messages of a match true while the match goes on.

A *match* is any game that has deadlines, such as a tournament. It has one public message, a private
message for each user (their *seat*), and short-lived *pings* that notify a player. Discord limits
how fast these can be written, and any write can fail or lose its answer. So a game never writes
them itself, and there is no queue of updates. Delivery compares what the messages should say with
what they do say, and writes the difference. A write that was skipped or failed is still missing at
the next comparison.

Each match has one `Delivery`, which the `Courier` makes and finds. It repeats four steps:

1. Read. After a change, it asks the game for a `Scene`, which has a `View` of each message, and
   merges that into `Wanted`.
2. Plan. `plan` is a pure function. It takes `Wanted`, `Sent` (what the messages show now), the
   rate-limit budgets and the time. It returns the writes to make now, and when to plan again.
3. Write. The `Writer` makes each write. A player's turn starts at once, and writes that can wait
   pass through the `SlowLane`. A message has one write at a time, so an old view never lands last.
4. Record. The `Ledger` records each outcome in `Sent`, and nothing else changes `Sent`. Then the
   delivery plans again, until nothing is left to write and the match is *settled*.

One write is not planned. A command or a press must be answered within three seconds, so `answers`
writes that one message straight after step 1. The plan then brings the other messages up to date.

A seat can be reached only through the *token* of one of its user's interactions, which lasts for
15 minutes (see `bot.chat.routes`). Each press brings a new token. A minute before the last one
expires, the seat is put to *sleep*: it says that it has stopped updating. If a seat cannot show a
turn, the player gets a public ping. If chat has *buried* a seat that shows a turn, the seat is sent
again at the bottom of the channel. A message that has been replaced is a *leftover*, and is deleted
or shrunk to one line.

The ids of the public messages are stored in the database, but tokens and seats are not. After a
restart the public message is edited as before, and a seat comes back when its user presses. A
public post is stored as *unconfirmed* before it is sent. If its answer is lost, or the bot crashes,
the channel's last 100 messages are searched for the post before it is sent again. Where the bot may
not read the channel's history, a spare copy can remain.

The `Referee` moves a match on when a deadline passes, and then has its delivery read the new scene.
`Outages` notices when players could not play, and `TimeOwed` tells each match about that time
before a deadline or a press changes the match.
"""
