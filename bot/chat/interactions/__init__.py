"""Answering one command or press."""
