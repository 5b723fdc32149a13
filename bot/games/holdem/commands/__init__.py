"""Handles hold'em's commands and buttons.

A handler changes the stored event by the rules in `bot.poker.holdem`, and usually returns a `Show`,
which asks for the event to be shown as it now stands. The wording of that is in `views/`.
Throughout this folder, `number` is the event's number.

A change is passed to the store as a function, which the store calls inside a transaction on the
latest state. It may be called more than once, so it must do nothing but return the new state.
"""
