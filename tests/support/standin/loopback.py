"""Serves the stand-in on a real loopback socket, for a bot that runs as its own process."""

import asyncio
import json
import ssl

from aiohttp import WSMsgType, web

from tests.support.standin.api import Request
from tests.support.standin.gateway import GREETING, HEARTBEAT


class LoopbackServer:
    def __init__(self, standin):
        self._standin = standin
        self.port = None
        self.tls_port = None
        self.tls_connections = 0
        # A long run sets this to false, because the uploaded files would fill the memory.
        self.keeps_files = True

    async def open(self):
        app = web.Application(client_max_size=16 << 20)
        app.router.add_get("/gateway", self._gateway)
        app.router.add_route("*", "/api/v10/{path:.*}", self._rest)
        self._runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=2048).start()
        self.port = self._runner.addresses[0][1]
        self._standin.gateway_url = f"ws://127.0.0.1:{self.port}/gateway"

    async def use_tls(self, certificate):
        """Opens a second port with this trustme certificate. Later processes use that port.

        Each request there needs a new connection, as it would after a quiet spell.
        """

        def count_connection(*_):
            self.tls_connections += 1

        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.sni_callback = count_connection
        certificate.configure_cert(context)
        await web.TCPSite(self._runner, "127.0.0.1", 0, ssl_context=context).start()
        self.tls_port = self._runner.addresses[-1][1]
        self._standin.gateway_url = f"wss://127.0.0.1:{self.tls_port}/gateway"

    async def close(self):
        await self._runner.cleanup()

    async def _gateway(self, request):
        ws = web.WebSocketResponse()
        await ws.prepare(request)
        await ws.send_json(GREETING)
        async for frame in ws:
            if frame.type is not WSMsgType.TEXT:
                break
            packet = json.loads(frame.data)
            if packet["op"] == HEARTBEAT and ws is self._standin.ws:
                # If the answer comes before discord.py has noted the time, it logs a false lag.
                await asyncio.sleep(0.05)
            await self._standin.receive_packet(ws, packet)
        return ws

    async def _rest(self, request):
        try:
            answer = await self._standin.serve(await self._read(request))
        except ConnectionResetError:
            # The bot was killed in the middle of its request.
            answer = None
        if answer is None:
            if request.transport:
                request.transport.abort()
            return web.Response()
        response = web.Response(status=answer.status, headers=answer.headers)
        if isinstance(answer.body, str):
            response.content_type, response.text = "text/html", answer.body
        elif answer.body is not None:
            # discord.py recognises this type only if it names no charset.
            response.content_type = "application/json"
            response.body = json.dumps(answer.body).encode()
        if request.secure:
            response.force_close()
        return response

    async def _read(self, request):
        path = request.match_info["path"]
        body = None
        files = []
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
