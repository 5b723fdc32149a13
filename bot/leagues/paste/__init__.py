"""Turns standings that a manager has pasted into members and their points.

Text alone cannot say whether `Player 2 120` gives Player two numbers or gives Player 2 one. So
`reading.py` lists each way to read a line, and `matching.py` takes the first that names a member.
The matched lines wait in `store/pastes.py` until the manager has seen what they would change.
"""
