"""A season's buttons. The first argument of each is its number, where 0 is the current one."""

from bot.chat.interactions.controls import Control

PAGE = Control[int, int]("season")
CHOOSE = Control[()]("season-choose")
NEW = Control[int, str]("season-new")  # the next one's name
POINTS = Control[int, int, int]("season-points")  # whose, and the page; 0 for the caller's own
WHOSE = Control[int]("season-whose")
CHANGES = Control[int, int]("season-changes")  # the page
DOWNLOAD = Control[int]("season-sheet")

MANAGE = Control[int]("season-manage")
SCALE = Control[int]("season-scale")
ASK_BEST = Control[int]("season-ask-best")
BEST = Control[int]("season-best")
FRIENDLY = Control[int]("season-friendly")
ASK_POINTS = Control[int]("season-ask-points")
ADJUST = Control[int, int, str]("season-adjust")  # the member's id and name
ASK_STANDINGS = Control[int]("season-ask-paste")
BRING_OVER = Control[int]("season-paste")
UNDO = Control[int, int]("season-undo")  # the press that made the adjustments
