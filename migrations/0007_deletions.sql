-- A deletion is noted here at once, and its rows then go in short steps. NULL means any.
CREATE TABLE deletions (
    serial    INTEGER PRIMARY KEY,
    user_id   INTEGER,
    server_id INTEGER,
    CHECK (user_id IS NOT NULL OR server_id IS NOT NULL)
);

-- How many deletions there have been, and how many there were when the file was last rewritten.
ALTER TABLE state ADD COLUMN deletions INTEGER NOT NULL DEFAULT 0;
ALTER TABLE state ADD COLUMN cleaned_after INTEGER NOT NULL DEFAULT -1;

-- How many there had been when the row was made, so that someone who plays again meanwhile is kept.
ALTER TABLE players ADD COLUMN era INTEGER NOT NULL DEFAULT 0;
CREATE INDEX players_of_server ON players (server_id, era);

-- What readers see.
CREATE VIEW kept_players AS
SELECT user_id, server_id, name FROM players
WHERE NOT EXISTS (
    SELECT 1 FROM deletions
    WHERE serial > era
        AND coalesce(deletions.user_id = players.user_id, 1)
        AND coalesce(deletions.server_id = players.server_id, 1)
);
CREATE VIEW kept_hands AS
SELECT hands.*, name FROM hands CROSS JOIN kept_players USING (user_id, server_id);
