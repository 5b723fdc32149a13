"""The rules of a league: how its weeks are counted, and how its seasons are scored."""
