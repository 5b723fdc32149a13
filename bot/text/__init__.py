"""Puts numbers, names and hands into words, for both Discord and the terminal."""
