"""These tests run in simulated time, so a wait costs nothing and can be asserted."""

import logging

import pytest

from tests.support.host.simulated import SimulatedHost
from tests.support.simulated_time.loop import SimulatedLoop


def pytest_asyncio_loop_factories():
    return {"simulated": SimulatedLoop}


@pytest.fixture
async def host(caplog, path):
    caplog.set_level(logging.INFO)
    async with SimulatedHost() as host:
        yield host
        assert not host.unknown
