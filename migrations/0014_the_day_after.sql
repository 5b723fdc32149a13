-- Once an event is over its hands are gone through, once. The job does that for earlier ones.
ALTER TABLE holdem_events ADD COLUMN is_counted INTEGER NOT NULL DEFAULT 0;
INSERT INTO jobs (kind, due)
SELECT 'count-events', 0 WHERE EXISTS (SELECT 1 FROM holdem_events WHERE stage = 'over');

-- In a person's all-ins with cards to come: the chips that they won, and their equity's worth.
ALTER TABLE holdem_players ADD COLUMN all_ins INTEGER NOT NULL DEFAULT 0;
ALTER TABLE holdem_players ADD COLUMN all_in_won INTEGER NOT NULL DEFAULT 0;
ALTER TABLE holdem_players ADD COLUMN all_in_worth REAL NOT NULL DEFAULT 0;
ALTER TABLE holdem_players ADD COLUMN climbed INTEGER NOT NULL DEFAULT 0; -- ranks, in the season

-- The hands that a recap names.
CREATE TABLE holdem_highlights (
    event  INTEGER NOT NULL REFERENCES holdem_events ON DELETE CASCADE,
    kind   TEXT NOT NULL,
    hand   INTEGER NOT NULL,
    entry  INTEGER NOT NULL, -- who won it, or who took the beat
    figure REAL NOT NULL,    -- its pot, or their equity
    PRIMARY KEY (event, kind)
) WITHOUT ROWID;

-- How someone plays, in totals.
CREATE TABLE holdem_styles (
    user_id       INTEGER NOT NULL,
    server_id     INTEGER NOT NULL,
    season        INTEGER NOT NULL, -- 0 for all time
    variant       TEXT NOT NULL,
    dealt         INTEGER NOT NULL,
    entered       INTEGER NOT NULL,
    raised        INTEGER NOT NULL,
    faced_raises  INTEGER NOT NULL,
    reraised      INTEGER NOT NULL,
    showdowns     INTEGER NOT NULL,
    showdowns_won INTEGER NOT NULL,
    knockouts     INTEGER NOT NULL,
    finishes      INTEGER NOT NULL,
    places        INTEGER NOT NULL, -- the sum of theirs
    entrants      INTEGER NOT NULL, -- the same
    all_ins       INTEGER NOT NULL,
    luck          REAL NOT NULL,    -- big blinds
    PRIMARY KEY (user_id, server_id, season, variant),
    FOREIGN KEY (user_id, server_id) REFERENCES players ON DELETE CASCADE
) WITHOUT ROWID;

-- A bit for each thing that a newcomer's seat has yet to explain.
ALTER TABLE holdem_seats ADD COLUMN to_learn INTEGER NOT NULL DEFAULT 0;
