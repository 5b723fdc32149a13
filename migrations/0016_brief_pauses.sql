-- An opener who is no manager may pause play twice.
ALTER TABLE holdem_events ADD COLUMN brief_pauses_left INTEGER NOT NULL DEFAULT 2;
