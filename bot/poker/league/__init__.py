"""The rules of a league: how its days are spelt, and how its seasons are scored."""
