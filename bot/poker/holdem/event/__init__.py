"""The rules of an event, which is one game, drop-in table or tournament.

An event is a frozen value that holds its tables and its entrants. Every change returns the next
value. Three classes build it up: `Roster` knows where everyone sits, `State` answers questions
about the event, and `Event` adds what people and the clock can do to it.

The three forms of play differ only in their parts, which `forms` puts together:

- The lobby decides when play starts, and with whom (`lobbies`).
- The structure decides when the blinds rise (`structures`).
- The entry decides who may come in, leave and come back (`knockout` and `drop_in`).
- The scoring gives places and points (`scoring`).

A part is a fixed rule and has no fields. What it must remember during play is a typed value on
the event (`part_states`). After most changes, `dealing.advance_event` asks the parts whether the
event now ends, pauses or deals its next hands.

An entrant's number within the event is also called their entry.
"""
