"""What the command line plays and prints."""
