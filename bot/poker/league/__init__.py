"""The rules of a league: when its nights are, and how its seasons are scored."""
