"""What users have on their screens in one channel, as far as the bot can tell.

Only message ids are kept. A later message has a greater id, so the ids give the order on screen.
"""

from collections import deque
from collections.abc import Container

_PUBLIC_IDS_REMEMBERED = 20


class Screen:
    def __init__(self) -> None:
        self._public_ids: deque[int] = deque(maxlen=_PUBLIC_IDS_REMEMBERED)
        self._newest_private_id_by_user: dict[int, int] = {}
        # For each user with a modal open, this has the id of the message that it was opened from.
        self._modal_source_by_user: dict[int, int] = {}

    def posted(self, message_id: int, only_for: int | None = None) -> None:
        """Records a public message, or a private one if `only_for` gives a user's id."""
        if only_for:
            self._newest_private_id_by_user[only_for] = message_id
        elif message_id not in self._public_ids:
            self._public_ids.append(message_id)

    def removed(self, message_id: int) -> None:
        if message_id in self._public_ids:
            self._public_ids.remove(message_id)

    def is_buried(self, message_id: int, user_id: int, ignoring: Container[int] = ()) -> bool:
        """Returns whether the user sees a message below this one, apart from those ignored."""
        if self._newest_private_id_by_user.get(user_id, 0) > message_id:
            return True
        return any(other > message_id and other not in ignoring for other in self._public_ids)

    def modal_opened(self, user_id: int, message_id: int) -> None:
        self._modal_source_by_user[user_id] = message_id

    def modal_closed(self, user_id: int) -> None:
        self._modal_source_by_user.pop(user_id, None)

    def used(self, user_id: int, message_id: int | None) -> None:
        """Records that the user has pressed a message, or has submitted a modal from it.

        Discord reports no dismissal, but a modal covers the message that it was opened from. Any
        other interaction proves nothing, since it may come from a second device.
        """
        if self._modal_source_by_user.get(user_id) == message_id:
            self.modal_closed(user_id)

    def has_modal(self, message_id: int) -> bool:
        """Returns whether a modal is open that may fail to submit if this message is deleted."""
        return message_id in self._modal_source_by_user.values()
