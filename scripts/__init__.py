"""What makes the data that the bot ships."""
