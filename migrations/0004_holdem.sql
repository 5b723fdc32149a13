-- A game of hold'em. Its seed shows every card, and so is secret until its stage is 'over'.
CREATE TABLE holdem_games (
    number         INTEGER PRIMARY KEY,
    server_id      INTEGER NOT NULL,
    channel_id     INTEGER NOT NULL,
    seed           BLOB NOT NULL CHECK (length(seed) = 32),
    pace           TEXT NOT NULL,
    clock          INTEGER NOT NULL,
    stage          TEXT NOT NULL,
    since          REAL NOT NULL,    -- Unix time at which the present wait began, or the game ended
    interaction_id INTEGER NOT NULL, -- 0 until it starts
    hand_number    INTEGER NOT NULL,
    big_blind      INTEGER,          -- the entry that paid the last one
    dealt_to       INTEGER NOT NULL, -- the street, while the board is dealt out after an all-in
    reminded       INTEGER NOT NULL,
    ending         TEXT CHECK ((ending IS NOT NULL) = (stage = 'over'))
);
CREATE UNIQUE INDEX one_table_in_a_channel ON holdem_games (channel_id) WHERE stage != 'over';

-- A seat names nobody, so that a game stays whole when one of its players is deleted.
CREATE TABLE holdem_seats (
    game      INTEGER NOT NULL REFERENCES holdem_games ON DELETE CASCADE,
    entry     INTEGER NOT NULL, -- counts up in the order of joining
    position  INTEGER NOT NULL, -- clockwise
    computer  INTEGER,          -- which of the computers it is; NULL for a person
    chips     INTEGER NOT NULL CHECK (chips >= 0), -- between hands
    away      INTEGER NOT NULL,
    leaving   INTEGER NOT NULL,
    out_hand  INTEGER,
    out_chips INTEGER,
    PRIMARY KEY (game, entry)
) WITHOUT ROWID;

-- Who sat in a seat, and how they did.
CREATE TABLE holdem_players (
    user_id     INTEGER NOT NULL,
    server_id   INTEGER NOT NULL,
    game        INTEGER NOT NULL,
    entry       INTEGER NOT NULL,
    seated      INTEGER NOT NULL, -- until they are out, or the game is over
    finished_at INTEGER,          -- this and the rest are NULL until the game is over
    day         TEXT,
    place       INTEGER,
    points      INTEGER,          -- NULL also if the game did not count for them
    PRIMARY KEY (user_id, server_id, game),
    UNIQUE (game, entry),
    FOREIGN KEY (user_id, server_id) REFERENCES players ON DELETE CASCADE,
    FOREIGN KEY (game, entry) REFERENCES holdem_seats ON DELETE CASCADE
) WITHOUT ROWID;
CREATE UNIQUE INDEX one_seat_in_a_server ON holdem_players (user_id, server_id) WHERE seated;

-- A hand is its set-up and its moves. Its cards follow from the game's seed.
CREATE TABLE holdem_hands (
    game        INTEGER NOT NULL REFERENCES holdem_games ON DELETE CASCADE,
    number      INTEGER NOT NULL,
    entries     TEXT NOT NULL, -- JSON, from the button's left
    stacks      TEXT NOT NULL, -- JSON, at the start
    small_blind INTEGER NOT NULL,
    big_blind   INTEGER NOT NULL,
    moves       TEXT NOT NULL, -- such as "call 60 fold:timeout"; a number is a raise to it
    PRIMARY KEY (game, number)
) WITHOUT ROWID;

CREATE TRIGGER a_holdem_game_goes_with_its_last_player AFTER DELETE ON holdem_players
BEGIN
    DELETE FROM holdem_games
    WHERE number = old.game AND hand_number > 0
        AND NOT EXISTS (SELECT 1 FROM holdem_players WHERE game = old.game);
END;
