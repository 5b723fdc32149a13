"""Leagues and seasons, which are built on hold'em."""
