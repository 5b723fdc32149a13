-- A league's next night is worked out from its schedule and the days that have had a night.
ALTER TABLE leagues RENAME COLUMN next_day TO first_day;
ALTER TABLE leagues ADD COLUMN used_days TEXT NOT NULL DEFAULT '[]'; -- a JSON list of dates

-- The day of its league's schedule that a night stands for, wherever it has been moved to.
ALTER TABLE nights ADD COLUMN league_day TEXT;
UPDATE nights SET league_day = (SELECT date(first_day, '-7 days') FROM leagues WHERE id = league);

-- The season in which a night ended unfinished, until a manager says that it counts.
ALTER TABLE nights ADD COLUMN unfinished_in INTEGER;

-- A night that was called off only because of what the clock said, so that it can be opened again.
CREATE TABLE shelved_nights (
    id          INTEGER PRIMARY KEY, -- the number that its tournament had
    server_id   INTEGER NOT NULL REFERENCES tournament_servers ON DELETE CASCADE,
    channel_id  INTEGER NOT NULL,
    league      INTEGER REFERENCES leagues ON DELETE CASCADE,
    league_day  TEXT,
    starts_at   INTEGER NOT NULL,
    post_id     INTEGER, -- This message and the next say that it is off.
    notice_id   INTEGER,
    name        TEXT NOT NULL,
    role_id     INTEGER,
    is_friendly INTEGER NOT NULL,
    computers   INTEGER NOT NULL,
    pace        TEXT NOT NULL,
    clock       INTEGER NOT NULL,
    chips       INTEGER NOT NULL,
    reentries   INTEGER NOT NULL,
    open_cards  INTEGER NOT NULL,
    variant     TEXT NOT NULL
);
CREATE INDEX shelved_nights_of_server ON shelved_nights (server_id);

CREATE TABLE shelved_entries (
    user_id   INTEGER NOT NULL,
    server_id INTEGER NOT NULL,
    night     INTEGER NOT NULL REFERENCES shelved_nights ON DELETE CASCADE,
    PRIMARY KEY (user_id, server_id, night),
    FOREIGN KEY (user_id, server_id) REFERENCES players ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX shelved_entries_of_night ON shelved_entries (night);

ALTER TABLE announcements ADD COLUMN event INTEGER; -- the number of the tournament that it is about
ALTER TABLE announcements ADD COLUMN is_on_again INTEGER NOT NULL DEFAULT 0;

-- What the clock said when a job was planned, or 0 if the plan does not depend on that.
ALTER TABLE jobs ADD COLUMN planned_at REAL NOT NULL DEFAULT 0;
CREATE INDEX jobs_by_planned_at ON jobs (planned_at);
