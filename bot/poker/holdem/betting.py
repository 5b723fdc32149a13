"""Follows the betting of one hand. It holds no cards, only what everyone at the table knows.

Players are numbered from 0, starting at the button's left, so the button is last. Each tuple here
that describes the players is in that order.
"""

from collections.abc import Callable
from enum import IntEnum, StrEnum
from typing import NamedTuple, TypeVar

from bot.poker.language import Sentence, say, spoken
from bot.poker.refusal import Refusal

T = TypeVar("T")


class Street(IntEnum):
    PREFLOP = 0
    FLOP = 1
    TURN = 2
    RIVER = 3

    @property
    def cards(self) -> int:
        """Returns how many cards of the board are face up on this street."""
        return 0 if self is Street.PREFLOP else self + 2


class Blinds(NamedTuple):
    small: int
    big: int


class Stakes(NamedTuple):
    blinds: Blinds
    # The big blind pays this ante for the whole table.
    ante: int = 0


class Forced(NamedTuple):
    """These are the bets that the players must make before any card is seen."""

    # The posts are the blinds and any straddles.
    posts: tuple[int, ...]
    antes: tuple[int, ...] = ()
    # If this is true, antes count as bets do in deciding who can win which pot. Otherwise they all
    # go to the main pot.
    antes_trimmed: bool = True
    # These players post in order to join the game. Their posts do not change who acts first.
    newcomers: frozenset[int] = frozenset()

    @staticmethod
    def usual(players: int, blinds: Blinds, has_small_blind: bool = True) -> "Forced":
        """Returns the ordinary blinds. With two players, the button pays the small blind."""
        if players == 2:
            return Forced((blinds.big, blinds.small))
        posts = blinds if has_small_blind else (blinds.big,)
        return Forced((*posts, *[0] * (players - len(posts))))

    def with_big_blind_ante(self, ante: int, stacks: tuple[int, ...]) -> "Forced":
        """Adds an ante that the big blind pays for the whole table, and that goes to the main pot.

        A player who cannot afford both pays the blind first.
        """
        payer = self.last_to_act
        paid = max(0, min(ante, stacks[payer] - self.posts[payer]))
        if not paid:
            return self
        antes = _with((0,) * len(stacks), payer, paid)
        return Forced(self.posts, antes, antes_trimmed=False)

    @property
    def last_to_act(self) -> int:
        """Returns the player who acts last before the flop, which is whoever posts the most.

        Of equal posts the later one counts, except that the button of two players does not.
        """
        posts = [0 if player in self.newcomers else post for player, post in enumerate(self.posts)]
        most = max(posts)
        payers = [player for player, post in enumerate(posts) if post == most]
        return payers[0] if len(self.posts) == 2 else payers[-1]


class Kind(StrEnum):
    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    BET = "bet"
    RAISE = "raise"


class Cause(StrEnum):
    """A cause says why a move was made."""

    CHOICE = "choice"
    TIMEOUT = "timeout"
    AWAY = "away"
    LEFT = "left"


class Move(NamedTuple):
    """A move is a fold, a raise, or otherwise a call.

    A check is a call of nothing, and a bet is a raise from nothing.
    """

    folds: bool = False
    # This is the player's total for the street, and not the amount added.
    raise_to: int | None = None
    cause: Cause = Cause.CHOICE


FOLD = Move(folds=True)
CALL = Move()


class Action(NamedTuple):
    """An action records a move that was made, and what the move came to."""

    player: int
    street: Street
    move: Move
    kind: Kind
    # For a call, this is the chips added. For a bet or a raise, it is the total for the street.
    amount: int
    all_in: bool


class _LimitSentences(NamedTuple):
    none: Sentence
    only: Sentence
    only_the_pot: Sentence
    between: Sentence
    up_to_the_pot: Sentence


_BET_LIMITS = _LimitSentences(
    none=Sentence("No bet is allowed here."),
    only=Sentence("The total of a bet here is {amount}."),
    only_the_pot=Sentence("The total of a bet here is {amount}: the pot is the limit."),
    between=Sentence("The total of a bet here is from {least} to {most}."),
    up_to_the_pot=Sentence(
        "The total of a bet here is from {least} to {most}: the pot is the limit."
    ),
)
_RAISE_LIMITS = _LimitSentences(
    none=Sentence("No raise is allowed here."),
    only=Sentence("The total of a raise here is {amount}."),
    only_the_pot=Sentence("The total of a raise here is {amount}: the pot is the limit."),
    between=Sentence("The total of a raise here is from {least} to {most}."),
    up_to_the_pot=Sentence(
        "The total of a raise here is from {least} to {most}: the pot is the limit."
    ),
)


