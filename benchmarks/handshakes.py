"""A TLS handshake after many others, beside truststore's on Linux.

Both ends are in memory, and only the client's processor time counts, since that holds up the bot.
"""

import os
import ssl
import sys
import time
from contextlib import suppress
from pathlib import Path
from statistics import median
from unittest.mock import patch

import trustme
import truststore

from benchmarks.wire import scratch_folder
from bot.app import network

CONNECTIONS = 5000
BASELINE_CONNECTIONS = 200  # since 5,000 would take it many minutes
SAMPLE = 21
TARGET_MS = 5


def handshake_ms(client_context, server_context):
    to_client, to_server = ssl.MemoryBIO(), ssl.MemoryBIO()
    server = server_context.wrap_bio(to_server, to_client, server_side=True)
    began = time.process_time()
    client = client_context.wrap_bio(to_client, to_server, server_hostname="localhost")
    with suppress(ssl.SSLWantReadError):
        client.do_handshake()
    hello_seconds = time.process_time() - began
    with suppress(ssl.SSLWantReadError):
        server.do_handshake()
    began = time.process_time()
    client.do_handshake()  # which checks the certificate
    return (hello_seconds + time.process_time() - began) * 1000


def first_and_last(client_context, server_context, connections):
    times = [handshake_ms(client_context, server_context) for _ in range(connections)]
    return median(times[:SAMPLE]), median(times[-SAMPLE:])


def measure():
    authority, server = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    authority.issue_cert("localhost").configure_cert(server)
    system_bundle = Path(ssl.get_default_verify_paths().cafile).read_bytes()
    with scratch_folder() as folder:
        bundle = Path(folder, "bundle.pem")
        bundle.write_bytes(system_bundle + authority.cert_pem.bytes())
        with patch.dict(os.environ, SSL_CERT_FILE=str(bundle)):
            network.ssl_context.cache_clear()
            first, last = first_and_last(network.ssl_context(sys.platform), server, CONNECTIONS)
            baseline = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
            their_first, their_last = first_and_last(baseline, server, BASELINE_CONNECTIONS)
    yield (
        f"A TLS handshake after {CONNECTIONS:,} connections",
        f"{last:.1f} ms; at first {first:.1f} ms",
        f"truststore: {their_last:.0f} ms after {BASELINE_CONNECTIONS}; "
        f"at first {their_first:.0f} ms",
        f"≤ {TARGET_MS} ms",
        last <= TARGET_MS,
    )
