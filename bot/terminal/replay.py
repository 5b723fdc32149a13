"""`pokerbot replay`: tells and checks the hands of a PHH file."""

import sys
from collections.abc import Iterator
from pathlib import Path

from bot.logs import printable
from bot.poker.dealer import commitment
from bot.poker.holdem.betting import Action
from bot.poker.holdem.history import phh
from bot.poker.holdem.history.phh import History
from bot.poker.holdem.history.replay import (
    BoardDealt,
    Dealt,
    Finish,
    Mismatch,
    Partial,
    Showed,
    replay,
)
from bot.poker.refusal import Refusal
from bot.text import story

MOST_MEGABYTES = 10


def tell(path: Path) -> int:
    """The exit status: 1 at the first hand that does not check out."""
    for index, history in enumerate(phh.read(_text(path))):
        print(end="\n" * bool(index))
        try:
            for line in _lines(history):
                print(printable(line))
        except Mismatch as mismatch:
            sys.stdout.flush()
            print(printable(f"Mismatch in hand {history.title}, {mismatch}"), file=sys.stderr)
            return 1
    return 0


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:  # not by its size, which a pipe does not give
            content = file.read(MOST_MEGABYTES * 10**6)
            if file.read(1):
                too_big = f"{{}} is over the limit of {MOST_MEGABYTES} MB. Split it."
                raise Refusal(too_big, str(path))
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal("{} is not UTF-8, as PHH must be. Save it as UTF-8.", str(path)) from None
    except OSError as error:
        raise Refusal("Cannot read {}: {}.", str(path), str(error.strerror)) from None


def _lines(history: History) -> Iterator[str]:
    names, (small, big) = history.names, history.blinds
    yield f"Hand {history.title}: blinds {small}/{big}, and {names[-1]} has the button"
    if history.source:
        yield f"Commitment: {commitment(history.source.seed)}"
    for event in replay(history):
        match event:
            case Dealt(player, cards):
                chips = history.starting_stacks[player]
                yield f"{names[player]} had {chips:,} and was dealt {_spelt(cards)}"
            case BoardDealt(street, cards):
                yield f"{story.STREETS[street]}: {_spelt(cards)}"
            case Action(player):
                yield story.action(event, names[player])
            case Showed(player, cards):
                yield f"{names[player]} {f'showed {_spelt(cards)}' if cards else 'did not show'}"
            case Finish(None, stacks):
                yield "The history stops before the hand is decided"
                yield f"Stacks so far: {' '.join(map(str, stacks))}"
            case Finish(list(awards), stacks):
                yield from story.awards(awards, names)
                yield f"Finishing stacks: {' '.join(map(str, stacks))}"


def _spelt(cards: Partial) -> str:
    return " ".join(str(card or "??") for card in cards)
