"""Discord's REST API, with its messages, its deadlines and its limits.

It always enforces the 3 seconds for a first response, the single acknowledgement, the 15 minutes
that a token lasts and the sizes of a message. A route that it lacks gets a 404, and is listed in
`unknown`.

With `strict`, it also lists every request in `requests`. It then answers 429 to a request that
passes one of its `limits`, and counts those answers in `limited`. Its headers tell the limits of
a token and of a channel, and no others.

To make it slow, set `delay` to the seconds of a round trip. To make it fail, set `trouble` to a
function of (method, path, body, files), which returns one of these:
- None lets the request through.
- An `Answer`, or a pair of a status and an error code, refuses the request.
- "drop" hangs up without acting on the request.
- "lose" acts on the request, and then hangs up without answering.

Each function in `watchers` is called with every message that is sent or edited. `on_shown`
gets the request behind each of those, and behind each modal, suggestion and scheduled event.
"""

import asyncio
import math
import time
from collections import Counter, deque
from datetime import datetime
from itertools import islice
from typing import NamedTuple

import discord

from tests.support.standin.shapes import (
    APP,
    CHANNEL,
    DEFERRED_MESSAGE,
    DEFERRED_UPDATE,
    EPHEMERAL,
    EVERY_PERMISSION,
    GUILD,
    ME,
    MODAL,
    SUGGESTIONS,
    TOKEN,
    UPDATE,
    Reply,
    text_channel,
    too_big,
    user,
)

# The time in a Discord id counts from this moment.
_EPOCH = 1420070400
_ACTIVE_EVENT = 2
_ENDED_EVENT = 3


class Request(NamedTuple):
    method: str
    path: str
    body: dict | list | None
    files: list
    authorization: str | None


class Answer(NamedTuple):
    """A body that is a string is sent as a web page. Any other body is sent as JSON."""

    body: object
    status: int
    headers: dict


def answer(body, status=200):
    return Answer(body, status, {})


def refusal(status, code, message="Refused"):
    return answer({"code": code, "message": message}, status)


def too_many(seconds, scope="user", **more):
    is_global = scope == "global"
    body = {"message": "You are being rate limited.", "retry_after": seconds, "global": is_global}
    # Without `Via`, discord.py takes a 429 for one of Cloudflare's.
    return Answer(body | more, 429, {"Via": "1.1 google", "X-RateLimit-Scope": scope})


def cloudflare_page(headers):
    return Answer("<html>Error 1015: You are being rate limited</html>", 429, headers)


def _unix(moment):
    return datetime.fromisoformat(moment).timestamp()


