-- A drop-in table has the blinds that its opener chose. They are NULL for any other event, and for
-- an older table, which stays at the ladder's first level of 10/20.
ALTER TABLE holdem_events ADD COLUMN fixed_small_blind INTEGER;
ALTER TABLE holdem_events ADD COLUMN fixed_big_blind INTEGER;

-- Someone who is alone with computers has no clock. An older event keeps its clock.
ALTER TABLE holdem_events ADD COLUMN waits_when_alone INTEGER NOT NULL DEFAULT 0;
ALTER TABLE holdem_tables ADD COLUMN is_untimed INTEGER NOT NULL DEFAULT 0;
