"""Points discord.py at the stand-in, in a process that `ProcessHost` has started.

Python imports this file as it starts, because the host puts this folder on PYTHONPATH.
"""

import os
import ssl
import sys


def _announced(load):
    def announce_and_load(*arguments, **named):
        print("Loading certificates", file=sys.stderr, flush=True)
        return load(*arguments, **named)

    return announce_and_load


_port = os.environ.get("STANDIN_PORT")
# The processes that the bot starts for itself never talk to Discord, whose library is slow to load.
_is_worker = any(argument.startswith("from multiprocessing.") for argument in sys.orig_argv)

if _port and not _is_worker:
    import discord
    import yarl

    _http, _ws = ("https", "wss") if os.environ.get("STANDIN_TLS") else ("http", "ws")
    discord.http.Route.BASE = f"{_http}://127.0.0.1:{_port}/api/v10"
    discord.asset.Asset.BASE = f"{_http}://127.0.0.1:{_port}/cdn"
    _gateway = yarl.URL(f"{_ws}://127.0.0.1:{_port}/gateway")
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = _gateway

if os.environ.get("STANDIN_COUNT_CERTIFICATE_LOADS"):
    for _name in ("set_default_verify_paths", "load_verify_locations"):
        setattr(ssl.SSLContext, _name, _announced(getattr(ssl.SSLContext, _name)))
