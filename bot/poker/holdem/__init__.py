"""No-limit Texas hold'em. docs/holdem.md has the rules in words."""
