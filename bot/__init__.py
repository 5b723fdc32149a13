"""A self-hosted Discord poker bot. docs/architecture.md lists the modules that are public."""

__version__ = "2.0.0"
