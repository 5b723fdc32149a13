-- Whatever has a deadline and a public message, of any game. The referee works from this alone.
CREATE TABLE matches (
    number     INTEGER PRIMARY KEY,
    game       TEXT NOT NULL,
    server_id  INTEGER NOT NULL,
    deadline   REAL NOT NULL, -- Unix time
    channel_id INTEGER,
    message_id INTEGER,       -- its public message, once that has been sent
    page       INTEGER NOT NULL DEFAULT 0, -- which page of the match that message shows
    ping_id    INTEGER        -- a message that pings a player, and is to be removed afterwards
);
CREATE INDEX matches_by_deadline ON matches (deadline);

INSERT INTO matches (number, game, server_id, deadline, channel_id, message_id)
SELECT number, 'duel', server_id, deadline, channel_id, message_id FROM duels;

-- It knew only the tables of its day. `players.release` asks the schema.
DROP TRIGGER forget_who_never_played;

-- The duels again, without the columns that have moved.
ALTER TABLE duels RENAME TO old_duels;
CREATE TABLE duels (
    number           INTEGER PRIMARY KEY,
    server_id        INTEGER NOT NULL,
    seed             BLOB NOT NULL CHECK (length(seed) = 32),
    challenged_at    INTEGER NOT NULL,
    deadline         INTEGER NOT NULL,
    stage            TEXT NOT NULL,
    interaction_id   INTEGER NOT NULL, -- 0 until it is accepted
    challenger_id    INTEGER NOT NULL,
    challenger_marks INTEGER NOT NULL CHECK (challenger_marks BETWEEN 0 AND 31),
    challenger_drawn INTEGER NOT NULL,
    opponent_id      INTEGER CHECK (opponent_id != challenger_id), -- NULL while open to anyone
    opponent_marks   INTEGER NOT NULL CHECK (opponent_marks BETWEEN 0 AND 31),
    opponent_drawn   INTEGER NOT NULL,
    FOREIGN KEY (challenger_id, server_id) REFERENCES players ON DELETE CASCADE,
    FOREIGN KEY (opponent_id, server_id) REFERENCES players ON DELETE CASCADE
);
INSERT INTO duels
SELECT number, server_id, seed, challenged_at, deadline, stage, interaction_id, challenger_id,
    challenger_marks, challenger_drawn, opponent_id, opponent_marks, opponent_drawn
FROM old_duels;
DROP TABLE old_duels;
CREATE INDEX duels_of_challenger ON duels (challenger_id, server_id);
CREATE INDEX duels_of_opponent ON duels (opponent_id, server_id);
