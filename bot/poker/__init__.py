"""The rules. Standard library only, with no I/O, clock or entropy of their own."""
