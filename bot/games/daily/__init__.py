"""The daily puzzle: /daily."""
