# Copy this to compose.override.yaml, beside compose.yaml, to keep backups on another disk.
# It shows the bot the folder that POKER_BACKUPS names in .env, under the same path.
services:
  pokerbot:
    volumes:
      - ${POKER_BACKUPS:?Set POKER_BACKUPS in .env}:${POKER_BACKUPS}
