"""A league's buttons. The first two arguments of each are a fixture's key."""

from bot.chat.interactions.controls import Control

PANEL = Control[int, int, bool]("league")  # whether it takes the place of the pressed message
CHANGE = Control[int, int]("league-change")
CHOOSE = Control[int, int]("league-choose")  # what to change
SET = Control[int, int, str]("league-set")  # which setting
ASK_START = Control[int, int, bool]("league-when")  # whether it is for every week
START = Control[int, int, bool]("league-start")
GRANT = Control[int, int, str]("night")  # packed wishes
SKIP = Control[int, int, bool]("league-skip")  # whether it has been confirmed
STOP = Control[int, int, bool]("league-stop")
OPEN = Control[str]("night-open")  # packed wishes alone
