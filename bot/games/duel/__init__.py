"""Five-card draw between two people: /duel."""
