"""Puts an event's public message and its private messages together in one `Scene`."""

from bot.chat.live.scene import Scene, View
from bot.chat.reply import Reply
from bot.games.holdem.store.events import GONE
from bot.games.holdem.store.snapshots import Snapshot
from bot.games.holdem.views import public, seat
from bot.games.holdem.views.forms.catalog import view_of
from bot.games.holdem.views.forms.form_view import FormView
from bot.poker.hand import Player

# Each page is posted as a new message. The first takes a tournament's entries, maybe days ahead.
_ENTRY_PAGE, _PLAY_PAGE, _RESULTS_PAGE = range(3)


def scene(snapshot: Snapshot | None, server_id: int) -> Scene:
    """Returns what the event's messages should say. A deleted event has no snapshot."""
    if snapshot is None:
        gone = View(lambda: Reply(text=GONE()), is_final=True)
        return Scene(gone, lambda user_id, watching: gone)
    form = view_of(snapshot)
    entrants = snapshot.event.entrants.values()
    people = {entrant.player.user_id: entrant for entrant in entrants if entrant.player}

    def private(user_id: int, watching: int | None) -> View | None:
        return seat.view(form, Player(user_id, server_id), people.get(user_id), watching)

    if not snapshot.is_whole:
        # Only one table of several was read, which is not enough for the public message.
        return Scene(None, private, people)
    return Scene(
        public.view(form),
        private,
        people,
        page=_page(form),
        recap=public.summary(form) if form.has_results else None,
        footnote=public.commitment_line(form),
    )


def _page(form: FormView) -> int:
    if form.has_results:
        return _RESULTS_PAGE
    if form.is_before_check_in:
        return _ENTRY_PAGE
    return _PLAY_PAGE
