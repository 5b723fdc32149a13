"""Adds up a server's tournaments."""
