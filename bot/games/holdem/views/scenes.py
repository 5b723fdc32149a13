"""Puts an event's public message and its private ones together."""

from bot.chat.live.scene import Scene, View
from bot.chat.reply import Reply
from bot.games.holdem.store.events import GONE
from bot.games.holdem.store.snapshots import Snapshot
from bot.games.holdem.views import public, seat
from bot.games.holdem.views.forms.catalog import view_of
from bot.poker.hand import Player

# Each page is a new message. The first is for entries that are taken long before.
_ENTRY, _PLAY, _RESULTS = range(3)


def scene(snapshot: Snapshot | None, server_id: int) -> Scene:
    if snapshot is None:
        gone = View(lambda: Reply(text=GONE), is_final=True)
        return Scene(gone, lambda user_id, watching: gone)
    form, event = view_of(snapshot), snapshot.event
    people = {each.player.user_id: each for each in event.entrants.values() if each.player}

    def private(user_id: int, watching: int | None) -> View | None:
        return seat.view(form, Player(user_id, server_id), people.get(user_id), watching)

    if not snapshot.is_whole:
        return Scene(None, private, people)
    return Scene(
        public.view(form),
        private,
        people,
        page=_RESULTS if form.has_results else _ENTRY if form.is_before_check_in else _PLAY,
        recap=public.summary(form) if form.has_results else None,
        footnote=public.committed(form),
    )
