"""Plays a recorded hand through the rules, and checks each step.

Each action must be legal when it is made, and no card may be dealt twice. If the record has a seed,
the cards must be those that the seed deals. At the end, the recorded stacks must agree with the
result. Records from other programs may leave cards unknown, and may have had a rake taken.
"""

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
# A house takes at most this share of a pot. As much again, up to a big blind, can go to a jackpot.
_MOST_RAKE_SHARE = Decimal("0.1")
_BOARD_DEAL = re.compile(r"\s*d\s+db\s+([^\s#]+)")
_CAUSES = {cause.value: cause for cause in Cause}

# None stands for a card that the record does not know.
RecordedCards: TypeAlias = tuple[Card | None, ...]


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
    # This is None if the player did not show, and so gave up the pot.
    cards: RecordedCards | None


class Finish(NamedTuple):
    # This is None if the record stops early, or lacks the cards that decide the hand.
    awards: list[Award] | None
    stacks: list[Decimal]
    rake: Decimal = Decimal()
    # This is true if the result was compared with the record's own finishing stacks.
    is_checked: bool = False


Step: TypeAlias = Dealt | BoardDealt | Action | Showed | Finish


def replay(history: History) -> Iterator[Step]:
    """Yields each step of the hand and then its `Finish`. Raises `Mismatch` at the first error."""
    hand = _Replay(history)
    for number, written in enumerate(history.actions, 1):
        action, _, comment = written.partition("#")
        cause = _CAUSES.get(comment.strip(), Cause.CHOICE)
        try:
            if step := hand.step(action.split(maxsplit=5), cause):
                yield step
        except NotCovered:
            raise
        except (Mismatch, Refusal) as problem:
            raise Mismatch(f"move {number}, {excerpt(written)!r}: {problem}") from None
    finish = hand.finish()
    recorded = history.finishing_stacks
    lacks_deciding_cards = hand.is_over and not finish.awards
    if not recorded or lacks_deciding_cards:
        yield finish
        return
    rake = _rake(history, recorded, finish)
    if rake is None:
        yield finish
        stacks = " ".join(map(plain, recorded))
        raise Mismatch(f"at the end: the file's finishing stacks are {stacks}.")
    yield Finish(finish.awards, recorded if rake else finish.stacks, rake, is_checked=True)


def _rake(history: History, recorded: list[Decimal], finish: Finish) -> Decimal | None:
    """Returns the rake that explains the recorded stacks, or None if no rake can explain them.

    A rake comes only out of winnings, and this bot takes none from its own hands.
    """
    awards = finish.awards or []
    one_unit = history.money.amount(1)
    rake = Decimal()
    for player, (in_record, by_rules) in enumerate(zip(recorded, finish.stacks, strict=True)):
        if by_rules.is_infinite():
            continue
        shortfall = by_rules - in_record
        won = history.money.amount(pots.won(awards, player))
        most_shortfall = 0 if history.source else won
        # Some programs split an odd chip into halves, where these rules give it to one winner.
        shared_a_pot = any(player in award.shares and len(award.shares) > 1 for award in awards)
        is_part_of_a_chip = shared_a_pot and abs(shortfall) < one_unit
        if not is_part_of_a_chip and not 0 <= shortfall <= most_shortfall:
            return None
        rake += shortfall
    pot = sum(sum(award.shares.values()) for award in awards)
    most_for_house = pot * _MOST_RAKE_SHARE
    most_for_jackpot = min(Decimal(history.blinds.big), most_for_house)
    if rake < one_unit or rake <= one_unit * (most_for_house + most_for_jackpot):
        return max(rake, Decimal())
    return None


