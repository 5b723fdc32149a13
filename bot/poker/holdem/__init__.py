"""The rules of hold'em and Omaha. docs/holdem.md gives them in words.

Each layer builds on the one before it:

- `betting` follows the chips of one hand, and `pots` shares them out.
- `hand` adds the cards. Its `variant` says how they are dealt and ranked.
- `table` plays one hand after another, with a `seating` and a turn clock.
- `event` runs a whole game, at one table or at several.

Three numbers identify someone. An *entry* is an entrant's number for the whole event. A *player*,
where it is an `int`, is a position in one hand, counted from the button's left. A `Player` is a
person in a server.

`seat_view` cuts a hand down to what one player may see. `computer` chooses the computers' moves,
`analysis` values hands, and `history` writes and checks hand histories.
"""
