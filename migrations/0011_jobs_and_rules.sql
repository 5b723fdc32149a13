-- Timed work that shows no game. The bot does each when it is due, and then deletes its row.
CREATE TABLE jobs (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    kind      TEXT NOT NULL,
    server_id INTEGER REFERENCES servers ON DELETE CASCADE, -- NULL for the bot's own work
    due       REAL NOT NULL,           -- Unix time
    subject   TEXT NOT NULL DEFAULT '' -- whatever its kind needs to know
);
CREATE INDEX jobs_by_due ON jobs (due);

-- A week's subject is the Monday after it. One that has a message has been posted.
INSERT INTO jobs (id, kind, server_id, due, subject)
SELECT number, 'weekly', weeks.server_id, deadline, ends_on
FROM weeks JOIN matches USING (number) WHERE message_id IS NULL;
INSERT INTO jobs (kind, due) SELECT 'deletion', deadline FROM matches WHERE game = 'deletion';
DROP TABLE weeks;
DELETE FROM matches WHERE game IN ('weekly', 'deletion');

-- "Game" is a kind of game, such as hold'em. One sitting of that, in any form, is an event.
ALTER TABLE holdem_games RENAME TO holdem_events;
ALTER TABLE holdem_tables RENAME COLUMN game TO event;
ALTER TABLE holdem_seats RENAME COLUMN game TO event;
ALTER TABLE holdem_players RENAME COLUMN game TO event;
ALTER TABLE holdem_hands RENAME COLUMN game TO event;
ALTER TABLE holdem_notices RENAME COLUMN game TO event;
ALTER TABLE holdem_notices RENAME COLUMN deed TO action;
ALTER TABLE holdem_seats RENAME COLUMN given TO bought_in;
ALTER TABLE players RENAME COLUMN era TO deletions_before;

-- An entry is never given twice, even after its seat has gone. The first is the opener's.
ALTER TABLE holdem_events ADD COLUMN last_entry INTEGER NOT NULL DEFAULT 1;
UPDATE holdem_events
SET last_entry = coalesce((SELECT max(entry) FROM holdem_seats WHERE event = number), 1);

-- A hand is replayed by its own rules, and must come to the stacks that were paid.
ALTER TABLE holdem_hands ADD COLUMN rules_version INTEGER NOT NULL DEFAULT 1;
ALTER TABLE holdem_hands ADD COLUMN finishing_stacks TEXT; -- JSON; NULL until its betting is over
INSERT INTO jobs (kind, due) SELECT 'record-stacks', 0 WHERE EXISTS (SELECT 1 FROM holdem_hands);

-- What a restart must still see to. JSON: posts that may have arrived, and messages to shrink.
ALTER TABLE matches ADD COLUMN unconfirmed TEXT NOT NULL DEFAULT '[]';
ALTER TABLE matches ADD COLUMN leftovers TEXT NOT NULL DEFAULT '[]';
-- The time before a tournament's check-in is now a page of its own, the first.
UPDATE matches SET page = page + 1
WHERE number IN (SELECT number FROM holdem_events WHERE form != 'tournament' OR stage != 'lobby');

-- Written when an event ends, so that /season and /stats are as quick after years as after weeks.
CREATE TABLE season_totals (
    user_id   INTEGER NOT NULL,
    server_id INTEGER NOT NULL,
    season    INTEGER NOT NULL,
    points    INTEGER NOT NULL,
    nights    INTEGER NOT NULL,
    wins      INTEGER NOT NULL,
    PRIMARY KEY (user_id, server_id, season),
    FOREIGN KEY (user_id, server_id) REFERENCES players ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX totals_of_season ON season_totals (server_id, season);
INSERT INTO season_totals
SELECT user_id, mine.server_id, season, total(earned), count(*), sum(place = 1)
FROM holdem_events JOIN holdem_players AS mine ON event = number
WHERE season AND place GROUP BY user_id, mine.server_id, season;

CREATE TABLE holdem_totals (
    user_id   INTEGER NOT NULL,
    server_id INTEGER NOT NULL,
    form      TEXT NOT NULL,
    events    INTEGER NOT NULL,
    wins      INTEGER NOT NULL,
    net       INTEGER NOT NULL, -- chips
    PRIMARY KEY (user_id, server_id, form),
    FOREIGN KEY (user_id, server_id) REFERENCES players ON DELETE CASCADE
) WITHOUT ROWID;
INSERT INTO holdem_totals
SELECT user_id, mine.server_id, form, count(*), total(place = 1), sum(seats.chips - bought_in)
FROM holdem_players AS mine JOIN holdem_seats AS seats USING (event, entry)
JOIN holdem_events ON number = event
WHERE finished_at GROUP BY user_id, mine.server_id, form;

-- Cards stay closed unless the host chose otherwise, or they are opened afterwards.
ALTER TABLE holdem_events ADD COLUMN open_cards INTEGER NOT NULL DEFAULT 0;
ALTER TABLE holdem_events ADD COLUMN is_opened INTEGER NOT NULL DEFAULT 0; -- counts once it is over
ALTER TABLE holdem_seats ADD COLUMN asks INTEGER NOT NULL DEFAULT 0;       -- for them to be opened
ALTER TABLE holdem_hands ADD COLUMN winner_shows INTEGER NOT NULL DEFAULT 0;
UPDATE holdem_events SET is_opened = 1 WHERE stage IN ('playing', 'over'); -- as its lobby said

ALTER TABLE holdem_hands ADD COLUMN ante INTEGER NOT NULL DEFAULT 0; -- as the big blind paid it
ALTER TABLE holdem_seats ADD COLUMN paid_big_blind INTEGER NOT NULL DEFAULT 0;
ALTER TABLE holdem_seats ADD COLUMN bank_used REAL NOT NULL DEFAULT 0;
ALTER TABLE holdem_seats ADD COLUMN sits_out INTEGER NOT NULL DEFAULT 0;
ALTER TABLE holdem_seats ADD COLUMN sat_out_at REAL;

-- An event holds its own rules. The defaults are those that earlier ones began with.
ALTER TABLE holdem_events ADD COLUMN is_smooth INTEGER NOT NULL DEFAULT 0;
ALTER TABLE holdem_events ADD COLUMN level_lasts INTEGER;
ALTER TABLE holdem_events ADD COLUMN levels_banked INTEGER NOT NULL DEFAULT 0;
ALTER TABLE holdem_events ADD COLUMN time_bank INTEGER NOT NULL DEFAULT 0;
ALTER TABLE holdem_events ADD COLUMN removes_absent INTEGER NOT NULL DEFAULT 1;
ALTER TABLE holdem_events ADD COLUMN has_hand_for_hand INTEGER NOT NULL DEFAULT 0;
ALTER TABLE holdem_events ADD COLUMN has_closed INTEGER NOT NULL DEFAULT 0;
UPDATE holdem_events
SET level_lasts = CASE pace WHEN 'quick' THEN 300 WHEN 'normal' THEN 600 ELSE 1200 END
WHERE form = 'tournament' AND stage IN ('playing', 'over');
-- One that has not begun gets today's, and today's defaults in place of those that it took.
UPDATE holdem_events
SET is_smooth = 1, time_bank = 90, removes_absent = 0, has_hand_for_hand = 1,
    clock = iif(clock = 45, 20, clock), chips = iif(chips = 1500, 10000, chips)
WHERE form = 'tournament' AND stage IN ('lobby', 'check-in');
