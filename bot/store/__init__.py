"""What any game needs from SQLite."""
