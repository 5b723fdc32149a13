"""Keeps the demo's data in a folder, so that the demo can be stopped and started again.

The bot's records are in its database. What Discord itself would remember is beside that: the
messages, the scheduled events and the time are in one JSON file, and each attachment is a file.
"""

import json
from dataclasses import asdict
from pathlib import Path
from typing import Any

import simcord
from simcord.backend.models import Message, ScheduledEvent

from bot.config import SetupError

_MESSAGE_FIELDS = (
    "id",
    "channel_id",
    "author_id",
    "content",
    "timestamp",
    "edited_timestamp",
    "type",
    "flags",
    "embeds",
    "components",
    "attachments",
    "mention_user_ids",
    "mention_role_ids",
    "reference",
    "interaction_metadata",
    "webhook_id",
)


class DemoFolder:
    def __init__(self, path: Path) -> None:
        """Claims the folder, or raises `SetupError` if it holds anything but an earlier demo."""
        self.database = path / "demo.db"
        self._state_file = path / "simulated-discord.json"
        # This is created first, and so it also shows that the folder belongs to the demo.
        self._attachments = path / "demo-attachments"
        is_unused = not path.exists() or (path.is_dir() and not any(path.iterdir()))
        if not is_unused and not self._attachments.is_dir():
            raise SetupError(
                f"{path} is not the demo's folder, so nothing in it was touched. "
                "Give --data a new or empty folder."
            )
        self._attachments.mkdir(parents=True, exist_ok=True)

    def save(self, env: simcord.Env, seconds_skipped: float) -> None:
        """Saves the simulated Discord. A crash during this leaves the previous state whole."""
        backend = env.backend
        messages = [
            message for channel in backend.messages.values() for message in channel.values()
        ]
        urls_by_file = {
            self._file_of(attachment): attachment["url"]
            for message in messages
            for attachment in message.attachments
        }
        files_before = set(self._attachments.iterdir())
        for file in urls_by_file.keys() - files_before:
            file.write_bytes(backend.cdn.get(urls_by_file[file]) or b"")
        state = {
            "time": env.now().timestamp(),
            "seconds_skipped": seconds_skipped,
            "messages": [
                {field: getattr(message, field) for field in _MESSAGE_FIELDS}
                for message in messages
            ],
            "events": [
                {**asdict(event), "user_ids": list(event.user_ids)}
                for server in backend.guilds.values()
                for event in server.scheduled_events.values()
            ],
        }
        draft = self._state_file.with_suffix(".new")
        draft.write_text(json.dumps(state), "utf-8")
        draft.replace(self._state_file)
        for file in files_before - urls_by_file.keys():
            file.unlink()

    def load(self, env: simcord.Env, real_time: float) -> float:
        """Puts back what was saved, and returns by how many seconds the demo is ahead of real time.

        The demo's time never goes back, even if the computer's clock has been set back.
        """
        if not self._state_file.exists():
            return 0
        try:
            state = json.loads(self._state_file.read_bytes())
            for fields in state["messages"]:
                self._put_back_message(env, Message(**fields))
            for fields in state["events"]:
                event = ScheduledEvent(**{**fields, "user_ids": set(fields["user_ids"])})
                env.backend.guilds[event.guild_id].scheduled_events[event.id] = event
            # The extra second keeps new ids, which are made from the time, apart from old ones.
            return float(max(state["seconds_skipped"], state["time"] + 1 - real_time))
        except (ValueError, TypeError, KeyError, FileNotFoundError):
            raise SetupError(
                f"The demo's data in {self._state_file.parent} is damaged, or is from another "
                "version. Give --data a new or empty folder."
            ) from None

    def _put_back_message(self, env: simcord.Env, message: Message) -> None:
        env.backend.messages[message.channel_id][message.id] = message
        env.backend.channels[message.channel_id].last_message_id = message.id
        for attachment in message.attachments:
            env.backend.cdn.store_attachment(
                int(attachment["id"]),
                message.channel_id,
                attachment["filename"],
                self._file_of(attachment).read_bytes(),
                attachment["description"],
            )

    def _file_of(self, attachment: dict[str, Any]) -> Path:
        return self._attachments / str(int(attachment["id"]))
