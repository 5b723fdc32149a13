"""Turns a snapshot of a hold'em event into messages. Nothing here reads SQL or calls Discord.

An event has one public message (`public.py`), and one private message for each user, which is
called a *seat* (`seat.py`). `scenes.py` puts these together, and delivery keeps Discord showing
them. Menus and questions open inside a seat, as *overlays* (`overlays.py`). The words and buttons
that differ between a game, a drop-in table and a tournament are in `forms/`.

During play, cards reach a message only through a `SeatView`, which holds what one player may see.

Two numbers identify someone. An *entry* is their number in the event, and never changes. A
*player* is their position in one hand, counted from 0 at the left of the button.
"""
