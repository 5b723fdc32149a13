"""What hold'em's commands and buttons do."""
