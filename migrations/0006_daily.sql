-- A server's latest puzzle. `positions` is JSON: for each, the player's cards and the house's.
CREATE TABLE daily_puzzles (
    server_id INTEGER PRIMARY KEY,
    day       TEXT NOT NULL,
    positions TEXT NOT NULL
);

-- It has its own copy of the positions, so that it can be finished after midnight.
CREATE TABLE daily_attempts (
    user_id     INTEGER NOT NULL,
    server_id   INTEGER NOT NULL,
    day         TEXT NOT NULL,
    number      INTEGER NOT NULL UNIQUE,
    positions   TEXT NOT NULL,
    answers     TEXT NOT NULL, -- JSON: for each position answered, the marks and their accuracy
    marks       INTEGER NOT NULL CHECK (marks BETWEEN 0 AND 31),
    finished_at INTEGER,
    shared      INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (user_id, server_id, day),
    FOREIGN KEY (user_id, server_id) REFERENCES players ON DELETE CASCADE
) WITHOUT ROWID;
