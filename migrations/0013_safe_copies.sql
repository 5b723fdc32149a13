-- With these two, a start can tell the database that was last in use from a copy of it.
ALTER TABLE state ADD COLUMN mark INTEGER NOT NULL DEFAULT 0;
ALTER TABLE state ADD COLUMN moved_at INTEGER; -- Unix time, in a copy that `pokerbot move` made

-- Facts that outlast a deletion. Each is stored only as a hash, keyed by the secret.
ALTER TABLE state ADD COLUMN secret BLOB;
UPDATE state SET secret = randomblob(32);
CREATE TABLE memories (
    hash  BLOB PRIMARY KEY,
    until REAL NOT NULL -- Unix time
) WITHOUT ROWID;
