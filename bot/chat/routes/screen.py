"""What has been posted in a channel lately, by id alone. Later messages have greater ids."""

from collections import deque
from collections.abc import Container


class Screen:
    def __init__(self) -> None:
        self._public: deque[int] = deque(maxlen=20)
        self._private: dict[int, int] = {}  # each user's newest
        self._modals: dict[int, int] = {}  # by user, the message that they have opened one from

    def posted(self, message_id: int, only_for: int | None = None) -> None:
        if only_for:
            self._private[only_for] = message_id
        elif message_id not in self._public:
            self._public.append(message_id)

    def removed(self, message_id: int) -> None:
        if message_id in self._public:
            self._public.remove(message_id)

    def is_buried(self, message_id: int, user_id: int, ignoring: Container[int] = ()) -> bool:
        """Whether this user sees anything below that message."""
        others = (each for each in self._public if each not in ignoring)
        return max(self._private.get(user_id, 0), *others, 0) > message_id

    def modal_opened(self, user_id: int, message_id: int) -> None:
        self._modals[user_id] = message_id

    def modal_closed(self, user_id: int) -> None:
        """Discord does not say when one is dismissed, but their next press shows it."""
        self._modals.pop(user_id, None)

    def has_modal(self, message_id: int) -> bool:
        """Its submit may die if this message is deleted."""
        return message_id in self._modals.values()
