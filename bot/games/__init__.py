"""The games as they are played in Discord, with a folder for each.

Each game describes itself in a `GameParts` (parts.py), and catalog.py lists them. The other
modules here hold the words and buttons that several games share. The rules are in `bot.poker`.
"""
