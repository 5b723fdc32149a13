-- A season's final is a tournament that only those at the top of its standings may enter.
CREATE TABLE season_finals (
    -- This is its tournament's number. It is no foreign key, because a final that is called off by
    -- a wrong clock outlives its tournament, and is given another.
    event     INTEGER PRIMARY KEY,
    server_id INTEGER NOT NULL,
    season    INTEGER NOT NULL,
    last_rank INTEGER NOT NULL, -- Everyone with this rank or a better one qualified.
    FOREIGN KEY (server_id, season) REFERENCES seasons ON DELETE CASCADE
);
CREATE INDEX finals_of_season ON season_finals (server_id, season);

-- These are the people who may enter a final. Once it is over, only its winners are kept.
CREATE TABLE season_finalists (
    user_id   INTEGER NOT NULL,
    server_id INTEGER NOT NULL,
    event     INTEGER NOT NULL REFERENCES season_finals ON UPDATE CASCADE ON DELETE CASCADE,
    has_won   INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (user_id, server_id, event),
    FOREIGN KEY (user_id, server_id) REFERENCES players ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX finalists_of_final ON season_finalists (event);

-- Such an announcement tells people that they have qualified for a final.
ALTER TABLE announcements ADD COLUMN is_invitation INTEGER NOT NULL DEFAULT 0;
