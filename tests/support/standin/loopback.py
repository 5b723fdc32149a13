"""The stand-in on a real socket, with the bot as a process of its own."""

import asyncio
import json
import os
import signal
import ssl
from pathlib import Path

from aiohttp import WSMsgType, web

from tests.support.standin.api import Request
from tests.support.standin.gateway import Gateway
from tests.support.standin.shapes import TOKEN


class Discord(Gateway):
    process = None
    keeps_files = True  # they would fill the memory of a long run
    tls_port = None
    tls_connections = 0

    async def __aenter__(self):
        app = web.Application(client_max_size=16 << 20)
        app.router.add_get("/gateway", self._gateway)
        app.router.add_route("*", "/api/v10/{path:.*}", self._rest)
        self.runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self.runner.setup()
        await web.TCPSite(self.runner, "127.0.0.1", 0, backlog=2048).start()
        self.port = self.runner.addresses[0][1]
        self.gateway_url = f"ws://127.0.0.1:{self.port}/gateway"
        return self

    async def use_tls(self, certificate):
        """Points later processes at a port that has this trustme certificate.

        Each request there needs a new connection, as after a quiet spell.
        """

        def count_connection(*_):
            self.tls_connections += 1

        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.sni_callback = count_connection
        certificate.configure_cert(context)
        await web.TCPSite(self.runner, "127.0.0.1", 0, ssl_context=context).start()
        self.tls_port = self.runner.addresses[-1][1]
        self.gateway_url = f"wss://127.0.0.1:{self.tls_port}/gateway"

    async def __aexit__(self, *_):
        await self.stop(signal.SIGKILL)
        await self.runner.cleanup()

    def environment(self, **env):
        """What points a process here. A value of None leaves that variable out."""
        base = {k: v for k, v in os.environ.items() if "proxy" not in k.lower()}
        base |= {"STANDIN_PORT": str(self.port), "PYTHONPATH": str(Path(__file__).parent / "shim")}
        if self.tls_port:
            base |= {"STANDIN_PORT": str(self.tls_port), "STANDIN_TLS": "1"}
        return {k: v for k, v in (base | {"DISCORD_TOKEN": TOKEN} | env).items() if v is not None}

    async def start(self, argv, cwd, **env):
        self.ready, self.log = asyncio.Event(), Path(cwd, "bot.log")
        with self.log.open("ab") as log:
            self.process = await asyncio.create_subprocess_exec(
                *argv, cwd=cwd, env=self.environment(**env), stdout=log, stderr=log
            )
        try:
            await asyncio.wait_for(self.ready.wait(), 15)
        except TimeoutError:
            raise RuntimeError(f"the bot never connected: {self.log.read_text()}") from None

    async def stop(self, sig=signal.SIGTERM):
        if self.process and self.process.returncode is None:
            self.process.send_signal(sig)
        return self.process and await asyncio.wait_for(self.process.wait(), 15)

    def rss_mb(self):
        status = Path(f"/proc/{self.process.pid}/status").read_text()
        return int(status.split("VmRSS:")[1].split()[0]) / 1024

    async def _gateway(self, request):
        ws = web.WebSocketResponse()
        await ws.prepare(request)
        await ws.send_json({"op": 10, "d": {"heartbeat_interval": 41250}})
        async for frame in ws:
            if frame.type is not WSMsgType.TEXT:
                break
            packet = json.loads(frame.data)
            if packet["op"] == 1 and ws is self.ws:
                await asyncio.sleep(0.05)  # or discord.py has yet to note the time, and logs a lag
            await self.heard(ws, packet)
        return ws

    async def _rest(self, request):
        try:
            answer = await self.serve(await self._read(request))
        except ConnectionResetError:  # the bot was killed in the middle of a request
            answer = None
        if answer is None:
            if request.transport:
                request.transport.abort()
            return web.Response()
        response = web.Response(status=answer.status, headers=answer.headers)
        if isinstance(answer.body, str):
            response.content_type, response.text = "text/html", answer.body
        elif answer.body is not None:
            response.content_type = "application/json"  # discord.py wants it with no charset
            response.body = json.dumps(answer.body).encode()
        if request.secure:
            response.force_close()
        return response

    async def _read(self, request):
        path, body, files = request.match_info["path"], None, []
        if request.content_type == "multipart/form-data":
            async for part in await request.multipart():
                content = bytes(await part.read())
                if part.name == "payload_json":
                    body = json.loads(content)
                else:
                    files.append((part.filename, content if self.keeps_files else b""))
        elif request.can_read_body:
            body = await request.json()
        return Request(request.method, path, body, files, request.headers.get("Authorization"))
