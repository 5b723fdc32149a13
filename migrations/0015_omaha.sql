ALTER TABLE holdem_events ADD COLUMN variant TEXT NOT NULL DEFAULT 'holdem';
ALTER TABLE leagues ADD COLUMN variant TEXT NOT NULL DEFAULT 'holdem';
