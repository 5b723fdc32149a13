-- A tournament's blinds begin higher, and its late entry lasts for a fixed time.
ALTER TABLE holdem_events ADD COLUMN skips_small_blinds INTEGER NOT NULL DEFAULT 0;
ALTER TABLE holdem_events ADD COLUMN has_timed_entry INTEGER NOT NULL DEFAULT 0;
-- A tournament that has begun keeps the rules that it began with.
UPDATE holdem_events SET skips_small_blinds = 1, has_timed_entry = 1
WHERE form = 'tournament' AND stage IN ('lobby', 'check-in');
