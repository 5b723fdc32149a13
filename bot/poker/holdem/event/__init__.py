"""An event is a game, a drop-in table or a tournament. `forms` puts each together from parts."""
