-- What /setup chooses. A server with no row has the defaults.
CREATE TABLE servers (
    server_id       INTEGER PRIMARY KEY,
    timezone        TEXT NOT NULL,
    changed_on      TEXT NOT NULL,    -- the day in which the time zone was last changed
    applies_from    INTEGER NOT NULL, -- Unix time at which that day ends
    quiet           INTEGER NOT NULL,
    results_channel INTEGER
);

-- A week whose winners have yet to be posted.
CREATE TABLE weeks (
    number    INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    server_id INTEGER NOT NULL REFERENCES servers ON DELETE CASCADE,
    ends_on   TEXT NOT NULL, -- the Monday after it
    ended     INTEGER NOT NULL
);

-- A hand keeps the day that it was played on, whatever the time zone becomes. It was UTC until now.
ALTER TABLE hands ADD COLUMN day TEXT NOT NULL DEFAULT '';
UPDATE hands SET day = date(played_at, 'unixepoch');

-- Set where a duellist had not drawn when the duel ended.
ALTER TABLE hands ADD COLUMN timed_out INTEGER NOT NULL DEFAULT 0;
