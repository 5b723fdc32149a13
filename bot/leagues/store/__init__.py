"""The SQL of leagues and seasons."""
