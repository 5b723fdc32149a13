import socket

import pytest


def test_no_test_can_look_up_or_connect_to_another_host():
    """Even without the guard, neither of these would send anything."""
    with pytest.raises(RuntimeError, match="stay on loopback"):
        socket.getaddrinfo("192.0.2.1", 80, flags=socket.AI_NUMERICHOST)
    closed = socket.socket()
    closed.close()
    with pytest.raises(RuntimeError, match="stay on loopback"):
        closed.connect(("192.0.2.1", 80))
