"""Plays a recorded hand through the rules, checking each step."""

import re
from collections.abc import Iterator
from decimal import Decimal
from typing import NamedTuple, TypeAlias

from bot.poker.cards import DECK, Card, Cards
from bot.poker.holdem import pots
from bot.poker.holdem.betting import CALL, FOLD, Action, Betting, Cause, Move, Street
from bot.poker.holdem.hand import deal
from bot.poker.holdem.history.money import plain
from bot.poker.holdem.history.phh import AMOUNT, History
from bot.poker.holdem.pots import Award
from bot.poker.ranking import Strength
from bot.poker.refusal import Refusal, excerpt

_CARDS: dict[str, Card | None] = {"??": None} | {str(card): card for card in DECK}
# Of a pot, the most that a house takes. As much again, up to a big blind, can go to a jackpot.
_RAKE = Decimal("0.1")
_CAUSES = {cause.value: cause for cause in Cause}

RecordedCards: TypeAlias = tuple[Card | None, ...]  # None is a card that the record does not know


class Mismatch(Exception):
    """The record breaks the rules, or contradicts itself."""


class NotCovered(Refusal):
    """The record may well be right, but these rules cannot follow it."""


class Dealt(NamedTuple):
    player: int
    cards: RecordedCards


class BoardDealt(NamedTuple):
    street: Street
    cards: RecordedCards


class Showed(NamedTuple):
    player: int
    cards: RecordedCards | None  # None gives up the pot


class Finish(NamedTuple):
    awards: list[Award] | None  # None if the record stops before the hand is over
    stacks: list[Decimal]
    rake: Decimal = Decimal()
    is_checked: bool = False  # against the record's own stacks


Step: TypeAlias = Dealt | BoardDealt | Action | Showed | Finish


def replay(history: History) -> Iterator[Step]:
    """What happened, up to the first `Mismatch`."""
    hand = _Replay(history)
    for number, written in enumerate(history.actions, 1):
        action, _, comment = written.partition("#")
        try:
            if step := hand.step(
                action.split(maxsplit=5), _CAUSES.get(comment.strip(), Cause.CHOICE)
            ):
                yield step
        except NotCovered:
            raise
        except (Mismatch, Refusal) as problem:
            raise Mismatch(f"move {number}, {excerpt(written)!r}: {problem}") from None
    finish, recorded = hand.finish(), history.finishing_stacks
    if not recorded or (hand.is_over and not finish.awards):  # it lacks the cards that decide it
        yield finish
    elif (rake := _rake(history, recorded, finish)) is None:
        yield finish
        stacks = " ".join(map(plain, recorded))
        raise Mismatch(f"at the end: the file's finishing stacks are {stacks}.")
    else:
        yield Finish(finish.awards, recorded if rake else finish.stacks, rake, is_checked=True)


def _rake(history: History, recorded: list[Decimal], finish: Finish) -> Decimal | None:
    """None for a mismatch. Only a winner's stack may fall short, and none in a hand of our own."""
    money, rake = history.money, Decimal()
    for player, (theirs, ours) in enumerate(zip(recorded, finish.stacks, strict=True)):
        if ours.is_infinite():
            continue
        pots_won = [award.shares for award in finish.awards or () if player in award.shares]
        won, short = money.amount(pots.won(finish.awards or [], player)), ours - theirs
        # Some programs split an odd chip in halves.
        is_split = any(len(shares) > 1 for shares in pots_won) and abs(short) < money.amount(1)
        if not (is_split or 0 <= short <= (0 if history.source else won)):
            return None
        rake += short
    pot = sum(sum(award.shares.values()) for award in finish.awards or ())
    most = pot * _RAKE + min(Decimal(history.blinds.big), pot * _RAKE)
    is_a_halved_chip = rake < money.amount(1)
    return max(rake, Decimal()) if is_a_halved_chip or rake <= money.amount(1) * most else None


