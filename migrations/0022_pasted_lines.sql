-- Pasted standings wait here until a manager applies or cancels them, or for a day at most.
-- `paste` is the id of the interaction, and `cells` is a JSON list of what followed the name.
CREATE TABLE pasted_lines (
    paste     INTEGER NOT NULL,
    line      INTEGER NOT NULL,
    user_id   INTEGER NOT NULL,
    server_id INTEGER NOT NULL,
    cells     TEXT NOT NULL,
    PRIMARY KEY (paste, line),
    FOREIGN KEY (user_id, server_id) REFERENCES players ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX pasted_lines_of_player ON pasted_lines (user_id, server_id);
