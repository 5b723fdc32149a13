"""The computer opponent chooses a move from what a person in its seat could know.

It never sees a hidden card, and it works in three steps:

1. `habits` counts how often each player has raised and folded in recent hands.
2. `guesses` uses those habits and this hand's betting to guess what each opponent holds. It then
   deals out sample showdowns to estimate the computer's chance of winning.
3. `strategy` compares that chance with the price of staying in, and chooses the move.

Two common cases need no guessing. Short stacks in the blinds follow the solution in
`analysis.shoving`, and before anyone has raised, the computer goes by how its starting hand ranks.

All its chance comes from the `below` that it is given, so the same seed gives the same moves.
"""
