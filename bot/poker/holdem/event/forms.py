"""The three forms of play, each put together from its parts."""

from bot.poker import permissions
from bot.poker.holdem.event.drop_in import ComeAndGo
from bot.poker.holdem.event.knockout import Knockout
from bot.poker.holdem.event.lobbies import CheckIn, StartsWithTwo, WaitsForStart
from bot.poker.holdem.event.scoring import Nets, Places
from bot.poker.holdem.event.state import Form
from bot.poker.holdem.event.structures import ByHands, ByTime, Fixed
from bot.poker.holdem.event.terms import HouseRules
from bot.poker.holdem.seating import SEATS

# Players know this form as a "game". It has one table, and ends when one player has every chip.
SIT_AND_GO = Form(
    name="game",
    chips=1500,
    most_entrants=SEATS,
    lobby=WaitsForStart(),
    structure=ByHands(),
    entry=Knockout(),
    scoring=Places(),
    permissions=permissions.TABLE,
)
# People come and go as they like, and the blinds never rise.
DROP_IN = Form(
    name="drop-in",
    chips=2000,
    most_entrants=SEATS,
    lobby=StartsWithTwo(),
    structure=Fixed(),
    entry=ComeAndGo(),
    scoring=Nets(),
    permissions=permissions.TABLE,
)
# A tournament can start at a set time, and can have several tables.
TOURNAMENT = Form(
    name="tournament",
    chips=10_000,
    clock=20,
    most_entrants=90,
    is_league_night=True,
    lobby=CheckIn(),
    structure=ByTime(),
    entry=Knockout(),
    rules=HouseRules(
        has_smooth_ladder=True,
        skips_small_blinds=True,
        has_timed_entry=True,
        has_hand_for_hand=True,
        time_bank_seconds=90,
        removes_absent=False,
    ),
    scoring=Places(),
    permissions=permissions.LEAGUE,
)
FORMS = {form.name: form for form in (SIT_AND_GO, DROP_IN, TOURNAMENT)}
