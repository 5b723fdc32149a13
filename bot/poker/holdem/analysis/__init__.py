"""What hands are worth: equity, and the review of a finished game."""
