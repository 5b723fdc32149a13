"""Works out what hands are worth, and what can be said about a finished game.

A hand's *equity* is its average share of the pot over all the boards that can still come.

- `equity` counts that exactly for known hands. `range_equity` does it for ranges of hands, which
  `ranges` reads, and `equity_input` reads a whole question that someone typed.
- `shoving` has the solution for short stacks in the blinds, who either go all in or fold.
- `starting_hands` orders hole cards from best to worst, and `seven_cards` ranks hands quickly.
- `counting` and `review` gather the facts of a finished event.
- `calls` compares the price of each of a player's calls with their equity, and `street_equity`
  follows a finished hand's equity from street to street. Both take estimates from `sampling`.

Much of this code works on tallies, which `bot.poker.ranking` explains.
"""
