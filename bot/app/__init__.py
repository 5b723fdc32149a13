"""Starts things: the client, the process, the demo and the doctor."""
