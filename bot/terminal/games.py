"""`pokerbot play` and `pokerbot classify` are played in the terminal."""

import secrets
import sys

from bot.logs import printable
from bot.poker import pick
from bot.poker.cards import Cards, spell
from bot.poker.dealer import fair_source
from bot.poker.ranking import ace_low_matters, strength
from bot.poker.reading import read_card, read_hand, read_pick, tidy
from bot.poker.refusal import Refusal


def play(seed: int | None) -> None:
    # A seed does not go to `random`, which does not promise the same game in the next Python.
    below = secrets.randbelow if seed is None else fair_source(str(seed).encode(), 0)
    while True:
        print("Let us start to play the game (Press Q to quit)")
        typed = _ask("Enter your card number (in the range of [1,13]): ")
        if typed is None or typed.lower() == "q":
            break
        try:
            print_showdown(*pick.deal(read_pick(typed), below))
        except Refusal as refusal:
            print(refusal.worded(printable))
        print()
    print("Thank you for playing this game!\n")
    if typed is not None:
        _ask("Press ENTER to continue.")


def print_showdown(hand: Cards, house: Cards) -> None:
    print(f"Your five cards are {spell(hand)}")
    print(f"My five cards are {spell(house)}")
    print(f"The ranking of your poker cards is: {pick.label(hand)}")
    print(f"The ranking of my poker cards is: {pick.label(house)}")
    print(pick.outcome(hand, house).sentence)


def classify(words: list[str], ace_low: bool) -> None:
    if words:
        _print_category(read_hand(" ".join(words)), ace_low)
        return
    print("Enter cards such as Qh or 10s, one at a time (0 to quit)")
    hand: Cards = ()
    while (typed := _ask(f"Card {len(hand) + 1}: ")) not in (None, "0"):
        try:
            hand += (read_card(typed or "", hand),)
        except Refusal as refusal:
            print(refusal.worded(printable))
        if len(hand) == 5:
            _print_category(hand, ace_low)
            print()
            hand = ()


def _print_category(hand: Cards, ace_low: bool) -> None:
    print(strength(hand, ace_low).category)
    if not ace_low and ace_low_matters(hand):
        # This goes to standard error, so that a script reads the category alone.
        print("Aces are high. With --ace-low, A-2-3-4-5 counts too.", file=sys.stderr)


def _ask(prompt: str) -> str | None:
    """Returns the line that was typed, or None at the end of input or on Ctrl-C."""
    try:
        return tidy(input(prompt))
    except (EOFError, KeyboardInterrupt):
        print()
        return None
