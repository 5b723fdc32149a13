"""What Discord's users and messages look like on the wire."""

import asyncio
from dataclasses import dataclass, field

APP, GUILD, CHANNEL = 900000000000000001, 800000000000000001, 700000000000000001
TOKEN = "stand.in.token"
NOW = "2026-01-01T00:00:00+00:00"
EVERY_PERMISSION = (1 << 50) - 1 & ~(1 << 3)  # but Administrator, which would stand for them all
_NOT_TEXT = "attachments", "components", "allowed_mentions"


def uid(n):
    return 600000000000000000 + n


def user(n, name=None):
    return {
        "id": str(uid(n)),
        "username": f"user{n}",
        "global_name": name or f"Player{n}x",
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
    """With `only_for`, it is hidden from all but the bot and those members."""
    overwrites = []
    if only_for is not None:
        view = str(1 << 10)
        overwrites = [{"id": str(guild), "type": 0, "deny": view}]
        overwrites += [{"id": str(n), "type": 1, "allow": view} for n in (APP, *map(uid, only_for))]
    about = {"type": 0, "name": "poker", "position": 0, "permission_overwrites": overwrites}
    return {"id": str(channel), **about}


def hidden_channel(channel, guild):
    """What a bot that cannot view it is told, whatever its real permissions are."""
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
    """Every dict in it, outermost first."""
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
    """An interaction, with the message that it has made or changed."""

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
    who: int | None = None  # whose interaction made it, and so who sees it if it is private
    channel: int = CHANNEL
    message_id: int = 0
    original_id: int = 0  # the message that its token calls @original
    chat: bool = False  # a member's own message
    done: asyncio.Event = field(default_factory=asyncio.Event)

    _read = None, ""  # the data that was last read, and its text

    @property
    def text(self):
        if self._read[0] is not self.data:
            keys = ("content", "title", "description", "name", "value", "text")
            shown = walk({k: v for k, v in self.data.items() if k not in _NOT_TEXT})
            lines = (d[k] for d in shown for k in keys if isinstance(d.get(k), str))
            self._read = self.data, "\n".join(lines)
        return self._read[1]

    @property
    def private(self):
        return bool((self.data.get("flags") or 0) & 64)

    @property
    def controls(self):
        return [each for each in controls_of(self.data) if "custom_id" in each]

    def message(self):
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
