"""Simple players to measure the computer against, and matches between any players.

A player is a function of what its seat can see and a source of chance.
"""

import random
from collections import deque
from functools import partial
from statistics import mean, stdev

from bot.poker.cards import DECK
from bot.poker.holdem import amounts
from bot.poker.holdem.analysis.starting_hands import top_share
from bot.poker.holdem.betting import CALL, FOLD, Blinds, Move, Stakes
from bot.poker.holdem.computer.habits import MEMORY, situation
from bot.poker.holdem.computer.strategy import STYLES, decide
from bot.poker.holdem.event.terms import Pace
from bot.poker.holdem.hand import HoldemHand, deal
from bot.poker.holdem.seat_view import seat_view
from bot.poker.holdem.table import Phase
from bot.poker.holdem.variant import HOLDEM
from tests.poker.holdem.events import move, started, table

SITTING = 50  # deals, after which the computer has forgotten its opponent


def owed(view):
    return view.betting.to_call(view.betting.turn)


def raise_to(view, wish):
    legal = view.betting.raises()
    return Move(raise_to=min(max(wish, legal[0]), legal[-1])) if legal else CALL


def at_random(view, chance):
    legal = view.betting.raises()
    raises = [Move(raise_to=chance.choice(legal))] if legal else []
    return chance.choice([CALL, *[FOLD] * bool(owed(view)), *raises])


def best_tenth(view, chance):
    """Raises the pot with them before the flop, and then bets it and never folds."""
    if top_share(view.hole) > 0.1:
        return FOLD if owed(view) else CALL
    if view.board and owed(view):
        return CALL
    return raise_to(view, amounts.share_of_pot(view.betting, 1))


def by_equity(view, chance):
    stock, pots = [card for card in DECK if card not in view.hole + view.board], 0
    for _ in range(200):
        drawn = tuple(chance.sample(stock, len(view.hole) + 5 - len(view.board)))
        hole, board = drawn[: len(view.hole)], view.board + drawn[len(view.hole) :]
        mine, theirs = (view.variant.quick_strength(each, board) for each in (view.hole, hole))
        pots += (mine > theirs) + (mine == theirs) / 2
    if pots / 200 > 0.65:
        return raise_to(view, amounts.share_of_pot(view.betting, 1))
    return CALL if pots / 200 >= owed(view) / (view.betting.pot + owed(view)) else FOLD


SIMPLE = {
    "always calls": lambda view, chance: CALL,
    "always goes all in": lambda view, chance: raise_to(view, 10**9),
    "always raises the least": lambda view, chance: raise_to(view, 0),
    "moves at random": at_random,
    "plays the best tenth": best_tenth,
}
OPPONENTS = SIMPLE | {"plays by equity and pot odds": by_equity}


def computer(style, view, chance):
    return decide(view, STYLES[style], chance.randrange)


def heads_up(style, opponent, deals, seed, variant=HOLDEM):
    """Big blinds won in 100 hands, and half the width of the 95% interval."""
    chance, sittings = random.Random(f"{style} {opponent} {seed}"), []
    players = partial(computer, style), OPPONENTS[opponent]
    for _ in range(deals // SITTING):
        seed, won = chance.randbytes(32), 0
        # The same cards from both seats, at two tables so that neither learns from the other.
        for mirrored in (0, 1):
            earlier = deque(maxlen=MEMORY)
            for number in range(SITTING):
                entries = (0, 1) if (number + mirrored) % 2 else (1, 0)
                opened = variant.open_betting((1000, 1000), Stakes(Blinds(10, 20)), True)
                hand = HoldemHand(
                    number, entries, deal(seed, 0, number, 2, variant), opened, variant
                )
                while not hand.is_over:
                    entry = entries[hand.betting.turn]
                    view = situation(seat_view(hand, entry), earlier)
                    hand = hand.after(players[entry](view, chance))
                earlier.append(seat_view(hand, None))
                won += hand.finishing_stacks[entries.index(0)] - 1000
        sittings.append(won / 20 / (2 * SITTING) * 100)
    # Hands of one sitting depend on each other through the computer's memory; sittings do not.
    return mean(sittings), 2 * stdev(sittings) / len(sittings) ** 0.5


def wins_game(seed, watch=lambda decide, *arguments: decide(*arguments)):
    """Whether the middle setting wins a whole game against the five simple players."""
    chance = random.Random(seed)
    players = dict(enumerate((partial(watch, computer, "middle"), *SIMPLE.values()), 1))
    game = started(len(players), seed=chance.randbytes(32), pace=Pace.NORMAL)
    earlier = deque(maxlen=MEMORY)
    while game.is_on and not game.entrants[1].out:
        if seat := table(game).to_act:
            view = situation(table(game).view(seat.entry), earlier)
            game = move(game, players[seat.entry](view, chance))
        else:
            earlier.extend([table(game).view(None)] * (table(game).phase is Phase.RESULT))
            game = game.at(game.deadline)
    return not game.entrants[1].out
