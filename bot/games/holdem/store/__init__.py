"""Hold'em in SQLite."""
