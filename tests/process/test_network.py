"""The real process on a real socket: its certificates, and a start that Cloudflare blocks."""

import asyncio
import ssl
import sys

import pytest
import trustme
import truststore

from bot.app import network
from tests.support.standin.api import cloudflare_page
from tests.support.waiting import until

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="elsewhere the system does the check")


@pytest.fixture
def authority(tmp_path):
    """A process trusts it if its SSL_CERT_FILE is authority.pem."""
    authority = trustme.CA()
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    return authority


@pytest.mark.parametrize(
    ("issued_to", "trusted"), [("127.0.0.1", None), ("another.example", "authority.pem")]
)
async def test_an_untrusted_or_misnamed_certificate_is_refused_with_advice(
    host, authority, issued_to, trusted
):
    await host.server.use_tls(authority.issue_cert(issued_to))
    status, [line] = await host.finish("run", SSL_CERT_FILE=trusted)
    assert status == 1 and "certificate is not trusted. Check this computer's date" in line
    assert not host.requests


@on_linux
async def test_it_plays_over_tls_and_loads_the_certificates_only_once(host, authority):
    await host.server.use_tls(authority.issue_cert("127.0.0.1"))
    await host.run(
        SSL_CERT_FILE="authority.pem",
        STANDIN_COUNT_CERTIFICATE_LOADS="1",
        POKER_HEARTBEAT_URL=f"https://127.0.0.1:{host.server.tls_port}/api/v10/heartbeat",
    )
    await until(lambda: any(path == "heartbeat" for _, path, _ in host.requests))
    connections_before = host.server.tls_connections
    for _ in range(5):
        assert "Record:" in (await host.slash("poker", card="7")).text
    assert host.server.tls_connections >= connections_before + 5
    assert host.logged.count("Loading certificates") == 1


@pytest.mark.parametrize(
    ("platform", "checker"), [("darwin", truststore), ("win32", truststore), ("linux", ssl)]
)
def test_only_macos_and_windows_have_the_system_check_certificates(platform, checker):
    assert type(network.ssl_context(platform)) is checker.SSLContext


async def test_a_blocked_start_waits_out_the_block_so_that_no_restart_comes_early(host):
    host.block(3600)
    running = asyncio.create_task(host.launch())
    await until(lambda: host.limited and "Waiting 3" in host.logged, 10)
    running.cancel()
    assert await host.stop() == 0 and host.limited == {"cloudflare": 1}
    status, lines = await host.command_line("doctor")
    assert status == 1 and "Cloudflare has blocked this computer" in lines[2]


async def test_a_blocked_start_is_worth_a_restart_once_the_block_is_over(host):
    host.trouble = lambda *request: cloudflare_page({"Retry-After": "1"})
    status, lines = await host.finish("run")
    assert status == 1 and "Waiting 1 s" in lines[0] and len(host.requests) == 1
