-- How many players of a game have each number of wins, over all time. That is the ranking that
-- everyone is on and that /stats shows, and a rank in it is then a sum of a few rows.
CREATE TABLE win_counts (
    server_id INTEGER NOT NULL,
    game      TEXT NOT NULL,
    wins      INTEGER NOT NULL,
    players   INTEGER NOT NULL,
    PRIMARY KEY (server_id, game, wins)
) WITHOUT ROWID;

INSERT INTO win_counts
SELECT server_id, game, wins, count(*) FROM totals WHERE period = 'all'
GROUP BY server_id, game, wins;

CREATE TRIGGER count_wins_on_insert AFTER INSERT ON totals WHEN new.period = 'all'
BEGIN
    INSERT INTO win_counts VALUES (new.server_id, new.game, new.wins, 1)
    ON CONFLICT (server_id, game, wins) DO UPDATE SET players = players + 1;
END;

CREATE TRIGGER count_wins_on_update AFTER UPDATE OF wins ON totals WHEN new.period = 'all'
BEGIN
    INSERT INTO win_counts VALUES (new.server_id, new.game, new.wins, 1)
    ON CONFLICT (server_id, game, wins) DO UPDATE SET players = players + 1;
    UPDATE win_counts SET players = players - 1
    WHERE server_id = old.server_id AND game = old.game AND wins = old.wins;
END;

CREATE TRIGGER count_wins_on_delete AFTER DELETE ON totals WHEN old.period = 'all'
BEGIN
    UPDATE win_counts SET players = players - 1
    WHERE server_id = old.server_id AND game = old.game AND wins = old.wins;
END;

-- In a direct message the server's id is the player's, so an empty row must not stay.
CREATE TRIGGER drop_empty_win_count AFTER UPDATE ON win_counts WHEN new.players = 0
BEGIN
    DELETE FROM win_counts WHERE server_id = new.server_id AND game = new.game AND wins = new.wins;
END;
