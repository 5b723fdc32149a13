"""Which view goes with which form of play."""

from typing import Any

from bot.games.holdem.store.showing import Showing
from bot.games.holdem.views.forms.drop_in import DropInView
from bot.games.holdem.views.forms.form_view import FormView
from bot.games.holdem.views.forms.game import GameView
from bot.games.holdem.views.forms.tournament import TournamentView
from bot.poker.holdem.forms.drop_in import DropIn
from bot.poker.holdem.forms.event import Event
from bot.poker.holdem.forms.game import SitAndGo
from bot.poker.holdem.forms.tournament import Tournament

VIEWS: dict[str, type[FormView[Any]]] = {
    SitAndGo.FORM: GameView,
    DropIn.FORM: DropInView,
    Tournament.FORM: TournamentView,
}


def view_of(showing: Showing[Event]) -> FormView[Event]:
    return VIEWS[showing.event.FORM](showing)
