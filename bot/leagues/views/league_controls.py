"""The buttons, menus and modals that manage a league or a night.

The first two arguments of each, except the last three, are a `CompetitionKey`.
"""

from bot.chat.interactions.controls import Control

# The last argument says whether the panel replaces the message that was pressed.
PANEL = Control[int, int, bool]("league")

CHANGE = Control[int, int]("league-change")
CHOOSE_SETTING = Control[int, int]("league-setting")
# The last argument names the setting whose new value is to be typed.
TYPE_SETTING = Control[int, int, str]("league-type")
# The last argument names the setting whose new value has been chosen or typed.
SET = Control[int, int, str]("league-set")

# The last argument says whether the new start time is for the league, or for one night.
ASK_START = Control[int, int, bool]("league-when")
START = Control[int, int, bool]("league-start")

# The last argument says whether the manager has confirmed it.
SKIP = Control[int, int, bool]("league-skip")
STOP = Control[int, int, bool]("league-stop")

# The last argument is packed `NightOptions`.
APPLY_OPTIONS = Control[int, int, str]("plan")
OPEN = Control[str]("plan-open")
OPEN_ANOTHER_LEAGUE = Control[str]("plan-also")

# Each option's value holds the two numbers of a `CompetitionKey`.
SHOW_CHOSEN = Control[()]("league-show")
