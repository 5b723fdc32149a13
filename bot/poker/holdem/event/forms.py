"""The three forms of play, each put together from its parts."""

from bot.poker import permissions
from bot.poker.holdem.event.drop_in import ComeAndGo
from bot.poker.holdem.event.knockout import Knockout
from bot.poker.holdem.event.lobbies import CheckIn, StartsWithTwo, WaitsForStart
from bot.poker.holdem.event.scoring import Nets, Places
from bot.poker.holdem.event.state import Form, Patience
from bot.poker.holdem.event.structures import ByHands, ByTime, Fixed
from bot.poker.holdem.seating import SEATS

# One table, played until one seat has all the chips. Players are told that it is a "game".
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
TOURNAMENT = Form(
    name="tournament",
    chips=10_000,
    clock=20,
    most_entrants=90,
    is_league_night=True,
    lobby=CheckIn(),
    structure=ByTime(),
    entry=Knockout(has_hand_for_hand=True),
    patience=Patience(time_bank=90, removes_absent=False),
    scoring=Places(),
    permissions=permissions.LEAGUE,
)
FORMS = {form.name: form for form in (SIT_AND_GO, DROP_IN, TOURNAMENT)}
