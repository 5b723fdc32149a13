"""Answers one interaction, which is Discord's word for a slash command or the use of a control.

`slash.py` finds the handler of a command, and `controls.py` that of a button, a menu or a modal.
Both hand it to the `Responder`, which takes these steps:

1. It makes the interaction wait for its turn if the bot is busy (`admission.py`).
2. It refuses a player who is going too fast (`rate_limit.py`).
3. It runs the handler, and sends the answer, the refusal or an apology. `audience.py` decides
   who sees the answer.

Discord waits three seconds for an answer. If the work is running late, the responder *defers* the
interaction: it tells Discord that an answer will follow, and then has 15 minutes to send it.
"""
