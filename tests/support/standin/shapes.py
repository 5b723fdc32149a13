"""What Discord's users and messages look like on the wire."""

import asyncio
from dataclasses import dataclass, field

APP = 900000000000000001
GUILD = 800000000000000001
CHANNEL = 700000000000000001
TOKEN = "stand.in.token"
NOW = "2026-01-01T00:00:00+00:00"
# Administrator is left out, because it would grant a permission that a test has taken away.
EVERY_PERMISSION = (1 << 50) - 1 & ~(1 << 3)
EPHEMERAL = 1 << 6

# These are kinds of first response to an interaction.
DEFERRED_MESSAGE = 5
DEFERRED_UPDATE = 6
UPDATE = 7
SUGGESTIONS = 8
MODAL = 9

_NOT_TEXT = "attachments", "components", "allowed_mentions"


def uid(n):
    """Returns the Discord id of the member with this small number."""
    return 600000000000000000 + n


def name_of(n):
    return f"Player{n}x"


def user(n, name=None):
    return {
        "id": str(uid(n)),
        "username": f"user{n}",
        "global_name": name or name_of(n),
        "discriminator": "0",
        "avatar": None,
    }


def member(n, name=None, admin=False):
    return {
        "user": user(n, name),
        "roles": [],
        "joined_at": NOW,
        "flags": 0,
        "deaf": False,
        "mute": False,
        "permissions": str((1 << 50) - 1 if admin else 1 << 31 | 1 << 11 | 1 << 10),
    }


def role(number, permissions=0, mentionable=False):
    about = {"name": "role", "permissions": str(permissions), "mentionable": mentionable}
    return {"id": str(number), **about}


def text_channel(channel, guild=GUILD, only_for=None):
    """Returns a text channel. With `only_for`, only the bot and those members can see it."""
    overwrites = []
    if only_for is not None:
        view = str(1 << 10)
        overwrites = [{"id": str(guild), "type": 0, "deny": view}]
        overwrites += [{"id": str(n), "type": 1, "allow": view} for n in (APP, *map(uid, only_for))]
    about = {"type": 0, "name": "poker", "position": 0, "permission_overwrites": overwrites}
    return {"id": str(channel), **about}


def hidden_channel(channel, guild):
    """Returns a channel as Discord describes it to a bot that may not view it."""
    nobody_views = {"id": str(guild), "type": 0, "allow": "0", "deny": str(1 << 10)}
    disguise = {"name": "___hidden___", "flags": 1 << 17, "permission_overwrites": [nobody_views]}
    return text_channel(channel) | disguise


def thread(channel, parent, guild, locked, archived):
    return {
        "id": str(channel),
        "type": 11,
        "name": "poker",
        "guild_id": str(guild),
        "parent_id": str(parent),
        "owner_id": str(uid(0)),
        "message_count": 0,
        "member_count": 1,
        "thread_metadata": {
            "locked": locked,
            "archived": archived,
            "auto_archive_duration": 10080,
            "archive_timestamp": NOW,
        },
    }


ME = {"id": str(APP), "username": "bot", "discriminator": "0", "avatar": None, "bot": True}


def walk(node):
    """Returns every dict in a nest of dicts and lists, outermost first."""
    found, left = [], [node]
    while left:
        if isinstance(node := left.pop(), dict):
            found.append(node)
            left += [each for each in reversed(node.values()) if isinstance(each, dict | list)]
        elif isinstance(node, list):
            left += reversed(node)
    return found


def controls_of(body):
    rows = body.get("components") or ()
    return [each for row in rows for each in row.get("components") or [row.get("component", {})]]


def too_big(body):
    """Returns whether a message passes one of Discord's size limits, or repeats a control's id."""
    embeds = body.get("embeds") or []
    caps = {"title": 256, "description": 4096, "name": 256, "value": 1024, "text": 2048}
    texts = [
        (d[k], cap) for d in walk(embeds) for k, cap in caps.items() if isinstance(d.get(k), str)
    ]
    ids = [each["custom_id"] for each in controls_of(body) if "custom_id" in each]
    return (
        len(body.get("content") or "") > 2000
        or any(len(t) > cap for t, cap in texts)
        or sum(len(t) for t, _ in texts) > 6000
        or any(len(i) > 100 for i in ids)
        or len(ids) != len(set(ids))
    )


@dataclass(eq=False)
class Reply:
    """Is an interaction, together with the message that it has made or changed.

    `sent`, `acked` and `answered` are the times of the interaction, of the first response and of
    the full answer. `kind` is the kind of first response, and `on` is the message that was used.
    `who` is the member who acted, and so the one who sees the message if it is private.
    `original_id` names the message that the token calls @original. `chat` marks a message that a
    member wrote.
    """

    id: int
    guild: int | None
    sent: float = 0.0
    acked: float = 0.0
    answered: float = 0.0
    kind: int = 0
    data: dict = field(default_factory=dict)
    files: list = field(default_factory=list)
    followups: list = field(default_factory=list)
    on: "Reply | None" = None
    who: int | None = None
    channel: int = CHANNEL
    message_id: int = 0
    original_id: int = 0
    chat: bool = False
    done: asyncio.Event = field(default_factory=asyncio.Event)

    # This remembers the data that `text` last read, with the text that it found.
    _read = None, ""

    @property
    def text(self):
        """Returns all the words of the message and its embeds, without the buttons' labels."""
        if self._read[0] is not self.data:
            keys = ("content", "title", "description", "name", "value", "text")
            shown = walk({k: v for k, v in self.data.items() if k not in _NOT_TEXT})
            lines = (d[k] for d in shown for k in keys if isinstance(d.get(k), str))
            self._read = self.data, "\n".join(lines)
        return self._read[1]

    @property
    def private(self):
        return bool((self.data.get("flags") or 0) & EPHEMERAL)

    @property
    def controls(self):
        return [each for each in controls_of(self.data) if "custom_id" in each]

    def message(self):
        """Returns the message as Discord would describe it to the bot."""
        return {
            "id": str(self.message_id),
            "channel_id": str(self.channel),
            "author": ME,
            "type": 20,
            "content": self.data.get("content") or "",
            "timestamp": NOW,
            "edited_timestamp": None,
            "tts": False,
            "mention_everyone": False,
            "mentions": [],
            "mention_roles": [],
            "attachments": [],
            "embeds": self.data.get("embeds") or [],
            "pinned": False,
            "components": self.data.get("components") or [],
            "flags": self.data.get("flags") or 0,
        }
