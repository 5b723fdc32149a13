"""The buttons, menus and modals of /season.

The first argument of each is the season's number, where `CURRENT` stands for the current season.
"""

from bot.chat.interactions.controls import Control

CURRENT = 0
# In place of a member's id, this stands for whoever presses the button.
CALLER = 0

# The second argument is a page number.
PAGE = Control[int, int]("season")
CHANGES = Control[int, int]("season-changes")
# The other arguments are a member's id and a page number.
POINTS = Control[int, int, int]("season-points")
CHOOSE_MEMBER = Control[int]("season-whose")
CHOOSE_SEASON = Control[()]("season-choose")
DOWNLOAD = Control[int]("season-sheet")

# The rest are for managers.
MANAGE = Control[int]("season-manage")
SCALE = Control[int]("season-scale")
ASK_BEST = Control[int]("season-ask-best")
BEST = Control[int]("season-best")
ASK_KNOCKOUT_POINTS = Control[int]("season-ask-knockouts")
KNOCKOUT_POINTS = Control[int]("season-knockouts")
FRIENDLY = Control[int]("season-friendly")
WHOM_TO_ADJUST = Control[int]("season-ask-points")
# The last two arguments are the member's id and name.
ASK_POINTS = Control[int, int, str]("season-type-points")
ASK_STANDINGS = Control[int]("season-ask-paste")
BRING_OVER = Control[int]("season-paste")
# The other arguments are the member's id and name.
ADJUST = Control[int, int, str]("season-adjust")
# The second argument is the id of the interaction that made the adjustments.
UNDO = Control[int, int]("season-undo")
ASK_FINALISTS = Control[int]("final-ask-top")
FINALISTS = Control[int]("final-top")
# The second argument is the last rank that qualifies, and a third is the final's start.
ASK_FINAL_START = Control[int, int]("final-ask-start")
FINAL_START = Control[int, int]("final-start")
HOLD_FINAL = Control[int, int, int]("final-hold")
# The second argument is the next season's name.
NEW = Control[int, str]("season-new")
