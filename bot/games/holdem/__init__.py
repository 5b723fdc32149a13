"""No-limit hold'em for up to nine: /holdem."""