class _Replay:
    def __init__(self, history: History) -> None:
        players, variant = len(history.names), history.variant
        self._variant = variant
        self._betting = Betting.open(
            history.starting_stacks, history.blinds, history.forced, variant.is_pot_limit
        )
        self._money = history.money
        boards = [re.match(r"\s*d\s+db\s+([^\s#]+)", action) for action in history.actions]
        self._has_second_board = sum(len(found[1]) for found in boards if found) > 10
        self._fair = deal(*history.source, players, variant) if history.source else None
        self._holes: dict[int, RecordedCards] = {}
        self._board: RecordedCards = ()
        self._street = Street.PREFLOP  # as far as the board has been dealt
        self._gave_up: list[int] = []
        self._kept_down: list[int] = []  # their cards, even after the river

    @property
    def is_over(self) -> bool:
        return self._betting.turn is None

    def step(self, words: list[str], cause: Cause) -> Step | None:
        match words:
            case []:
                return None
            case ["d", "dh", player, cards]:
                return self._deal_hole(
                    self._player(player), _cards(cards, self._variant.hole_cards)
                )
            case ["d", "db", cards]:
                return self._deal_board(cards)
            case [player, "f"]:
                return self._move(self._player(player), FOLD._replace(cause=cause))
            case [player, "cc"]:
                return self._move(self._player(player), CALL._replace(cause=cause))
            case [player, "cbr", amount] if AMOUNT.fullmatch(amount):
                total = self._money.units(Decimal(amount))
                return self._move(self._player(player), Move(raise_to=total))
            case [player, "sm", *shown] if len(shown) < 2:
                return self._show(self._player(player), *shown)
            case _:
                raise Mismatch("That is not a move of this game.")

    def finish(self) -> Finish:
        betting = self._betting
        shown = self._strengths() if betting.turn is None else None
        if shown is None:
            return Finish(None, [*map(self._money.amount, betting.stacks)])
        awarded = []
        for award, pot in zip(pots.awards(betting, shown), pots.pots(betting), strict=True):
            if award.hand is None:  # it goes to whoever held on longest
                last = max(pot.contenders, key=self._held_on)
                award = Award({last: pot.chips}, None)
            awarded.append(award)
        return Finish(awarded, [*map(self._money.amount, pots.finishing_stacks(betting, awarded))])

    def _strengths(self) -> dict[int, Strength] | None:
        """Of those who claim the pot. None if the record lacks cards that decide it."""
        claiming = [player for player in self._betting.still_in if player not in self._gave_up]
        if len(claiming) < 2:
            return {}
        cards = {player: _known(self._holes.get(player, ()) + self._board) for player in claiming}
        held = self._variant.hole_cards
        whole = {player: known for player, known in cards.items() if len(known) == held + 5}
        if not whole or any(player not in self._kept_down for player in cards.keys() - whole):
            return None
        if len(whole) == 1:
            self._gave_up += cards.keys() - whole
            return {}
        return {
            player: self._variant.strength(known[:held], known[held:])
            for player, known in whole.items()
        }

    def _held_on(self, player: int) -> int:
        return self._gave_up.index(player) if player in self._gave_up else len(self._gave_up)

    def _deal_hole(self, player: int, cards: RecordedCards) -> Dealt:
        if player in self._holes:
            raise Mismatch("That player has been dealt cards already.")
        self._set_hole(player, cards)
        return Dealt(player, cards)

    def _deal_board(self, written: str) -> BoardDealt:
        betting = self._betting
        showdown = betting.turn is None and len(betting.still_in) > 1
        if showdown and betting.street <= self._street < Street.RIVER and self._has_second_board:
            raise NotCovered("It deals the board twice for one all-in, which is not covered.")
        if self._street >= (Street.RIVER if showdown else betting.street):
            raise Mismatch("No card of the board is due.")
        self._street = Street(self._street + 1)
        cards = _cards(written, self._street.cards - len(self._board))
        self._board += cards
        self._check_cards(self._board, self._fair.board if self._fair else None)
        return BoardDealt(self._street, cards)

    def _move(self, player: int, move: Move) -> Action | None:
        betting = self._betting
        if len(self._holes) < len(betting.stacks):
            raise Mismatch("Not everyone has been dealt cards.")
        against_all_in = player in betting.still_in and len(betting.still_in) > 1
        with_chips = [each for each in betting.still_in if betting.stacks[each]]
        if betting.turn is None and move == CALL and against_all_in and with_chips == [player]:
            return None  # some programs ask for a check with nobody left to bet against
        if betting.turn not in (None, player):
            raise Mismatch(f"It is p{(betting.turn or 0) + 1}'s turn.")
        if self._street < betting.street:
            raise Mismatch("The board is due first.")
        if (
            betting.turn is not None
            and move.raise_to is not None
            and move.raise_to not in betting.raises()
        ):
            raise Mismatch(betting.legal_raises(self._money.in_prose))
        self._betting = betting._replace(actions=()).after(move)  # or each move would copy them all
        return self._betting.actions[0]

    def _show(self, player: int, written: str | None = None) -> Showed | None:
        if self._betting.turn is not None or player not in self._holes:
            raise Mismatch("Cards are shown only when the betting is over.")
        held = self._variant.hole_cards
        if written not in (None, "-"):
            both = _known(self._holes[player] + _cards(written or "", held))
            if len(distinct := tuple(dict.fromkeys(both))) > held:
                raise Mismatch("Those are not the cards that the player was dealt.")
            if len(distinct) == held and None in self._holes[player]:
                self._set_hole(player, distinct)
        is_unknown = None in self._holes[player]
        if written and (is_unknown or written == "??" * held) and self._street < Street.RIVER:
            return None  # they may yet show
        if written is None or is_unknown:
            (self._kept_down if written else self._gave_up).append(player)
            return Showed(player, None)
        return Showed(player, self._holes[player])

    def _set_hole(self, player: int, cards: RecordedCards) -> None:
        self._holes[player] = cards
        self._check_cards(cards, self._fair.holes[player] if self._fair else None)

    def _check_cards(self, cards: RecordedCards, fair: Cards | None) -> None:
        out = _known(sum(self._holes.values(), self._board))
        if len(set(out)) < len(out):
            raise Mismatch("A card has been dealt twice.")
        if fair and any(card not in (None, due) for card, due in zip(cards, fair, strict=False)):
            raise Mismatch(f"The seed deals {''.join(map(str, fair[: len(cards)]))} there.")

    def _player(self, written: str) -> int:
        found = re.fullmatch("p([0-9]{1,2})", written)
        if not found or not 1 <= int(found[1]) <= len(self._betting.stacks):
            raise Mismatch("There is no such player.")
        return int(found[1]) - 1


def _cards(written: str, how_many: int) -> RecordedCards:
    spellings = [written[start : start + 2] for start in range(0, len(written), 2)]
    if len(spellings) != how_many or not all(spelling in _CARDS for spelling in spellings):
        raise Mismatch(f"The number of cards due is {how_many}, each written like Tc or ??.")
    return tuple(_CARDS[spelling] for spelling in spellings)


def _known(cards: RecordedCards) -> Cards:
    return tuple(card for card in cards if card)
