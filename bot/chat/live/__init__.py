"""Messages that follow a match: the referee keeps its time, and the courier shows it."""
