"""The two ways to write to Discord, an interaction and a channel, and how they fail."""
