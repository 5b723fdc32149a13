"""Hands and games played at random."""

from bot.poker.holdem.betting import CALL, FOLD, Blinds, Move, Stakes
from bot.poker.holdem.hand import HoldemHand, deal
from bot.poker.holdem.variant import HOLDEM


def best_hand(cards):
    return HOLDEM.strength(cards[:2], cards[2:])


def new_hand(chance, stacks, variant=HOLDEM):
    cards = deal(chance.randbytes(32), 1, 1, len(stacks), variant)
    betting = variant.open_betting(stacks, Stakes(Blinds(10, 20)), True)
    return HoldemHand(1, tuple(range(len(stacks))), cards, betting, variant)


def any_move(chance, betting, needless_folds=True):
    roll, legal = chance.random(), betting.raises()
    if roll < 0.15 and (needless_folds or betting.to_call(betting.turn)):
        return FOLD
    if roll > 0.7 and legal:
        return Move(raise_to=chance.choice([legal[0], legal[0], legal[-1], chance.choice(legal)]))
    return CALL


def played_out(chance, hand, **options):
    while not hand.is_over:
        hand = hand.after(any_move(chance, hand.betting, **options))
    return hand
