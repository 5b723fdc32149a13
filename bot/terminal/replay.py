"""`pokerbot replay` tells the story of each hand of a PHH file, and checks it."""

import sys
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path

from tqdm import tqdm

from bot.logs import printable
from bot.poker.dealer import commitment
from bot.poker.holdem.betting import Action
from bot.poker.holdem.history import phh
from bot.poker.holdem.history.money import plain
from bot.poker.holdem.history.phh import History
from bot.poker.holdem.history.replay import (
    BoardDealt,
    Dealt,
    Finish,
    Mismatch,
    NotCovered,
    RecordedCards,
    Showed,
    Step,
    replay,
)
from bot.poker.refusal import Refusal
from bot.text import story
from bot.text.english import count

MOST_MEGABYTES = 10


def tell(path: Path) -> int:
    """Prints the hands, and returns the exit status, which is 1 at the first that is wrong."""
    histories = phh.read(_text(path))
    stacks_checked = 0
    rake = Decimal()
    # Given None, tqdm shows the bar only if standard error is a terminal.
    hides_bar = True if sys.stdout.isatty() else None
    progress = tqdm(histories, unit=" hands", delay=1, leave=False, disable=hides_bar)
    for index, history in enumerate(progress):
        if index > 0:
            print()
        try:
            for line in _heading(history):
                print(printable(line))
            for step in replay(history):
                if isinstance(step, Finish):
                    rake += step.rake
                    if step.is_checked:
                        stacks_checked += 1
                for line in _lines(history, step):
                    print(printable(line))
        except Mismatch as mismatch:
            progress.close()
            _conclude(f"Mismatch in hand {history.title}, {mismatch}")
            return 1
        except NotCovered as refusal:
            raise Refusal(
                "Hand {title}: {fault}", title=history.title, fault=str(refusal)
            ) from None
    hands = len(histories)
    deals_checked = len([history for history in histories if history.source])
    less_rake = f", less {plain(rake)} of rake" if rake else ""
    _conclude(
        f"{count(hands, 'hand')}, and no fault. Moves: checked. "
        f"Stacks: {_checked(stacks_checked, hands, 'no finishing stacks to compare')}{less_rake}. "
        f"Deal: {_checked(deals_checked, hands, 'no seed')}."
    )
    return 0


def _conclude(line: str) -> None:
    sys.stdout.flush()
    print(printable(line), file=sys.stderr)


def _checked(some: int, hands: int, why_not: str) -> str:
    if some == hands:
        return "checked"
    if some:
        return f"checked in {some:,}, the rest have {why_not}"
    return f"not checked, {why_not}"


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            # The limit is checked by reading, because a pipe does not give its size.
            content = file.read(MOST_MEGABYTES * 10**6)
            if file.read(1):
                too_big = f"{{path}} is over the limit of {MOST_MEGABYTES} MB. Split it."
                raise Refusal(too_big, path=str(path))
        return content.decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Refusal(
            "{path} is not UTF-8, as PHH must be. Save it as UTF-8.", path=str(path)
        ) from None
    except OSError as error:
        raise Refusal(
            "Cannot read {path}: {cause}.", path=str(path), cause=str(error.strerror)
        ) from None


def _heading(history: History) -> Iterator[str]:
    money = history.money
    posts, antes, _, newcomers = history.forced
    straddles = (
        post for player, post in enumerate(posts) if player > 1 and player not in newcomers
    )
    blinds = "/".join(map(money.plain, [*sorted(posts[:2]), *filter(None, straddles)]))
    ante = f", ante {money.plain(max(antes))}" if any(antes) else ""
    yield f"Hand {history.title}: blinds {blinds}{ante}, and {history.names[-1]} has the button"
    if history.source:
        yield f"Commitment: {commitment(history.source.seed)}"


def _lines(history: History, step: Step) -> Iterator[str]:
    names, money = history.names, history.money
    match step:
        case Dealt(player, cards):
            chips = money.in_prose(history.starting_stacks[player])
            yield f"{names[player]} had {chips} and was dealt {_spelt(cards)}"
        case BoardDealt(street, cards):
            yield f"{story.STREETS[street]()}: {_spelt(cards)}"
        case Action(player):
            yield story.action(step, names[player], money.in_prose)
        case Showed(player, cards) if cards:
            yield f"{names[player]} showed {_spelt(cards)}"
        case Showed(player):
            yield f"{names[player]} did not show"
        case Finish(None, stacks):
            yield "The history stops before the hand is decided"
            yield f"Stacks so far: {' '.join(map(plain, stacks))}"
        case Finish(list(awards), stacks, rake):
            yield from story.awards(awards, names, money.in_prose)
            if rake:
                yield f"The house took {plain(rake)} as rake"
            yield f"Finishing stacks: {' '.join(map(plain, stacks))}"


def _spelt(cards: RecordedCards) -> str:
    return " ".join(str(card or "??") for card in cards)
