-- A league is now a thing of its own, so the list of servers with a tournament gives up that name.
ALTER TABLE leagues RENAME TO tournament_servers;
ALTER TABLE holdem_events RENAME COLUMN league TO tournament_of;

-- A server's weekly tournament. It opens one night at a time.
CREATE TABLE leagues (
    id          INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id   INTEGER NOT NULL REFERENCES tournament_servers ON DELETE CASCADE,
    channel_id  INTEGER NOT NULL,
    next_day    TEXT NOT NULL, -- of the first night that has not been opened; it gives the weekday
    at          TEXT NOT NULL, -- by the server's clock
    name        TEXT NOT NULL DEFAULT '',
    role_id     INTEGER,
    is_friendly INTEGER NOT NULL DEFAULT 0,
    computers   INTEGER NOT NULL,
    pace        TEXT NOT NULL,
    clock       INTEGER NOT NULL,
    chips       INTEGER NOT NULL,
    reentries   INTEGER NOT NULL,
    open_cards  INTEGER NOT NULL,
    UNIQUE (server_id, channel_id)
);
INSERT INTO leagues
    (id, server_id, channel_id, next_day, at, computers, pace, clock, chips, reentries, open_cards)
SELECT number, server_id, channel_id, date(weekly, '+7 days'), time(weekly),
    (SELECT count(computer) FROM holdem_seats WHERE event = number),
    pace, clock, chips, reentries, open_cards
FROM holdem_events WHERE weekly IS NOT NULL AND stage != 'over';

-- What a tournament is to its server. One that comes only once has no league.
CREATE TABLE nights (
    event       INTEGER PRIMARY KEY REFERENCES holdem_events ON DELETE CASCADE,
    league      INTEGER REFERENCES leagues ON DELETE SET NULL, -- until it is over
    name        TEXT NOT NULL DEFAULT '',
    role_id     INTEGER,
    is_friendly INTEGER NOT NULL DEFAULT 0,
    is_reminded INTEGER NOT NULL DEFAULT 0
);
CREATE UNIQUE INDEX one_night_at_a_time ON nights (league);
INSERT INTO nights (event, league)
SELECT number, (SELECT id FROM leagues WHERE id = number) FROM holdem_events WHERE tournament_of;
ALTER TABLE holdem_events DROP COLUMN weekly;

-- Next week's night does not keep another tournament out of its channel.
DROP INDEX one_of_a_kind_in_a_channel;
CREATE UNIQUE INDEX one_table_in_a_channel ON holdem_events (channel_id)
WHERE stage != 'over' AND tournament_of IS NULL;
CREATE INDEX open_tournaments ON holdem_events (tournament_of) WHERE stage != 'over';

-- That a night was moved or called off, until it has been posted.
CREATE TABLE announcements (
    id         INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id  INTEGER NOT NULL REFERENCES tournament_servers ON DELETE CASCADE,
    channel_id INTEGER NOT NULL,
    name       TEXT NOT NULL,
    starts_at  INTEGER NOT NULL,
    ending     TEXT,            -- NULL for a move
    newer_than INTEGER NOT NULL -- a message's id
);
CREATE TABLE announcement_pings (
    user_id      INTEGER NOT NULL,
    server_id    INTEGER NOT NULL,
    announcement INTEGER NOT NULL REFERENCES announcements ON DELETE CASCADE,
    PRIMARY KEY (user_id, server_id, announcement),
    FOREIGN KEY (user_id, server_id) REFERENCES players ON DELETE CASCADE
) WITHOUT ROWID;

-- A job hangs from its server's settings.
INSERT OR IGNORE INTO servers
SELECT tournament_of, 'UTC', '0001-01-01', 0, 0, NULL FROM holdem_events
WHERE tournament_of AND stage != 'over';
INSERT INTO jobs (kind, server_id, due)
SELECT DISTINCT 'nights', tournament_of, 0 FROM holdem_events WHERE tournament_of AND stage != 'over';

