-- A season can give points for each knockout of a person, and lists each change to that number.
ALTER TABLE seasons ADD COLUMN knockout_points INTEGER NOT NULL DEFAULT 0;
ALTER TABLE season_changes ADD COLUMN knockout_points INTEGER;

-- A season leaves computers out, so its totals no longer count the knockouts of computers.
UPDATE season_totals AS totals SET knockouts = (
    SELECT count(*) FROM holdem_players AS results
    JOIN holdem_events AS events ON events.number = results.event
    JOIN holdem_knockouts AS made ON (made.event, made.winner) = (results.event, results.entry)
    JOIN holdem_seats AS losers ON (losers.event, losers.entry) = (made.event, made.loser)
    WHERE (results.user_id, results.server_id, events.season)
            = (totals.user_id, totals.server_id, totals.season)
        AND NOT events.is_friendly AND losers.computer IS NULL
)
WHERE knockouts > 0;
