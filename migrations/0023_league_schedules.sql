-- A repeat is a number from `bot/leagues/repeat.py`. Every league so far is weekly, which is 1.
ALTER TABLE leagues ADD COLUMN repeat INTEGER NOT NULL DEFAULT 1;
ALTER TABLE leagues ADD COLUMN timezone TEXT; -- NULL if the league follows its server's zone

-- This is the repeat of the night's league, or 0 for a night that has no league.
ALTER TABLE announcements RENAME COLUMN is_weekly TO repeat;
