"""Finds the view class for each form of play."""

from bot.games.holdem.store.snapshots import Snapshot
from bot.games.holdem.views.forms.drop_in import DropInView
from bot.games.holdem.views.forms.form_view import FormView
from bot.games.holdem.views.forms.sit_and_go import SitAndGoView
from bot.games.holdem.views.forms.tournament import TournamentView
from bot.poker.holdem.event.forms import DROP_IN, SIT_AND_GO, TOURNAMENT

VIEWS: dict[str, type[FormView]] = {
    SIT_AND_GO.name: SitAndGoView,
    DROP_IN.name: DropInView,
    TOURNAMENT.name: TournamentView,
}


def view_of(snapshot: Snapshot) -> FormView:
    return VIEWS[snapshot.event.form.name](snapshot)
