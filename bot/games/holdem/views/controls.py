"""Declares hold'em's buttons, menus and modals. Their handlers are in `commands/`.

The types in brackets are the arguments that a control's id carries, and its handler's parameters
name them. The first is the event's number, except for `PLAY_AGAIN`, `STYLE` and `SEASON`. A last
argument of `bool` often says whether the player has confirmed the action.

The controls that are used during play have `is_move`, which exempts them from the rate limit. A
refusal for going too fast would be a second private message, beside the seat.
"""

from bot.chat.interactions.controls import Control
from bot.poker.holdem.event.terms import Pace

# These fill and start an event. `JOIN` also enters, checks in and re-enters.
JOIN = Control[int]("holdem-join")
# Once play has begun, `LEAVE` asks the player to confirm, and `QUIT` is the answer "yes".
LEAVE = Control[int]("holdem-leave", is_move=True)
QUIT = Control[int]("holdem-quit", is_move=True)
ADD_COMPUTER = Control[int]("holdem-computer")
START = Control[int]("holdem-start", is_move=True, starts_game=True)
# This carries the options of the last game, so that the next game has the same options.
PLAY_AGAIN = Control[str, Pace, int, bool, int, int, int, int, bool, str]("holdem-same-terms")

# These are the controls of a seat, apart from the betting.
MY_SEAT = Control[int]("holdem-cards", is_move=True)
MORE = Control[int]("holdem-more", is_move=True)
LAST_HAND = Control[int]("holdem-last", is_move=True)
PLAYERS = Control[int, int]("holdem-players", is_move=True)
WATCH = Control[int]("holdem-watch", is_move=True)
TOP_UP = Control[int]("holdem-top-up", is_move=True)
SIT_OUT = Control[int, bool]("holdem-sit-out", is_move=True)
LEVELS = Control[int]("holdem-levels", is_move=True)
RANKING = Control[int]("holdem-ranking", is_move=True)
SHOW = Control[int, int]("holdem-show", is_move=True)

# These bet. Each carries the hand's number and how many moves had been made, so that a late press
# cannot act in a later turn. `SURE_MOVE` is a move that the player has confirmed.
MOVE = Control[int, int, int, str]("holdem-move", is_move=True)
SURE_MOVE = Control[int, int, int, str]("holdem-sure", is_move=True)
RAISE = Control[int, int, int]("holdem-raise", is_move=True)
AMOUNT = Control[int, int, int]("holdem-amount", is_move=True)
# This chooses a move before the player's turn. It carries a `Wait` and the price that they saw.
IN_ADVANCE = Control[int, int, int, int, int, bool]("holdem-advance", is_move=True)

# These are for hosts and managers.
PAUSE = Control[int, bool]("holdem-pause", is_move=True)
WHOM_TO_REMOVE = Control[int]("holdem-whom", is_move=True)
ASK_TO_REMOVE = Control[int, int]("holdem-pick", is_move=True)
REMOVE = Control[int, int]("holdem-remove", is_move=True)
END = Control[int, bool]("holdem-end", is_move=True)
SCORE_BY_CHIPS = Control[int]("holdem-by-chips", is_move=True)

# These look back at finished hands and events.
REVIEW = Control[int]("holdem-review")
# This opens a review in a message of its own, since `REVIEW` would take the place of a seat.
REVIEW_FROM_SEAT = Control[int]("holdem-review-apart")
# These two carry the order of the list of a player's hands, and its page.
HAND_LIST = Control[int, str, int]("holdem-hands")
LISTED_HAND = Control[int, str, int]("holdem-listed")
SORT_HANDS = Control[int]("holdem-sort")
SHOVES = Control[int]("holdem-shoves")
COSTLY_CALLS = Control[int]("holdem-calls")
TRACKER_FILE = Control[int]("holdem-tracker")
RECAP = Control[int]("holdem-recap")
CHOOSE_HAND = Control[int]("holdem-pot")
READ_HAND = Control[int, int]("holdem-read")
SHARE = Control[int, int, bool]("holdem-share")
# The text in these two is the ticket of a shared hand, and is empty if there is none.
READ_SHARED_HAND = Control[int, int, str]("holdem-read-shared")
HAND_EQUITY = Control[int, int, str]("holdem-equity")
# This removes the private message that it is on.
CLOSE = Control[int]("holdem-close")
STYLE = Control[bool]("style")
ASK_TO_OPEN = Control[int, bool]("holdem-ask")
OPEN_CARDS = Control[int, bool]("holdem-open")
CLOSED_CARDS = Control[int]("holdem-closed")

# These two appear on a tournament's messages, and the feature that organises it answers them.
MANAGE_TOURNAMENT = Control[int]("tournament-manage")
SEASON = Control[()]("tournament-season")

# A `MOVE` button carries this word instead of an amount when it puts the player all in.
ALL_IN = "all"
