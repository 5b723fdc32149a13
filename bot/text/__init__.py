"""English and names, for Discord and the terminal alike."""
