"""Discord's REST API: its messages, its deadlines and its limits.

It enforces the 3 s deadline, single acknowledgement, the token's 15 minutes and message sizes.
With `strict` it also lists every request in `requests`, and answers 429 past its `limits`, counting
those in `limited`. It tells a token's and a channel's limit in its headers, and no other. A route
that it lacks gets 404 and is listed in `unknown`.

To make it slow, set `delay`. To make it fail, set `trouble` to a function of (method, path, body,
files). That returns None, an `Answer` or a (status, code) to refuse with, "drop" to hang up
unheard, or "lose" to act and then hang up. `block` has Cloudflare turn every request away for a
time. `watch` is called with each message as it is sent or edited.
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
    EVERY_PERMISSION,
    GUILD,
    ME,
    TOKEN,
    Reply,
    text_channel,
    too_big,
    user,
)

_EPOCH = 1420070400  # of Discord's ids


class Request(NamedTuple):
    method: str
    path: str
    body: dict | list | None
    files: list
    authorization: str | None


class Answer(NamedTuple):
    body: object  # a string is a web page, and anything else is JSON
    status: int
    headers: dict


def answer(body, status=200):
    return Answer(body, status, {})


def refusal(status, code, message="Refused"):
    return answer({"code": code, "message": message}, status)


def too_many(seconds, scope="user", **more):
    is_global = scope == "global"
    body = {"message": "You are being rate limited.", "retry_after": seconds, "global": is_global}
    # Without `Via`, discord.py takes it for Cloudflare's.
    return Answer(body | more, 429, {"Via": "1.1 google", "X-RateLimit-Scope": scope})


def cloudflare_page(headers):
    return Answer("<html>Error 1015: You are being rate limited</html>", 429, headers)


def _unix(moment):
    return datetime.fromisoformat(moment).timestamp()


class Api:
    port = 0
    gateway_url = "ws://127.0.0.1:0/gateway"

    def __init__(self, strict=False):
        self.replies = {}  # by token
        self.messages = {}  # message id -> what it shows now, edits included
        self.scopes = {}  # server id, or None for global -> the commands registered there
        self.strict, self.requests, self.limited, self.unknown = strict, [], Counter(), []
        # So many requests in so many seconds. "old" is for edits of messages over an hour old.
        self.limits = {"token": (5, 2), "follow-up": (30, 60), "channel": (5, 5), "old": (3, 20)}
        self.delay = 0.0  # seconds for a request's round trip
        self.trouble = lambda method, path, body, files: None
        self.watch = lambda message: None
        self.permissions = discord.Permissions(EVERY_PERMISSION)  # the bot's, in every channel
        self.archived, self.deleted = set(), set()  # channels
        self.hidden = set()  # channels that the bot cannot view
        self.threads = {}  # by id, each as Discord describes it
        self.left = set()  # servers that have removed the bot
        self.events = {}  # the scheduled ones, by id
        self.application, self.logins = {}, {}  # what to say of them in place of the usual
        self.syncs = 0
        self._uses, self._guilds, self._nonces = {}, {}, {}
        self._limited_until, self._last_id, self._told = 0.0, 0, {}
        self._blocked_until = 0.0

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
        """What that reply's message shows now."""
        return self.messages[reply.message_id]

    def screen(self, who, channel=CHANNEL):
        """What one member sees, oldest first."""
        return list(self.newest_first(who, channel))[::-1]

    def newest_first(self, who, channel):
        for message in reversed(self.messages.values()):
            if message.channel == channel and (not message.private or message.who == who):
                yield message

    def limit_all(self, seconds):
        self._limited_until = self.elapsed() + seconds

    def block(self, seconds):
        self._blocked_until = self.elapsed() + seconds

    async def serve(self, request):
        """The answer, or None if the connection is to be dropped."""
        if self.strict:
            self.requests.append(request[:3])
        if delay := self.delay:
            await asyncio.sleep(delay / 2)
        trouble, self._told = self.trouble(*request[:4]), {}
        if (left := self._blocked_until - self.elapsed()) > 0:
            self.limited["cloudflare"] += 1
            answered = cloudflare_page({"Retry-After": str(math.ceil(left))})
        elif isinstance(trouble, Answer):
            answered = trouble
        elif isinstance(trouble, tuple):
            answered = refusal(*trouble)
        elif trouble != "drop":
            answered = self._route(request, request.path.split("/"))
            answered.headers.update(self._told)
        if delay:
            await asyncio.sleep(delay / 2)
        return None if trouble in ("drop", "lose") else answered

    def _over(self, kind, *key, **more):
        """A 429 if this request would be one too many."""
        if not self.strict:
            return None
        (most, seconds), now = self.limits[kind], self.elapsed()
        uses = self._uses.setdefault((kind, *key), deque())
        while uses and now - uses[0] >= seconds:
            uses.popleft()
        if len(uses) >= most:
            self.limited[kind] += 1
            return too_many(seconds - (now - uses[-most]), **more)
        uses.append(now)
        if kind in ("token", "channel"):
            self._told = {
                "X-RateLimit-Bucket": "-".join([kind, *key[1:]]),
                "X-RateLimit-Limit": str(most),
                "X-RateLimit-Remaining": str(most - len(uses)),
                "X-RateLimit-Reset-After": f"{seconds:.3f}",
            }
        return None

    def _show(self, reply, body, files, final=True):
        shown = self.messages.get(reply.message_id, reply)
        cleared = (body or {}).get("attachments") == []
        fixed = reply.message_id in self.messages  # an edit cannot change who sees a message
        flags = (body or {}).get("flags") or shown.data.get("flags") or 0
        privacy = {"flags": flags & ~64 | 64 * shown.private} if fixed else {}
        reply.data = shown.data | (body or {}) | privacy
        reply.files = files or ([] if cleared else shown.files)
        if fixed and shown.private:
            reply.who = shown.who
        if reply.kind not in (8, 9):  # suggestions and modals are not messages
            self.messages[reply.message_id] = reply
            if not (fixed or reply.private):
                self.archived.discard(reply.channel)
            self.watch(reply)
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
        guild = self._guilds.get(channel, GUILD)
        if channel in self.deleted:
            return refusal(404, 10003, "Unknown Channel")
        if not self._may_view(channel):
            return refusal(403, 50001, "Missing Access")
        return answer(self._described(channel) | {"guild_id": str(guild)})

    def _described(self, channel):
        return self.threads.get(channel) or text_channel(channel)

    def _may_view(self, channel):
        has_left = self._guilds.get(channel, GUILD) in self.left
        return self.permissions.view_channel and not has_left and channel not in self.hidden

    def _is_locked_out_of(self, channel):
        is_locked = channel in self.threads and self.threads[channel]["thread_metadata"]["locked"]
        return is_locked and not self.permissions.manage_threads

    def _scheduled(self, request, guild, event_id):
        """An external event starts and ends by itself."""
        for event in self.events.values():
            start, end = (_unix(event[f"scheduled_{each}_time"]) for each in ("start", "end"))
            event["status"] = max(event["status"], 1 + (self.now() >= start) + (self.now() >= end))
        if request.method == "GET":
            listed = (each for each in self.events.values() if each["status"] < 3)
            return answer([each for each in listed if each["guild_id"] == guild])
        if not self.permissions.create_events:
            return refusal(403, 50013, "Missing Permissions")
        if request.method == "DELETE":
            del self.events[event_id]
            return answer(None, 204)
        if _unix(request.body.get("scheduled_start_time", "3000-01-01")) < self.now():
            return refusal(400, 50035, "Cannot schedule event in the past")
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
        if kind in (6, 7):  # an update of the message that the button is on
            if kind == 7 and reply.on.message_id not in self.messages:
                return refusal(404, 10008, "Unknown Message")
            reply.message_id, reply.data = reply.on.message_id, reply.on.data
        else:
            reply.message_id = self.new_id()
        reply.acked, reply.kind, reply.original_id = self.elapsed(), kind, reply.message_id
        if kind != 6:
            self._show(reply, request.body.get("data"), request.files, final=kind != 5)
        interaction = {"id": str(reply.id), "type": 2, "response_message_id": str(reply.message_id)}
        return answer(
            {"interaction": interaction, "resource": {"type": kind, "message": reply.message()}}
        )

    def _by_token(self, request, path):
        reply, is_post = self.replies.get(path[2]), request.method == "POST"
        if reply is None or self.elapsed() - reply.sent > 900:
            return refusal(401, 50027, "Invalid Webhook Token")
        if not reply.acked:
            return refusal(404, 10015, "Unknown Webhook")
        if refused := self._over("token", path[2]) or (
            is_post and self._over("follow-up", reply.channel)
        ):
            return refused
        if reply.channel in self.deleted:
            return refusal(404, 10003, "Unknown Channel")
        if is_post and reply.done.is_set():
            where = {"who": reply.who, "channel": reply.channel, "message_id": self.new_id()}
            reply.followups.append(Reply(reply.id, reply.guild, **where))
            reply = reply.followups[-1]
        elif is_post and (reply.kind == 6 or reply.message_id not in self.messages):
            reply.message_id, reply.data = self.new_id(), {}
        elif not is_post:
            named = reply.original_id if path[4] == "@original" else int(path[4])
            own = reply.original_id, reply.message_id, *(f.message_id for f in reply.followups)
            if named not in own or named not in self.messages:
                return refusal(404, 10008, "Unknown Message")
            reply = reply if named == reply.message_id else self.messages[named]
        return self._write(request, reply)

    def _by_channel(self, request, channel, message_id):
        may, method = self.permissions, request.method
        if channel in self.deleted:
            return refusal(404, 10003, "Unknown Channel")
        if not self._may_view(channel):
            return refusal(403, 50001, "Missing Access")
        if method == "GET" and message_id is None:
            newest = islice(self.newest_first(None, channel), 100 * may.read_message_history)
            return answer(
                [m.message() | ({"author": user(m.who)} if m.chat else {}) for m in newest]
            )
        if (method == "POST" and not may.send_messages) or (request.files and not may.attach_files):
            return refusal(403, 50013, "Missing Permissions")
        if method != "GET" and self._is_locked_out_of(channel):
            return refusal(403, 160005, "Thread is locked")
        if method != "GET" and (refused := self._over("channel", channel, method)):
            return refused
        if request.body and not may.embed_links:  # Discord is reported to drop them unannounced
            request.body["embeds"] = []
        if method == "POST":
            return self._post(request, channel)
        if channel in self.archived:
            return refusal(400, 50083, "Thread is archived")
        is_old = method == "PATCH" and self.age_of(message_id) > 3600
        if is_old and (refused := self._over("old", channel, code=30046)):
            return refused
        reply = self.messages.get(message_id)
        if reply is None or reply.private:
            return refusal(404, 10008, "Unknown Message")
        return self._write(request, reply)

    def _post(self, request, channel):
        nonce = request.body.get("enforce_nonce") and request.body["nonce"]
        earlier = self.messages.get(self._nonces.get(nonce)) if nonce else None
        if earlier and self.age_of(earlier.message_id) < 120:
            return answer(earlier.message())
        reply = Reply(
            0, self._guilds.get(channel, GUILD), channel=channel, message_id=self.new_id()
        )
        self._nonces[nonce] = reply.message_id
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
