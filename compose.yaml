name: pokerbot # fixed, so that renaming this folder does not start a new, empty volume

services:
  pokerbot:
    build: .
    env_file: .env
    environment:
      POKER_DATABASE: /data/poker.db # on the volume, whatever .env says
    volumes:
      - data:/data
    restart: unless-stopped
    logging:
      driver: local # rotates, so that logs cannot fill the disk

volumes:
  data:
