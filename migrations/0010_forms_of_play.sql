-- Hold'em comes in three forms, and a tournament has several tables.

-- Pings that fall due together share a message. JSON: each message's id, and the keys of its pings.
ALTER TABLE matches ADD COLUMN pings TEXT NOT NULL DEFAULT '[]';
UPDATE matches SET pings = json_array(json_array(ping_id, json_array())) WHERE ping_id;
ALTER TABLE matches DROP COLUMN ping_id;
-- A game keeps one message until its results, where each hand had its own.
UPDATE matches SET page = page > (
    SELECT hand_number FROM holdem_games WHERE holdem_games.number = matches.number
)
WHERE number IN (SELECT number FROM holdem_games);

-- A server that has had a tournament or a season. They go when the server's own rows do.
CREATE TABLE leagues (server_id INTEGER PRIMARY KEY);

-- The first season needs no row until it is closed.
CREATE TABLE seasons (
    server_id INTEGER NOT NULL REFERENCES leagues ON DELETE CASCADE,
    number    INTEGER NOT NULL, -- from 1; the greatest is the current one
    name      TEXT NOT NULL,
    PRIMARY KEY (server_id, number)
) WITHOUT ROWID;

CREATE TABLE holdem_tables (
    game          INTEGER NOT NULL REFERENCES holdem_games ON DELETE CASCADE,
    number        INTEGER NOT NULL,
    phase         TEXT NOT NULL,
    since         REAL NOT NULL,    -- Unix time at which the present wait began
    deadline      REAL NOT NULL,    -- infinite while it is idle
    hand          INTEGER CHECK ((hand IS NULL) = (phase = 'idle')),
    last_hand     INTEGER,
    due           INTEGER,          -- the entry that is next for the big blind
    big_blind     INTEGER,          -- the entry that paid the last one
    dealt_to      INTEGER NOT NULL, -- the street, while the board is dealt out after an all-in
    reminded      INTEGER NOT NULL,
    stalled_since REAL,             -- while a turn has not reached its player
    alone         INTEGER NOT NULL,
    PRIMARY KEY (game, number)
) WITHOUT ROWID;

INSERT INTO holdem_tables
SELECT number, 1, iif(in_hand, stage, 'idle'), since, iif(in_hand, since, 9e999),
    iif(in_hand, hand_number, NULL),
    CASE WHEN stage != 'over' THEN nullif(hand_number - in_hand, 0) END,
    (
        SELECT entry FROM (
            SELECT seat.entry, seat.position, seat.position <= payer.position AS comes_round
            FROM holdem_seats AS seat JOIN holdem_seats AS payer USING (game)
            WHERE game = number AND payer.entry = big_blind AND seat.out_hand IS NULL
        ) ORDER BY comes_round, position LIMIT 1
    ),
    big_blind, dealt_to, reminded, NULL, 0
FROM (SELECT *, stage IN ('betting', 'runout', 'result') AS in_hand FROM holdem_games)
WHERE hand_number > 0;

ALTER TABLE holdem_games DROP COLUMN big_blind;
ALTER TABLE holdem_games DROP COLUMN dealt_to;
ALTER TABLE holdem_games DROP COLUMN reminded;
ALTER TABLE holdem_games ADD COLUMN form TEXT NOT NULL DEFAULT 'game';
ALTER TABLE holdem_games ADD COLUMN chips INTEGER NOT NULL DEFAULT 1500;
ALTER TABLE holdem_games ADD COLUMN reentries INTEGER NOT NULL DEFAULT 0;
ALTER TABLE holdem_games ADD COLUMN pause TEXT;
ALTER TABLE holdem_games ADD COLUMN played REAL NOT NULL DEFAULT 0; -- seconds, up to running_since
ALTER TABLE holdem_games ADD COLUMN running_since REAL;
ALTER TABLE holdem_games ADD COLUMN deadline REAL NOT NULL DEFAULT 0; -- apart from its tables' own
-- The rest are a tournament's.
ALTER TABLE holdem_games ADD COLUMN league INTEGER REFERENCES leagues ON DELETE CASCADE;
ALTER TABLE holdem_games ADD COLUMN season INTEGER; -- once it is over, if it counts
ALTER TABLE holdem_games ADD COLUMN starts_at INTEGER;
ALTER TABLE holdem_games ADD COLUMN weekly TEXT; -- this week's usual start, by the server's clock
ALTER TABLE holdem_games ADD COLUMN is_late INTEGER;
ALTER TABLE holdem_games ADD COLUMN breaks INTEGER;
UPDATE holdem_games SET pause = 'away' WHERE stage = 'paused';
UPDATE holdem_games SET stage = 'playing' WHERE stage NOT IN ('lobby', 'over');

