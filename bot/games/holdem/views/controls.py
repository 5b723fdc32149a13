"""Hold'em's buttons. The first argument of each is the event's number, unless it says otherwise.

Those in a seat are free of the rate limit, whose refusal would be a second private message.
"""

from bot.chat.interactions.controls import Control
from bot.poker.holdem.event.terms import Pace

JOIN = Control[int]("holdem-join")  # also enters, checks in and re-enters
LEAVE = Control[int]("holdem-leave", is_move=True)  # asks first, once play has begun
QUIT = Control[int]("holdem-quit", is_move=True)
ADD_COMPUTER = Control[int]("holdem-computer")
START = Control[int]("holdem-start", is_move=True)
# The form, pace, clock, chips and computers, whether the cards are open, and the variant.
PLAY_AGAIN = Control[str, Pace, int, int, int, bool, str]("holdem-rematch")

MY_SEAT = Control[int]("holdem-cards", is_move=True)
MORE = Control[int]("holdem-more", is_move=True)
LAST_HAND = Control[int]("holdem-last", is_move=True)
PLAYERS = Control[int, int]("holdem-players", is_move=True)  # the page
WATCH = Control[int]("holdem-watch", is_move=True)  # as a menu, it gives the table
TOP_UP = Control[int]("holdem-top-up", is_move=True)
SIT_OUT = Control[int, bool]("holdem-sit-out", is_move=True)  # or with False, in again
LEVELS = Control[int]("holdem-levels", is_move=True)
RANKING = Control[int]("holdem-ranking", is_move=True)
SHOW = Control[int, int]("holdem-show", is_move=True)  # the hand

MOVE = Control[int, int, int, str]("holdem-move", is_move=True)  # the turn, and the move
SURE_MOVE = Control[int, int, int, str]("holdem-sure", is_move=True)
RAISE = Control[int, int, int]("holdem-raise", is_move=True)  # the turn
AMOUNT = Control[int, int, int]("holdem-amount", is_move=True)
# The wait and the price, and whether it has been confirmed.
IN_ADVANCE = Control[int, int, int, int, int, bool]("holdem-advance", is_move=True)

PAUSE = Control[int, bool]("holdem-pause", is_move=True)  # whether it is to be paused
WHOM_TO_REMOVE = Control[int]("holdem-whom", is_move=True)
ASK_TO_REMOVE = Control[int, int]("holdem-pick", is_move=True)  # which of the menus it is
REMOVE = Control[int, int]("holdem-remove", is_move=True)  # the entry
END = Control[int, bool]("holdem-end", is_move=True)  # whether it has been confirmed
SCORE_BY_CHIPS = Control[int]("holdem-by-chips", is_move=True)

REVIEW = Control[int]("holdem-review")
SHOVES = Control[int]("holdem-shoves")  # as a menu, it gives the hand
TRACKER_FILE = Control[int]("holdem-tracker")
RECAP = Control[int]("holdem-recap")
CHOOSE_HAND = Control[int]("holdem-pot")
READ_HAND = Control[int, int]("holdem-read")
SHARE = Control[int, int, bool]("holdem-share")  # the hand, and whether it has been confirmed
STYLE = Control[bool]("style")  # whether it is for the season alone
ASK_TO_OPEN = Control[int, bool]("holdem-ask")  # or with False, take that back
OPEN_CARDS = Control[int, bool]("holdem-open")  # whether it has been confirmed
CLOSED_CARDS = Control[int]("holdem-closed")

# These two appear on a tournament's messages, and the feature that organises it answers them.
MANAGE_TOURNAMENT = Control[int]("tournament-manage")
SEASON = Control[()]("tournament-season")

ALL_IN = "all"  # in place of a move
