"""Pick a card: /poker and /odds."""