-- Next week's tournament does not keep a table out of its channel.
DROP INDEX one_table_in_a_channel;
CREATE UNIQUE INDEX one_of_a_kind_in_a_channel ON holdem_games (channel_id, league IS NULL)
WHERE stage != 'over';
CREATE INDEX tournaments_of_season ON holdem_games (league, season) WHERE league IS NOT NULL;

ALTER TABLE holdem_seats RENAME COLUMN out_hand TO out_order;
ALTER TABLE holdem_seats ADD COLUMN table_number INTEGER; -- NULL for someone at none
ALTER TABLE holdem_seats ADD COLUMN advance INTEGER; -- a move in advance: its price, or -1
ALTER TABLE holdem_seats ADD COLUMN last_hand INTEGER;
ALTER TABLE holdem_seats ADD COLUMN chosen_hands INTEGER NOT NULL DEFAULT 0;
ALTER TABLE holdem_seats ADD COLUMN showed_down INTEGER NOT NULL DEFAULT 0;
ALTER TABLE holdem_seats ADD COLUMN given INTEGER NOT NULL DEFAULT 0; -- chips, in all
ALTER TABLE holdem_seats ADD COLUMN barred INTEGER NOT NULL DEFAULT 0;
ALTER TABLE holdem_seats ADD COLUMN away_from REAL;
ALTER TABLE holdem_seats ADD COLUMN away_hands INTEGER NOT NULL DEFAULT 0;
ALTER TABLE holdem_seats ADD COLUMN checked_in INTEGER NOT NULL DEFAULT 0;
ALTER TABLE holdem_seats ADD COLUMN waiting_since REAL;
ALTER TABLE holdem_seats ADD COLUMN wants_top_up INTEGER NOT NULL DEFAULT 0;
ALTER TABLE holdem_seats ADD COLUMN news TEXT;
-- Games that have begun keep their rule, by which everyone has played enough for a place.
UPDATE holdem_seats SET given = 1500, chosen_hands = 5, table_number = iif(out_order, NULL, 1)
WHERE game IN (SELECT game FROM holdem_tables);
CREATE INDEX seats_of_table ON holdem_seats (game, table_number, chips);

-- Points before the cap of a day, which a season does not have.
ALTER TABLE holdem_players ADD COLUMN earned INTEGER;
UPDATE holdem_players SET earned = points;

ALTER TABLE holdem_hands ADD COLUMN has_small_blind INTEGER NOT NULL DEFAULT 1;
ALTER TABLE holdem_hands ADD COLUMN table_number INTEGER NOT NULL DEFAULT 1;
ALTER TABLE holdem_hands ADD COLUMN dealt_at INTEGER; -- Unix time; NULL for hands from before this

-- The last thing that a host did, while the game lasts.
CREATE TABLE holdem_notices (
    game      INTEGER PRIMARY KEY REFERENCES holdem_games ON DELETE CASCADE,
    user_id   INTEGER NOT NULL,
    server_id INTEGER NOT NULL,
    deed      TEXT NOT NULL,
    hand      INTEGER NOT NULL,
    entry     INTEGER,
    FOREIGN KEY (user_id, server_id) REFERENCES players ON DELETE CASCADE
);
CREATE INDEX notices_of_player ON holdem_notices (user_id, server_id);

-- A daily puzzle that is finished late, or tried again after a deletion, counts for nothing.
ALTER TABLE daily_attempts ADD COLUMN is_practice INTEGER NOT NULL DEFAULT 0;
