"""Hold'em's buttons. The first argument of each is the event's number, unless it says otherwise.

Those in a seat are free of the rate limit, whose refusal would be a second private message.
"""

from bot.chat.interactions.controls import Control
from bot.poker.holdem.event.terms import Pace

JOIN = Control[int]("holdem-join")  # also enters, checks in and re-enters
LEAVE = Control[int]("holdem-leave", free=True)  # asks first, once play has begun
QUIT = Control[int]("holdem-quit", free=True)
ADD_COMPUTER = Control[int]("holdem-computer")
START = Control[int]("holdem-start", free=True)
# The form, pace, clock, chips and computers, whether the cards are open, and the variant.
PLAY_AGAIN = Control[str, Pace, int, int, int, bool, str]("holdem-rematch")

MY_SEAT = Control[int]("holdem-cards", free=True)
MORE = Control[int]("holdem-more", free=True)
LAST_HAND = Control[int]("holdem-last", free=True)
PLAYERS = Control[int, int]("holdem-players", free=True)  # the page
WATCH = Control[int]("holdem-watch", free=True)  # as a menu, it gives the table
TOP_UP = Control[int]("holdem-top-up", free=True)
SIT_OUT = Control[int, bool]("holdem-sit-out", free=True)  # or with False, in again
LEVELS = Control[int]("holdem-levels", free=True)
RANKING = Control[int]("holdem-ranking", free=True)
SHOW = Control[int, int]("holdem-show", free=True)  # the hand

MOVE = Control[int, int, int, str]("holdem-move", free=True)  # the turn, and the move
SURE_MOVE = Control[int, int, int, str]("holdem-sure", free=True)
RAISE = Control[int, int, int]("holdem-raise", free=True)  # the turn
AMOUNT = Control[int, int, int]("holdem-amount", free=True)
# The wait and the price, and whether it has been confirmed.
IN_ADVANCE = Control[int, int, int, int, int, bool]("holdem-advance", free=True)

PAUSE = Control[int, bool]("holdem-pause", free=True)  # whether it is to be paused
WHOM_TO_REMOVE = Control[int]("holdem-whom", free=True)
ASK_TO_REMOVE = Control[int, int]("holdem-pick", free=True)  # which of the menus it is
REMOVE = Control[int, int]("holdem-remove", free=True)  # the entry
END = Control[int, bool]("holdem-end", free=True)  # whether it has been confirmed
SCORE_BY_CHIPS = Control[int]("holdem-by-chips", free=True)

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

ALL_IN = "all"  # in place of a move
