-- Marks the file as pokerbot's: "POKR" in ASCII.
PRAGMA application_id = 0x504F4B52;

-- One person in one server. In a direct message, server_id is their own user_id.
-- Whatever is stored about a person must cascade from here, so that deletion cannot miss it.
CREATE TABLE players (
    user_id   INTEGER NOT NULL,
    server_id INTEGER NOT NULL,
    name      TEXT NOT NULL,
    seed      BLOB NOT NULL CHECK (length(seed) = 32), -- secret until their next hand is over
    PRIMARY KEY (user_id, server_id)
) WITHOUT ROWID;

-- Finished hands, in the order that they finished. Cards are spelt "7 1 13" or "Tc As 2d".
CREATE TABLE hands (
    id             INTEGER PRIMARY KEY,
    number         INTEGER NOT NULL, -- what players see; the two sides of a duel share one
    user_id        INTEGER NOT NULL,
    server_id      INTEGER NOT NULL,
    game           TEXT NOT NULL,
    played_at      INTEGER NOT NULL, -- Unix time
    seed           BLOB NOT NULL CHECK (length(seed) = 32),
    interaction_id INTEGER NOT NULL,
    source_id      INTEGER NOT NULL, -- the command's interaction, or the button's message
    cards          TEXT NOT NULL,
    outcome        TEXT NOT NULL CHECK (outcome IN ('won', 'lost', 'tied')),
    house          TEXT NOT NULL,
    dealt          TEXT NOT NULL,
    points         INTEGER NOT NULL,
    chance         REAL NOT NULL,
    accuracy       REAL NOT NULL,
    UNIQUE (number, user_id),
    UNIQUE (source_id, user_id), -- a command or a button deals each person one hand
    FOREIGN KEY (user_id, server_id) REFERENCES players ON DELETE CASCADE
);
CREATE INDEX hands_of_player ON hands (user_id, server_id);
CREATE INDEX hands_of_game ON hands (user_id, server_id, game);

-- Written with each hand, so that a board never scans the hands.
CREATE TABLE totals (
    user_id       INTEGER NOT NULL,
    server_id     INTEGER NOT NULL,
    game          TEXT NOT NULL,
    period        TEXT NOT NULL, -- all, 2026-12, 2026-W52 or 2026-12-25
    rating        REAL,          -- the Wilson bound or the mean accuracy, given enough hands
    wins          INTEGER NOT NULL,
    losses        INTEGER NOT NULL,
    ties          INTEGER NOT NULL,
    points        INTEGER NOT NULL,
    streak        INTEGER NOT NULL,
    best_streak   INTEGER NOT NULL,
    expected_wins REAL NOT NULL,
    accuracy_sum  REAL NOT NULL,
    best_hand     TEXT NOT NULL,
    PRIMARY KEY (user_id, server_id, game, period),
    FOREIGN KEY (user_id, server_id) REFERENCES players ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX board_of_wins ON totals (server_id, game, period, wins DESC, user_id);
CREATE INDEX board_of_points ON totals (server_id, game, period, points DESC, user_id);
CREATE INDEX board_of_streaks ON totals (server_id, game, period, best_streak DESC, user_id);
CREATE INDEX board_of_ratings ON totals (server_id, game, period, rating DESC, user_id)
    WHERE rating IS NOT NULL;

-- The bot's own memory, in one row.
CREATE TABLE state (
    id               INTEGER PRIMARY KEY CHECK (id = 1),
    last_hand_number INTEGER NOT NULL, -- never goes back, so an old button fits no new hand
    command_server   INTEGER           -- where commands were last registered; NULL is global
);
INSERT INTO state VALUES (1, 0, NULL);
