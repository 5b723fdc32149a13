"""The tests that run the bot do so in simulated time."""

from tests.support.simulated_time.loop import SimulatedLoop


def pytest_asyncio_loop_factories():
    return {"simulated": SimulatedLoop}