def _in_figures(chips: int) -> str:
    return spoken().figure(chips, ",")


class Betting(NamedTuple):
    """This is the state of the betting at one moment. `after` returns the next state."""

    # The big blind is also the smallest bet.
    blinds: Blinds
    forced: Forced
    # These are the antes that were really paid, which can be less than the forced antes.
    antes: tuple[int, ...]
    starting_stacks: tuple[int, ...]
    stacks: tuple[int, ...]
    # These are the chips that each player has put in on this street.
    bets: tuple[int, ...]
    folded: tuple[bool, ...]
    # This holds the price after each player's last move on this street, or None before the first.
    acted_at: tuple[int | None, ...]
    street: Street
    # The price is the total that a player must match to stay in.
    price: int
    # A raise must add at least this much to the price, unless it puts the player all in.
    full_raise: int
    # This is the player to act, or None once the betting is over.
    turn: int | None
    actions: tuple[Action, ...]
    is_pot_limit: bool = False

    @staticmethod
    def open(
        stacks: tuple[int, ...],
        blinds: Blinds,
        forced: Forced | None = None,
        is_pot_limit: bool = False,
    ) -> "Betting":
        """Returns the betting once the antes and blinds are in, before anyone has moved."""
        players = len(stacks)
        if forced is None:
            forced = Forced.usual(players, blinds)
        antes = _antes(stacks, forced)
        left = [stack - ante for stack, ante in zip(stacks, antes, strict=True)]
        bets = tuple(map(min, left, forced.posts))
        posted = Betting(
            blinds=blinds,
            forced=forced,
            antes=antes,
            starting_stacks=stacks,
            stacks=tuple(stack - bet for stack, bet in zip(left, bets, strict=True)),
            bets=bets,
            folded=(False,) * players,
            acted_at=(None,) * players,
            street=Street.PREFLOP,
            # The price is a whole blind, even if its payer could not afford all of it.
            price=max(forced.posts),
            full_raise=blinds.big,
            turn=None,
            actions=(),
            is_pot_limit=is_pot_limit,
        )
        return posted._with_next_turn(forced.last_to_act)

    @property
    def stakes(self) -> Stakes:
        return Stakes(self.blinds, sum(self.antes))

    @property
    def still_in(self) -> list[int]:
        return [player for player, folded in enumerate(self.folded) if not folded]

    @property
    def paid(self) -> list[int]:
        """Returns the chips that each player has put in, including this street's bets."""
        return [start - now for start, now in zip(self.starting_stacks, self.stacks, strict=True)]

    @property
    def pot(self) -> int:
        return sum(self.starting_stacks) - sum(self.stacks)

    def to_call(self, player: int) -> int:
        """Returns the chips that a call would cost the player."""
        price = self.price
        if not self._has_opponent_with_chips(player):
            price = max(self.bets[other] for other in self.still_in if other != player)
        return max(0, min(self.stacks[player], price - self.bets[player]))

    def raises(self) -> range:
        """Returns the totals that the player to act may raise to. There may be none."""
        player = self.turn
        assert player is not None, "the betting is over"
        most = self.bets[player] + self.stacks[player]
        acted_at = self.acted_at[player]
        # A player who has acted may raise again only after the price has gone up by a full raise.
        is_reopened = acted_at is None or self.price - acted_at >= self.full_raise
        can_be_called = any(
            self.bets[other] + self.stacks[other] > self.price
            for other in self.still_in
            if other != player
        )
        if most <= self.price or not is_reopened or not can_be_called:
            return range(0)
        least = min(most, self.price + self.full_raise)
        if self.is_pot_limit:
            pot_after_calling = self.pot + self.price - self.bets[player]
            most = min(most, max(least, self.price + pot_after_calling))
        return range(least, most + 1)

    @property
    def is_held_to_the_pot(self) -> bool:
        """Returns whether the pot limit keeps the player to act from raising all in."""
        assert self.turn is not None
        legal = self.raises()
        return bool(legal) and legal[-1] < self.bets[self.turn] + self.stacks[self.turn]

    def after(self, move: Move) -> "Betting":
        """Returns the betting after a move by the player to act, or refuses an illegal move."""
        player = self.turn
        if player is None:
            raise Refusal(say("The betting is over."))
        price = self.price
        full_raise = self.full_raise
        if move.folds:
            kind = Kind.FOLD
            amount = added = 0
        elif move.raise_to is None:
            amount = added = self.to_call(player)
            kind = Kind.CALL if added else Kind.CHECK
        elif move.raise_to in self.raises():
            kind = Kind.RAISE if price else Kind.BET
            amount = move.raise_to
            added = amount - self.bets[player]
            full_raise = max(full_raise, amount - price)
            price = amount
        else:
            raise Refusal(self.legal_raises())
        stack = self.stacks[player] - added
        moved = self._replace(
            stacks=_with(self.stacks, player, stack),
            bets=_with(self.bets, player, self.bets[player] + added),
            folded=_with(self.folded, player, move.folds),
            acted_at=_with(self.acted_at, player, price),
            price=price,
            full_raise=full_raise,
            actions=(*self.actions, Action(player, self.street, move, kind, amount, stack == 0)),
        )
        return moved._with_next_turn(player)

    def legal_raises(self, chips: Callable[[int], str] = _in_figures) -> str:
        """Returns a sentence that says which raises are legal. `chips` writes each amount."""
        legal = self.raises()
        limits = _RAISE_LIMITS if self.price else _BET_LIMITS
        if not legal:
            return limits.none()
        if len(legal) == 1:
            sentence = limits.only_the_pot if self.is_held_to_the_pot else limits.only
            return sentence(amount=chips(legal[0]))
        sentence = limits.up_to_the_pot if self.is_held_to_the_pot else limits.between
        return sentence(least=chips(legal[0]), most=chips(legal[-1]))

    def _with_next_turn(self, last: int) -> "Betting":
        """Gives the turn to whoever must act after `last`, or ends the street if nobody must."""
        players = len(self.stacks)
        if self.folded.count(False) == 1:
            return self._with_bets_collected()
        for step in range(1, players + 1):
            if self._must_act(player := (last + step) % players):
                return self._replace(turn=player)
        collected = self._with_bets_collected()
        can_bet = [player for player in self.still_in if collected.stacks[player]]
        if self.street is Street.RIVER or len(can_bet) < 2:
            return collected
        return collected._replace(street=Street(self.street + 1), turn=can_bet[0])

    def _must_act(self, player: int) -> bool:
        if self.folded[player] or not self.stacks[player]:
            return False
        if self._has_opponent_with_chips(player):
            return self.acted_at[player] is None or self.bets[player] < self.price
        return self.to_call(player) > 0

    def _has_opponent_with_chips(self, player: int) -> bool:
        for other, stack in enumerate(self.stacks):
            if stack and other != player and not self.folded[other]:
                return True
        return False

    def _with_bets_collected(self) -> "Betting":
        """Ends the street. The part of a bet that nobody matched goes back to its player."""
        *_, matched, highest = sorted(self.bets)
        bettor = self.bets.index(highest)
        players = len(self.bets)
        return self._replace(
            stacks=_with(self.stacks, bettor, self.stacks[bettor] + highest - matched),
            bets=(0,) * players,
            acted_at=(None,) * players,
            price=0,
            full_raise=self.blinds.big,
            turn=None,
        )


def _antes(stacks: tuple[int, ...], forced: Forced) -> tuple[int, ...]:
    """Returns the antes that are paid. If they count as bets, an unmatched part goes back."""
    if not forced.antes:
        return (0,) * len(stacks)
    antes = tuple(map(min, stacks, forced.antes))
    if not forced.antes_trimmed:
        return antes
    second_highest = sorted(antes)[-2]
    return tuple(min(ante, second_highest) for ante in antes)


def _with(values: tuple[T, ...], player: int, value: T) -> tuple[T, ...]:
    """Returns the values with one player's value replaced."""
    return (*values[:player], value, *values[player + 1 :])
