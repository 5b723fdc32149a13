"""Writes the bot's hands as hand histories, and checks hand histories from anywhere.

`phh` writes and reads PHH, an open format. `replay` plays a hand that was read through the rules,
to check it. `pokerstars` writes the text format that hand trackers import.

A file that is read may come from anyone, so its size and its numbers are checked before use.
"""
