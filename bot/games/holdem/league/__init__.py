"""A weekly tournament, which makes nights. A tournament itself knows nothing of it."""
