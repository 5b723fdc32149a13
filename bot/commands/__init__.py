"""The slash commands and jobs that belong to no single game, such as /leaderboard and /setup."""
