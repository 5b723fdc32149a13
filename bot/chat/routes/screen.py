"""What has been posted in a channel lately, by id alone. Later messages have greater ids."""

from collections import deque


class Screen:
    def __init__(self) -> None:
        self._public: deque[int] = deque(maxlen=20)
        self._private: dict[int, int] = {}  # each user's newest

    def posted(self, message_id: int, only_for: int | None = None) -> None:
        if only_for:
            self._private[only_for] = message_id
        elif message_id not in self._public:
            self._public.append(message_id)

    def removed(self, message_id: int) -> None:
        if message_id in self._public:
            self._public.remove(message_id)

    def is_buried(self, message_id: int, user_id: int) -> bool:
        """Whether this user sees anything below that message."""
        return max([self._private.get(user_id, 0), *self._public]) > message_id
