"""A self-hosted Discord poker bot. Its interface is its commands; the modules are internal."""

__version__ = "1.0.0"
