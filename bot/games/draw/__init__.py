"""Draw against the house: /draw."""
