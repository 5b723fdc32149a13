-- What readers see: all but those whose rows wait to be deleted. In poker, "kept" is said of cards.
DROP VIEW kept_hands;
DROP VIEW kept_players;

CREATE VIEW visible_players AS
SELECT user_id, server_id, name FROM players
WHERE NOT EXISTS (
    SELECT 1 FROM deletions
    WHERE serial > era
        AND coalesce(deletions.user_id = players.user_id, 1)
        AND coalesce(deletions.server_id = players.server_id, 1)
);
CREATE VIEW visible_hands AS
SELECT hands.*, name FROM hands CROSS JOIN visible_players USING (user_id, server_id);

-- Storing a hand uses up its number, which spares /poker a statement.
CREATE TRIGGER a_hand_uses_its_number AFTER INSERT ON hands
BEGIN
    UPDATE state SET last_hand_number = new.number WHERE last_hand_number < new.number;
END;
