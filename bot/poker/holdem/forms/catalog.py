"""The forms of play, by the name that is stored."""

from bot.poker.holdem.forms.drop_in import DropIn
from bot.poker.holdem.forms.event import Event
from bot.poker.holdem.forms.game import SitAndGo
from bot.poker.holdem.forms.tournament import Tournament

FORMS: dict[str, type[Event]] = {form.FORM: form for form in (SitAndGo, DropIn, Tournament)}