class _Replay:
    """Holds the state of one hand while its recorded actions are applied in order."""

    def __init__(self, history: History) -> None:
        variant = history.variant
        self._variant = variant
        self._betting = Betting.open(
            history.starting_stacks, history.blinds, history.forced, variant.is_pot_limit
        )
        self._money = history.money
        self._has_second_board = _has_second_board(history.actions)
        self._seeded_deal = None
        if history.source:
            self._seeded_deal = deal(*history.source, len(history.names), variant)
        self._holes: dict[int, RecordedCards] = {}
        self._board: RecordedCards = ()
        # The board has been dealt as far as this street.
        self._street = Street.PREFLOP
        # These players gave up their claim to the pot at the showdown, in this order.
        self._gave_up: list[int] = []
        # These players' cards were still unknown when they "showed" them after the river.
        self._kept_hidden: list[int] = []

    @property
    def is_over(self) -> bool:
        return self._betting.turn is None

    def step(self, words: list[str], cause: Cause) -> Step | None:
        """Applies one action, and returns the step to report, if there is one."""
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
        """Returns the result by the rules, once every action has been applied."""
        betting = self._betting
        shown = self._strengths() if betting.turn is None else None
        if shown is None:
            return Finish(None, [*map(self._money.amount, betting.stacks)])
        awarded = []
        for award, pot in zip(pots.awards(betting, shown), pots.pots(betting), strict=True):
            # If nobody showed a hand for this pot, it goes to whoever gave up last.
            if award.hand is None:
                last = max(pot.contenders, key=self._order_of_giving_up)
                award = Award({last: pot.chips}, None)
            awarded.append(award)
        return Finish(awarded, [*map(self._money.amount, pots.finishing_stacks(betting, awarded))])

    def _strengths(self) -> dict[int, Strength] | None:
        """Returns the hands of the players who claim the pot, or None if the record lacks them.

        The result is empty if only one claim is left, so that no hands need to be compared.
        """
        claiming = [player for player in self._betting.still_in if player not in self._gave_up]
        if len(claiming) < 2:
            return {}
        hole_cards = self._variant.hole_cards
        strengths = {}
        unknown = set()
        for player in claiming:
            cards = _known(self._holes.get(player, ()) + self._board)
            if len(cards) == hole_cards + 5:
                strengths[player] = self._variant.strength(cards[:hole_cards], cards[hole_cards:])
            else:
                unknown.add(player)
        if not strengths or not unknown.issubset(self._kept_hidden):
            return None
        if len(strengths) == 1:
            self._gave_up += unknown
            return {}
        return strengths

    def _order_of_giving_up(self, player: int) -> int:
        """Returns a number that is higher for a player who gave up later, or not at all."""
        return self._gave_up.index(player) if player in self._gave_up else len(self._gave_up)

    def _deal_hole(self, player: int, cards: RecordedCards) -> Dealt:
        if player in self._holes:
            raise Mismatch("That player has been dealt cards already.")
        self._set_hole(player, cards)
        return Dealt(player, cards)

    def _deal_board(self, written: str) -> BoardDealt:
        betting = self._betting
        is_showdown = betting.turn is None and len(betting.still_in) > 1
        is_runout = is_showdown and betting.street <= self._street < Street.RIVER
        if is_runout and self._has_second_board:
            raise NotCovered("It deals the board twice for one all-in, which is not covered.")
        last_street_due = Street.RIVER if is_showdown else betting.street
        if self._street >= last_street_due:
            raise Mismatch("No card of the board is due.")
        self._street = Street(self._street + 1)
        cards = _cards(written, self._street.cards - len(self._board))
        self._board += cards
        self._check_cards(self._board, self._seeded_deal.board if self._seeded_deal else None)
        return BoardDealt(self._street, cards)

    def _move(self, player: int, move: Move) -> Action | None:
        betting = self._betting
        if len(self._holes) < len(betting.stacks):
            raise Mismatch("Not everyone has been dealt cards.")
        if move == CALL and self._is_alone_against_all_ins(player):
            # Some programs record a check by a player who has nobody left to bet against.
            return None
        if betting.turn is not None and betting.turn != player:
            raise Mismatch(f"It is p{betting.turn + 1}'s turn.")
        if self._street < betting.street:
            raise Mismatch("The board is due first.")
        is_raise_in_turn = betting.turn is not None and move.raise_to is not None
        if is_raise_in_turn and move.raise_to not in betting.raises():
            raise Mismatch(betting.legal_raises(self._money.in_prose))
        # The earlier actions are dropped, because each move would otherwise copy them all.
        self._betting = betting._replace(actions=()).after(move)
        return self._betting.actions[0]

    def _is_alone_against_all_ins(self, player: int) -> bool:
        """Returns whether the betting is over because all of a player's opponents are all in."""
        betting = self._betting
        with_chips = [each for each in betting.still_in if betting.stacks[each]]
        return betting.turn is None and len(betting.still_in) > 1 and with_chips == [player]

    def _show(self, player: int, written: str | None = None) -> Showed | None:
        """Applies an `sm` action. No cards means giving up, and `-` means the cards as dealt."""
        if self._betting.turn is not None or player not in self._holes:
            raise Mismatch("Cards are shown only when the betting is over.")
        if written is None:
            self._gave_up.append(player)
            return Showed(player, None)
        hole_cards = self._variant.hole_cards
        if written != "-":
            self._learn_hole(player, _cards(written, hole_cards))
        is_unknown = None in self._holes[player]
        shows_nothing = is_unknown or written == "??" * hole_cards
        if shows_nothing and self._street < Street.RIVER:
            # The player may still show their cards once the board is complete.
            return None
        if is_unknown:
            self._kept_hidden.append(player)
            return Showed(player, None)
        return Showed(player, self._holes[player])

    def _learn_hole(self, player: int, shown: RecordedCards) -> None:
        """Checks shown cards against those dealt, and fills in a hand that is now wholly known."""
        dealt = self._holes[player]
        known = tuple(dict.fromkeys(_known(dealt + shown)))
        if len(known) > self._variant.hole_cards:
            raise Mismatch("Those are not the cards that the player was dealt.")
        if len(known) == self._variant.hole_cards and None in dealt:
            self._set_hole(player, known)

    def _set_hole(self, player: int, cards: RecordedCards) -> None:
        self._holes[player] = cards
        self._check_cards(cards, self._seeded_deal.holes[player] if self._seeded_deal else None)

    def _check_cards(self, cards: RecordedCards, seeded: Cards | None) -> None:
        """Checks that no card is out twice, and that `cards` agree with what the seed deals."""
        out = _known(sum(self._holes.values(), self._board))
        if len(set(out)) < len(out):
            raise Mismatch("A card has been dealt twice.")
        if seeded and any(
            card not in (None, due) for card, due in zip(cards, seeded, strict=False)
        ):
            raise Mismatch(f"The seed deals {''.join(map(str, seeded[: len(cards)]))} there.")

    def _player(self, written: str) -> int:
        found = re.fullmatch("p([0-9]{1,2})", written)
        if not found or not 1 <= int(found[1]) <= len(self._betting.stacks):
            raise Mismatch("There is no such player.")
        return int(found[1]) - 1


def _has_second_board(actions: list[str]) -> bool:
    """Returns whether the actions deal more than five cards to the board."""
    deals = [found[1] for action in actions if (found := _BOARD_DEAL.match(action))]
    # Each card is written as two characters.
    return sum(map(len, deals)) > 5 * 2


def _cards(written: str, how_many: int) -> RecordedCards:
    spellings = [written[start : start + 2] for start in range(0, len(written), 2)]
    if len(spellings) != how_many or not all(spelling in _CARDS for spelling in spellings):
        raise Mismatch(f"The number of cards due is {how_many}, each written like Tc or ??.")
    return tuple(_CARDS[spelling] for spelling in spellings)


def _known(cards: RecordedCards) -> Cards:
    return tuple(card for card in cards if card)
