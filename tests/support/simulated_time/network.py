"""Replaces aiohttp, so that discord.py reaches the stand-in without a socket.

discord.py's own gateway, retries and rate limiting still run above this.
"""

import asyncio
import json
from contextlib import asynccontextmanager
from contextvars import Context
from types import SimpleNamespace

import aiohttp
from aiohttp import WSMessage, WSMsgType
from multidict import CIMultiDict

from tests.support.simulated_time.loop import running_in
from tests.support.standin.api import Request
from tests.support.standin.gateway import GREETING, HEARTBEAT_ACK


class Session:
    closed = False

    def __init__(self, discord, trace_configs=None, **_):
        self._discord = discord
        self._traces = trace_configs or ()
        self._process = running_in.get()

    @asynccontextmanager
    async def request(self, method, url, *, headers, data=None, **_):
        self._process.require_alive()
        path = url.partition("/api/v10/")[2]
        request = Request(method, path, *_read(data), headers.get("Authorization"))
        answer = await asyncio.shield(_outside_the_bot(self._discord.serve(request)))
        if answer is None:
            raise aiohttp.ServerDisconnectedError
        response = _Response(answer)
        ended = SimpleNamespace(method=method, url=url, response=response)
        for trace in self._traces:
            for listener in trace.on_request_end:
                await listener(self, SimpleNamespace(), ended)
        yield response

    async def ws_connect(self, url, **_):
        self._process.require_alive()
        await asyncio.sleep(self._discord.delay)
        socket = _Socket(self._discord)
        self._process.sockets.append(socket)
        if not self._discord.is_silent:
            await socket.send_json(GREETING)
        return socket

    async def close(self):
        self.closed = True


class _Response:
    reason = ""

    def __init__(self, answer):
        self.status, self._body = answer.status, answer.body
        self.headers = CIMultiDict(answer.headers)
        if isinstance(answer.body, str):
            self.headers["content-type"] = "text/html"
        elif answer.body is not None:
            self.headers["content-type"] = "application/json"

    async def text(self, encoding=None):
        if isinstance(self._body, str):
            return self._body
        return "" if self._body is None else json.dumps(self._body)

    async def json(self):
        return self._body

    def release(self):
        pass


class _Socket:
    """Is both ends of a websocket: the stand-in calls `send_json`, and discord.py calls the rest.

    Heartbeats that would be answered are left out, because months of them would change nothing.
    """

    def __init__(self, discord):
        self._discord, self._frames = discord, asyncio.Queue()
        self.closed, self.close_code = False, None

    async def send_json(self, packet):
        self._frames.put_nowait(WSMessage(WSMsgType.TEXT, json.dumps(packet), None))

    async def send_str(self, text):
        async def arrive():
            await asyncio.sleep(self._discord.delay)
            await self._discord.receive_packet(self, json.loads(text))

        _outside_the_bot(arrive())

    async def receive(self, timeout):
        # Until the gateway has accepted this socket, discord.py's own timeout applies.
        if self._discord.ws is not self:
            return await asyncio.wait_for(self._frames.get(), timeout)
        if (frame := await self._frames.get()) is None:
            raise TimeoutError
        return frame

    def time_out(self):
        self._frames.put_nowait(None)

    async def close(self, *, code=1000):
        if not self._discord.is_silent:
            # This stands for the last of the heartbeats that were left out.
            await self.send_json({"op": HEARTBEAT_ACK})
        self.closed = True
        self.close_code = self.close_code or code
        self._frames.put_nowait(WSMessage(WSMsgType.CLOSED, None, None))


def _outside_the_bot(work):
    """Starts a task that does not belong to the bot, and so goes on if the bot is killed."""
    return asyncio.create_task(work, context=Context())


def _read(data):
    """Returns the JSON body of a request, and its files as pairs of a name and the content."""
    if data is None:
        return None, []
    if not isinstance(data, aiohttp.FormData):
        return json.loads(data), []
    (_, _, payload), *files = data._fields
    return json.loads(payload), [(about["filename"], file.read()) for about, _, file in files]
