"""What /tournament, /season and their buttons do."""