class Api:
    gateway_url = "ws://127.0.0.1:0/gateway"

    def __init__(self, strict=False):
        self.strict = strict
        self.delay = 0.0
        self.trouble = lambda method, path, body, files: None
        self.watchers = []
        self.on_shown = lambda server_id, body, files: None
        # Each limit is a number of requests and the seconds in which they may be made. The limit
        # called "old" is for edits of messages that are over an hour old.
        self.limits = {"token": (5, 2), "follow-up": (30, 60), "channel": (5, 5), "old": (3, 20)}
        # The bot has these permissions in every channel.
        self.permissions = discord.Permissions(EVERY_PERMISSION)
        # A test can put fields here to replace those of the application and of its login limit.
        self.application = {}
        self.logins = {}

        self.requests = []
        self.limited = Counter()
        self.unknown = []
        # This counts the times that the bot has registered its commands.
        self.syncs = 0
        # This maps a server's id to the commands registered there. The key None is for global ones.
        self.scopes = {}
        # This maps each interaction's token to its `Reply`.
        self.replies = {}
        # These map ids to messages as they are now, to threads and to scheduled events.
        self.messages = {}
        self.threads = {}
        self.events = {}
        # These hold the ids of the channels that are archived, deleted or hidden from the bot.
        self.archived = set()
        self.deleted = set()
        self.hidden = set()
        # This holds the ids of the servers that have removed the bot.
        self.left = set()

        # For each message, this has the value that each member's menus show since it was drawn.
        self._choices_by_message = {}
        self._use_times_by_bucket = {}
        self._guild_by_channel = {}
        self._message_id_by_nonce = {}
        self._limit_headers = {}
        self._limited_until = 0.0
        self._blocked_until = 0.0
        self._last_id = 0

    def elapsed(self):
        return time.perf_counter()

    def now(self):
        return time.time()

    def new_id(self):
        self._last_id = max(self._last_id + 1, int((self.now() - _EPOCH) * 1000) << 22)
        return self._last_id

    def age_of(self, message_id):
        return self.now() - _EPOCH - (message_id >> 22) / 1000

    @property
    def commands(self):
        return [command for scope in self.scopes.values() for command in scope]

    def latest(self, reply):
        """Returns the message of this reply as it is now, after any edits."""
        return self.messages[reply.message_id]

    def screen(self, who, channel=CHANNEL):
        """Returns the messages that a member sees, oldest first. None sees only public ones."""
        return list(self.newest_first(who, channel))[::-1]

    def newest_first(self, who, channel):
        for message in reversed(self.messages.values()):
            if message.channel == channel and (not message.private or message.who == who):
                yield message

    def limit_all(self, seconds):
        """Applies the global limit, for this long, to every request made with the bot's token."""
        self._limited_until = self.elapsed() + seconds

    def block(self, seconds):
        """Has Cloudflare turn every request away for this long."""
        self._blocked_until = self.elapsed() + seconds

    async def serve(self, request):
        """Returns the answer to a request, or None if the connection is to be dropped."""
        if self.strict:
            self.requests.append(request[:3])
        if delay := self.delay:
            await asyncio.sleep(delay / 2)
        trouble = self.trouble(*request[:4])
        self._limit_headers = {}
        if (left := self._blocked_until - self.elapsed()) > 0:
            self.limited["cloudflare"] += 1
            answered = cloudflare_page({"Retry-After": str(math.ceil(left))})
        elif isinstance(trouble, Answer):
            answered = trouble
        elif isinstance(trouble, tuple):
            answered = refusal(*trouble)
        elif trouble != "drop":
            answered = self._route(request, request.path.split("/"))
            answered.headers.update(self._limit_headers)
        if delay:
            await asyncio.sleep(delay / 2)
        return None if trouble in ("drop", "lose") else answered

    def _count_use(self, kind, *key, **more):
        """Counts a request against a limit. Returns a 429 if it is one too many, or else None."""
        if not self.strict:
            return None
        most, seconds = self.limits[kind]
        now = self.elapsed()
        uses = self._use_times_by_bucket.setdefault((kind, *key), deque())
        while uses and now - uses[0] >= seconds:
            uses.popleft()
        if len(uses) >= most:
            self.limited[kind] += 1
            return too_many(seconds - (now - uses[-most]), **more)
        uses.append(now)
        if kind in ("token", "channel"):
            self._limit_headers = {
                "X-RateLimit-Bucket": "-".join([kind, *key[1:]]),
                "X-RateLimit-Limit": str(most),
                "X-RateLimit-Remaining": str(most - len(uses)),
                "X-RateLimit-Reset-After": f"{seconds:.3f}",
            }
        return None

    def _show(self, reply, body, files, final=True):
        """Sends or edits a message. With `final`, the member's wait for an answer ends."""
        body = body or {}
        self.on_shown(reply.guild, body, files)
        is_edit = reply.message_id in self.messages
        shown = self.messages.get(reply.message_id, reply)
        data = shown.data | body
        if "components" in body:
            self._choices_by_message.pop(reply.message_id, None)
            if is_edit and "content" not in body and "embeds" not in body:
                # Only the controls are drawn again, so the member still waits for an answer.
                shown.data = shown.data | {"components": body["components"]}
                return
        if is_edit:
            # An edit cannot change who sees a message.
            flags = body.get("flags") or shown.data.get("flags") or 0
            data["flags"] = flags & ~EPHEMERAL
            if shown.private:
                data["flags"] |= EPHEMERAL
                reply.who = shown.who
        reply.data = data
        keeps_files = not files and body.get("attachments") != []
        reply.files = shown.files if keeps_files else files
        if reply.kind not in (SUGGESTIONS, MODAL):
            self.messages[reply.message_id] = reply
            if not (is_edit or reply.private):
                self.archived.discard(reply.channel)
            for watch in self.watchers:
                watch(reply)
        if final and not reply.done.is_set():
            reply.answered = self.elapsed()
            reply.done.set()

    def _write(self, request, reply):
        if request.method == "DELETE":
            del self.messages[reply.message_id]
            return answer(None, 204)
        if request.method != "GET":
            self._show(reply, request.body, request.files)
        return answer(reply.message())

    def _route(self, request, path):
        body = request.body
        if isinstance(body, dict) and too_big(body.get("data") or body):
            return refusal(400, 50035, "Invalid Form Body")
        if path[0] == "interactions":
            return self._first_response(request, self.replies[path[2]])
        if path[0] == "webhooks":
            return self._by_token(request, path)
        if request.authorization != f"Bot {TOKEN}":
            return refusal(401, 0, "401: Unauthorized")
        if (left := self._limited_until - self.elapsed()) > 0:
            return too_many(left, scope="global")
        if path[0] == "channels" and path[2:3] == ["messages"]:
            return self._by_channel(request, int(path[1]), int(path[3]) if path[3:] else None)
        if path[0] == "channels" and not path[2:]:
            return self._about_channel(int(path[1]))
        if path[0] == "guilds" and path[2:3] == ["scheduled-events"]:
            return self._scheduled(request, path[1], path[3] if path[3:] else None)
        return self._about_the_bot(request, path)

    def _about_channel(self, channel):
        guild = self._guild_by_channel.get(channel, GUILD)
        if channel in self.deleted:
            return refusal(404, 10003, "Unknown Channel")
        if not self._may_view(channel):
            return refusal(403, 50001, "Missing Access")
        return answer(self._described(channel) | {"guild_id": str(guild)})

    def _described(self, channel):
        return self.threads.get(channel) or text_channel(channel)

    def _may_view(self, channel):
        has_left = self._guild_by_channel.get(channel, GUILD) in self.left
        return self.permissions.view_channel and not has_left and channel not in self.hidden

    def _is_locked_out_of(self, channel):
        is_locked = channel in self.threads and self.threads[channel]["thread_metadata"]["locked"]
        return is_locked and not self.permissions.manage_threads

    def _scheduled(self, request, guild, event_id):
        """Answers a request about scheduled events, which start and end by themselves."""
        for event in self.events.values():
            start, end = (_unix(event[f"scheduled_{each}_time"]) for each in ("start", "end"))
            if self.now() >= end:
                event["status"] = max(event["status"], _ENDED_EVENT)
            elif self.now() >= start:
                event["status"] = max(event["status"], _ACTIVE_EVENT)
        if request.method == "GET":
            listed = (each for each in self.events.values() if each["status"] < _ENDED_EVENT)
            return answer([each for each in listed if each["guild_id"] == guild])
        if not self.permissions.create_events:
            return refusal(403, 50013, "Missing Permissions")
        if request.method == "DELETE":
            del self.events[event_id]
            return answer(None, 204)
        if _unix(request.body.get("scheduled_start_time", "3000-01-01")) < self.now():
            return refusal(400, 50035, "Cannot schedule event in the past")
        self.on_shown(int(guild), request.body, [])
        event_id = event_id or str(self.new_id())
        new = {
            "id": event_id,
            "guild_id": guild,
            "creator_id": str(APP),
            "status": 1,
            "entity_id": None,
            "channel_id": None,
        }
        self.events[event_id] = self.events.get(event_id, new) | request.body
        return answer(self.events[event_id])

    def _first_response(self, request, reply):
        if reply.acked:
            return refusal(400, 40060, "already acknowledged")
        if self.elapsed() - reply.sent > 3:
            return refusal(404, 10062, "Unknown interaction")
        kind = request.body["type"]
        if kind in (DEFERRED_UPDATE, UPDATE):
            if kind == UPDATE and reply.on.message_id not in self.messages:
                return refusal(404, 10008, "Unknown Message")
            reply.message_id, reply.data = reply.on.message_id, reply.on.data
        else:
            reply.message_id = self.new_id()
        reply.acked = self.elapsed()
        reply.kind = kind
        reply.original_id = reply.message_id
        if kind != DEFERRED_UPDATE:
            self._show(
                reply, request.body.get("data"), request.files, final=kind != DEFERRED_MESSAGE
            )
        interaction = {"id": str(reply.id), "type": 2, "response_message_id": str(reply.message_id)}
        return answer(
            {"interaction": interaction, "resource": {"type": kind, "message": reply.message()}}
        )

    def _by_token(self, request, path):
        """Answers a request that uses an interaction's token: a follow-up, an edit or a delete."""
        reply, is_post = self.replies.get(path[2]), request.method == "POST"
        if reply is None or self.elapsed() - reply.sent > 900:
            return refusal(401, 50027, "Invalid Webhook Token")
        if not reply.acked:
            return refusal(404, 10015, "Unknown Webhook")
        if refused := self._count_use("token", path[2]) or (
            is_post and self._count_use("follow-up", reply.channel)
        ):
            return refused
        if reply.channel in self.deleted:
            return refusal(404, 10003, "Unknown Channel")
        if is_post and reply.done.is_set():
            where = {"who": reply.who, "channel": reply.channel, "message_id": self.new_id()}
            reply.followups.append(Reply(reply.id, reply.guild, **where))
            reply = reply.followups[-1]
        elif is_post and (
            reply.kind in (DEFERRED_UPDATE, UPDATE) or reply.message_id not in self.messages
        ):
            reply.message_id, reply.data = self.new_id(), {}
        elif not is_post:
            named = reply.original_id if path[4] == "@original" else int(path[4])
            own = reply.original_id, reply.message_id, *(f.message_id for f in reply.followups)
            if named not in own or named not in self.messages:
                return refusal(404, 10008, "Unknown Message")
            reply = reply if named == reply.message_id else self.messages[named]
        return self._write(request, reply)

    def _by_channel(self, request, channel, message_id):
        """Answers a request for a channel's messages, which needs permissions in the channel."""
        may, method = self.permissions, request.method
        if channel in self.deleted:
            return refusal(404, 10003, "Unknown Channel")
        if not self._may_view(channel):
            return refusal(403, 50001, "Missing Access")
        if method == "GET" and message_id is None:
            if not may.read_message_history:
                return answer([])
            newest = islice(self.newest_first(None, channel), 100)
            return answer(
                [m.message() | ({"author": user(m.who)} if m.chat else {}) for m in newest]
            )
        if (method == "POST" and not may.send_messages) or (request.files and not may.attach_files):
            return refusal(403, 50013, "Missing Permissions")
        if method != "GET" and self._is_locked_out_of(channel):
            return refusal(403, 160005, "Thread is locked")
        if method != "GET" and (refused := self._count_use("channel", channel, method)):
            return refused
        if request.body and not may.embed_links:
            # People report that Discord drops the embeds and does not say so.
            request.body["embeds"] = []
        if method == "POST":
            return self._post(request, channel)
        if channel in self.archived:
            return refusal(400, 50083, "Thread is archived")
        is_old = method == "PATCH" and self.age_of(message_id) > 3600
        if is_old and (refused := self._count_use("old", channel, code=30046)):
            return refused
        reply = self.messages.get(message_id)
        if reply is None or reply.private:
            return refusal(404, 10008, "Unknown Message")
        return self._write(request, reply)

    def _post(self, request, channel):
        nonce = request.body.get("enforce_nonce") and request.body["nonce"]
        earlier = self.messages.get(self._message_id_by_nonce.get(nonce)) if nonce else None
        if earlier and self.age_of(earlier.message_id) < 120:
            return answer(earlier.message())
        reply = Reply(
            0, self._guild_by_channel.get(channel, GUILD), channel=channel, message_id=self.new_id()
        )
        self._message_id_by_nonce[nonce] = reply.message_id
        return self._write(request, reply)

    def _about_the_bot(self, request, path):
        body = request.body
        if path == ["users", "@me", "guilds"]:
            return answer([{"id": str(GUILD), "name": "server"}])
        if path == ["users", "@me"]:
            return answer(ME)
        if path[-2:] == ["applications", "@me"]:
            return answer(
                {
                    "id": str(APP),
                    "name": "bot",
                    "description": "",
                    "icon": None,
                    "bot_public": True,
                    "bot_require_code_grant": False,
                    "owner": user(0),
                    "verify_key": "0",
                    "flags": 0,
                }
                | self.application
            )
        if path[0] == "gateway":
            return answer(
                {
                    "url": self.gateway_url,
                    "shards": 1,
                    "session_start_limit": {
                        "total": 1000,
                        "remaining": 999,
                        "reset_after": 1,
                        "max_concurrency": 1,
                    }
                    | self.logins,
                }
            )
        if path[-1] == "commands":
            scope = int(path[3]) if path[2] == "guilds" else None
            if request.method == "PUT":
                self.syncs += 1
                self.scopes[scope] = body or []
            return answer(
                [
                    {"description": ""}
                    | c
                    | {"id": str(i + 1), "application_id": str(APP), "version": "1"}
                    for i, c in enumerate(self.scopes.get(scope, []))
                ]
            )
        self.unknown.append(f"{request.method} {request.path}")
        return refusal(404, 0, "404: Not Found")
