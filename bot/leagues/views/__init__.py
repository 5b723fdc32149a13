"""The words and buttons of leagues and seasons."""