-- A season from before this keeps the scale that it began with.
ALTER TABLE seasons ADD COLUMN scale TEXT NOT NULL DEFAULT 'even';
ALTER TABLE seasons ADD COLUMN best INTEGER; -- how many of a person's nights count; NULL for all
INSERT INTO seasons (server_id, number, name)
SELECT server_id, 1, 'Season 1' FROM tournament_servers
WHERE server_id NOT IN (SELECT server_id FROM seasons);

-- These three are NULL where `earned` is. They stay as they are when someone else is deleted.
ALTER TABLE holdem_players ADD COLUMN place_among_people INTEGER;
ALTER TABLE holdem_players ADD COLUMN people INTEGER; -- who played
ALTER TABLE holdem_players ADD COLUMN season_points INTEGER; -- NULL also in a friendly
UPDATE holdem_players SET people = fields.people, place_among_people = fields.people + 1 - below
FROM (
    SELECT event, entry, below, max(below + ahead) OVER (PARTITION BY event) AS people
    FROM (
        SELECT event, entry, earned + count(*) OVER (PARTITION BY event, place) AS below,
            rank() OVER (PARTITION BY event ORDER BY place) - 1 AS ahead
        FROM holdem_players WHERE earned IS NOT NULL
    )
) AS fields
WHERE (fields.event, fields.entry) = (holdem_players.event, holdem_players.entry);

-- A night alone against computers stops counting.
UPDATE holdem_events SET season = NULL
WHERE season AND NOT EXISTS (SELECT 1 FROM holdem_players WHERE event = number AND people);
UPDATE holdem_players SET season_points = earned
WHERE event IN (SELECT number FROM holdem_events WHERE season);
DELETE FROM season_totals;
INSERT INTO season_totals
SELECT user_id, mine.server_id, season, total(earned), count(*), total(place_among_people = 1)
FROM holdem_events JOIN holdem_players AS mine ON event = number
WHERE season AND place GROUP BY user_id, mine.server_id, season;
ALTER TABLE season_totals ADD COLUMN knockouts INTEGER NOT NULL DEFAULT 0;

-- Seats, so that it names nobody. Those who share a pot each get a row.
CREATE TABLE holdem_knockouts (
    event  INTEGER NOT NULL REFERENCES holdem_events ON DELETE CASCADE,
    winner INTEGER NOT NULL,
    hand   INTEGER NOT NULL,
    loser  INTEGER NOT NULL,
    PRIMARY KEY (event, winner, hand, loser)
) WITHOUT ROWID;

-- Each adjustment and change of scoring, for all members to see.
CREATE TABLE season_changes (
    id        INTEGER PRIMARY KEY AUTOINCREMENT,
    server_id INTEGER NOT NULL,
    season    INTEGER NOT NULL,
    made_at   INTEGER NOT NULL,
    reason    TEXT NOT NULL,
    user_id   INTEGER, -- whose points are adjusted, if anyone's are
    points    INTEGER CHECK ((points IS NULL) = (user_id IS NULL)),
    press     INTEGER NOT NULL, -- the interaction that made it, and any others with it
    FOREIGN KEY (server_id, season) REFERENCES seasons ON DELETE CASCADE,
    FOREIGN KEY (user_id, server_id) REFERENCES players ON DELETE CASCADE
);
CREATE INDEX changes_of_season ON season_changes (server_id, season);
CREATE INDEX changes_of_player ON season_changes (user_id, server_id);

-- Apart, so that a change outlasts the deletion of whoever made it.
CREATE TABLE season_change_makers (
    change    INTEGER PRIMARY KEY REFERENCES season_changes ON DELETE CASCADE,
    user_id   INTEGER NOT NULL,
    server_id INTEGER NOT NULL,
    FOREIGN KEY (user_id, server_id) REFERENCES players ON DELETE CASCADE
);
CREATE INDEX makers_by_player ON season_change_makers (user_id, server_id);
