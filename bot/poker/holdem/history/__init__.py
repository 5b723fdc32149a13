"""Hand histories: writing ours, and checking anyone's."""
