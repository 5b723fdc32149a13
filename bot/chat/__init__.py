"""What any game needs from Discord: replies, buttons, delivery and the referee."""
