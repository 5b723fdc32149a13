-- The bot counts the days on which it has run, and keeps things for a number of those.
-- A wrong clock can add one such day, where it could add any number to the calendar.
ALTER TABLE state ADD COLUMN days_run INTEGER NOT NULL DEFAULT 0;
ALTER TABLE state ADD COLUMN last_day_run TEXT; -- the date in UTC, such as 2026-12-31

-- What the mark's file holds if the bot stopped before it could write the new mark there.
ALTER TABLE state ADD COLUMN previous_mark INTEGER NOT NULL DEFAULT 0;
UPDATE state SET previous_mark = mark - 1;

-- The deletions that a restore must repeat. Each is stored only as a hash, keyed by the secret.
CREATE TABLE deletion_record (
    hash           BLOB NOT NULL,
    made_at        INTEGER NOT NULL, -- Unix time, which tells two deletions of one person apart
    kept_until_day INTEGER NOT NULL, -- compared with state.days_run
    PRIMARY KEY (hash, made_at)
) WITHOUT ROWID;

-- Until now they were among the memories, for 90 days, and a hash does not say which kind it is.
-- So every memory is copied, with the days that it had left.
INSERT INTO deletion_record
SELECT hash, CAST(until AS INTEGER) - 90 * 86400,
    max(1, min(90, CAST((until - strftime('%s', 'now')) / 86400 AS INTEGER) + 2))
FROM memories;

-- The copies beside the database that an upgrade or a restore has set aside.
CREATE TABLE set_aside_copies (
    name           TEXT PRIMARY KEY,
    kept_until_day INTEGER NOT NULL
) WITHOUT ROWID;
