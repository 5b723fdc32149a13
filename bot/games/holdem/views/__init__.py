"""What hold'em looks like."""
