"""Lets `python -m bot` do the same as `pokerbot`."""

from bot.cli import main

raise SystemExit(main())
