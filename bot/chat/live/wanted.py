"""What a match's messages should say, merged from the scenes that have been read."""

from dataclasses import dataclass, field
from itertools import count

from bot.chat.live.ledger import Ledger
from bot.chat.live.scene import Scene, View
from bot.chat.live.sent import PUBLIC, Reader, Slot
from bot.clock import Clock


@dataclass
class Wanted:
    """The newest view of each message. `Scene` explains the page, the recap and the footnote."""

    public: View | None = None
    # The key is the user's id.
    private: dict[int, View] = field(default_factory=dict)
    page: int = 0
    recap: str | None = None
    footnote: str = ""

    def take_public(self, scene: Scene) -> None:
        self.public = scene.public
        self.page = scene.page
        self.recap = scene.recap
        self.footnote = scene.footnote


class SceneMerger:
    """Merges each scene into `Wanted`.

    A scene may cover only one part of a match, and reads can finish out of order. So each read is
    numbered when it begins, and a message never takes a view from an earlier read than its last.
    """

    def __init__(self, wanted: Wanted, ledger: Ledger, clock: Clock) -> None:
        self._wanted = wanted
        self._ledger = ledger
        self._clock = clock
        self._read_numbers = count(1)
        self._newest_read: dict[Slot, int] = {}

    @property
    def has_had_whole_scene(self) -> bool:
        return PUBLIC in self._newest_read

    def begin_read(self) -> int:
        """Returns the number to give to `merge` with the scene that is about to be read."""
        return next(self._read_numbers)

    def merge(self, scene: Scene, read_number: int, *, is_whole: bool) -> None:
        now = self._clock.elapsed()
        for user_id in scene.players:
            self._ledger.reader(user_id)
        for user_id, reader in list(self._ledger.sent.readers.items()):
            view = scene.private(user_id, reader.watching)
            # The scene of one part says nothing about a user for whom it has no view.
            if (view or is_whole) and self._accept_read(user_id, read_number):
                self._set_private_view(reader, view)
            if is_whole and self._has_left(reader, scene, now):
                self._forget(user_id)
        if scene.public and self._accept_read(PUBLIC, read_number):
            self._wanted.take_public(scene)

    def _accept_read(self, slot: Slot, read_number: int) -> bool:
        """Records this read as the slot's newest, or returns False if a later one came first."""
        if read_number < self._newest_read.get(slot, 0):
            return False
        self._newest_read[slot] = read_number
        return True

    def _set_private_view(self, reader: Reader, view: View | None) -> None:
        before = self._wanted.private.pop(reader.user_id, None)
        if view:
            self._wanted.private[reader.user_id] = view
        self._ledger.private_view_changed(reader, before, view)

    def _has_left(self, reader: Reader, scene: Scene, now: float) -> bool:
        """Returns whether the user is not a player, and no token can reach them any more."""
        if reader.user_id in scene.players or reader.user_id in self._ledger.sent.under_way:
            return False
        can_reach_seat = reader.seat and reader.seat.live_token(now)
        return not (can_reach_seat or reader.live_token(now))

    def _forget(self, user_id: int) -> None:
        self._ledger.forget_reader(user_id)
        self._wanted.private.pop(user_id, None)
        del self._newest_read[user_id]
