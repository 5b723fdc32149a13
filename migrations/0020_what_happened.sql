-- Hold'em leaves a friendly out of its history, recaps and exports, so the event itself says
-- whether it is one.
ALTER TABLE holdem_events ADD COLUMN is_friendly INTEGER NOT NULL DEFAULT 0;
UPDATE holdem_events SET is_friendly = 1 WHERE number IN (SELECT event FROM nights WHERE is_friendly);
ALTER TABLE nights DROP COLUMN is_friendly;

-- From here on, a name is stored only if a manager typed it. An empty name is worded when it is
-- shown, and an announcement needs these two columns for that.
ALTER TABLE announcements ADD COLUMN is_weekly INTEGER NOT NULL DEFAULT 0;
ALTER TABLE announcements ADD COLUMN variant TEXT NOT NULL DEFAULT 'holdem';
UPDATE seasons SET name = '' WHERE number = 1 AND name = 'Season 1';

-- A season's change was stored as an English sentence, and is now a kind with its values.
-- A row that nothing below recognises keeps its text, which is shown as it always was.
ALTER TABLE season_changes ADD COLUMN kind TEXT NOT NULL DEFAULT 'with-reason';
ALTER TABLE season_changes ADD COLUMN scale TEXT;
ALTER TABLE season_changes ADD COLUMN best INTEGER;
ALTER TABLE season_changes ADD COLUMN night INTEGER;

-- The bot wrote every sentence that adjusts nobody's points, so those are safe to read.
UPDATE season_changes SET kind = 'scale', scale = replace(reason, 'The scale is now ', '')
WHERE user_id IS NULL AND reason IN ('The scale is now even', 'The scale is now top-heavy');

UPDATE season_changes SET kind = 'best-nights'
WHERE user_id IS NULL AND reason = 'What counts is now: every night';

-- CAST reads the digits at the start of a text, and ignores the rest.
UPDATE season_changes SET kind = 'best-nights',
    best = CAST(replace(reason, 'What counts is now: each person''s best ', '') AS INTEGER)
WHERE user_id IS NULL AND reason GLOB 'What counts is now: each person''s best [1-9]* night*';

UPDATE season_changes SET kind = 'made-friendly'
WHERE user_id IS NULL AND reason GLOB 'Tournament [1-9]* is now a friendly';

UPDATE season_changes SET kind = 'made-to-count'
WHERE user_id IS NULL AND reason GLOB 'Tournament [1-9]* now counts';

UPDATE season_changes SET kind = 'counted-by-chips'
WHERE user_id IS NULL AND reason GLOB 'Tournament [1-9]*, which was unfinished, now counts by chips';

UPDATE season_changes SET night = CAST(replace(reason, 'Tournament ', '') AS INTEGER)
WHERE kind IN ('made-friendly', 'made-to-count', 'counted-by-chips');

-- A manager could have typed these two as a reason. But a typed adjustment is the first row of its
-- press and concerns one member, so a row is converted only where the press shows otherwise.
UPDATE season_changes AS later SET kind = 'undone'
WHERE reason = 'Undone' AND EXISTS (
    SELECT 1 FROM season_changes AS earlier
    WHERE (earlier.user_id, earlier.server_id, earlier.press)
        = (later.user_id, later.server_id, later.press) AND earlier.id < later.id
);

UPDATE season_changes AS one SET kind = 'brought-over'
WHERE reason = 'Standings brought over' AND EXISTS (
    SELECT 1 FROM season_changes AS other
    WHERE (other.server_id, other.season, other.press) = (one.server_id, one.season, one.press)
        AND other.user_id != one.user_id
);

UPDATE season_changes SET reason = '' WHERE kind != 'with-reason';
