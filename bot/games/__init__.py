"""A folder for each game. `catalog` lists them, and `parts` says what each must have."""
