-- Hands in progress. Their seeds are secret, and their cards follow from them.
-- In `marks`, bit n is set when the card in place n is to be swapped.

CREATE TABLE draws (
    user_id        INTEGER NOT NULL,
    server_id      INTEGER NOT NULL,
    number         INTEGER NOT NULL UNIQUE,
    seed           BLOB NOT NULL CHECK (length(seed) = 32),
    interaction_id INTEGER NOT NULL,
    source_id      INTEGER NOT NULL,
    marks          INTEGER NOT NULL CHECK (marks BETWEEN 0 AND 31),
    PRIMARY KEY (user_id, server_id), -- one open hand, so that nobody can fish for a better deal
    FOREIGN KEY (user_id, server_id) REFERENCES players ON DELETE CASCADE
) WITHOUT ROWID;

-- A row stays until its deadline even when it is over, so that a repeated challenge does not ping.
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
    opponent_id      INTEGER NOT NULL CHECK (opponent_id != challenger_id),
    opponent_marks   INTEGER NOT NULL CHECK (opponent_marks BETWEEN 0 AND 31),
    opponent_drawn   INTEGER NOT NULL,
    channel_id       INTEGER, -- where its public message is, once that has been sent
    message_id       INTEGER,
    FOREIGN KEY (challenger_id, server_id) REFERENCES players ON DELETE CASCADE,
    FOREIGN KEY (opponent_id, server_id) REFERENCES players ON DELETE CASCADE
);
CREATE INDEX duels_of_challenger ON duels (challenger_id, server_id);
CREATE INDEX duels_of_opponent ON duels (opponent_id, server_id);

-- A challenge leaves no record, not even the name of someone who was only challenged.
CREATE TRIGGER forget_who_never_played AFTER DELETE ON duels
BEGIN
    DELETE FROM players
    WHERE server_id = old.server_id AND user_id IN (old.challenger_id, old.opponent_id)
        AND NOT EXISTS (
            SELECT 1 FROM hands WHERE user_id = players.user_id AND server_id = old.server_id
            UNION ALL
            SELECT 1 FROM draws WHERE user_id = players.user_id AND server_id = old.server_id
            UNION ALL
            SELECT 1 FROM duels WHERE challenger_id = players.user_id AND server_id = old.server_id
            UNION ALL
            SELECT 1 FROM duels WHERE opponent_id = players.user_id AND server_id = old.server_id
        );
END;
