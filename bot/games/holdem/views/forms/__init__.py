"""What each form of play says for itself, around the table that they all share."""
