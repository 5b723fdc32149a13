"""A Discord poker bot. docs/architecture.md lists the modules that it offers to other programs."""

__version__ = "2.1.0"
