"""Cards and charts as PNG bytes, each with its words for a screen reader."""
