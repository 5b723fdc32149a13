"""What any game needs from Discord."""
