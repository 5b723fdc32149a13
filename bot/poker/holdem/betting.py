"""The betting of one hand. It holds no cards, so it is just what everyone at the table knows.

Players are numbered from the button's left, so the button is last.
"""

from collections.abc import Callable
from enum import IntEnum, StrEnum
from typing import NamedTuple, TypeVar

from bot.poker.refusal import Refusal

T = TypeVar("T")


class Street(IntEnum):
    PREFLOP = 0
    FLOP = 1
    TURN = 2
    RIVER = 3

    @property
    def cards(self) -> int:
        """How much of the board is out."""
        return self + 2 if self else 0


class Blinds(NamedTuple):
    small: int
    big: int


class Stakes(NamedTuple):
    blinds: Blinds
    ante: int = 0  # that the big blind pays


class Forced(NamedTuple):
    """What each player must put in before any card is seen."""

    posts: tuple[int, ...]  # blinds and straddles
    antes: tuple[int, ...] = ()
    # Whether antes count as bets do in who can win what. If not, all go to the main pot.
    antes_trimmed: bool = True
    newcomers: frozenset[int] = frozenset()  # whose posts do not change who acts first

    @staticmethod
    def usual(players: int, blinds: Blinds, has_small_blind: bool = True) -> "Forced":
        """Of two players, the button pays the small blind."""
        if players == 2:
            return Forced((blinds.big, blinds.small))
        posts = blinds if has_small_blind else (blinds.big,)
        return Forced((*posts, *[0] * (players - len(posts))))

    def with_big_blind_ante(self, ante: int, stacks: tuple[int, ...]) -> "Forced":
        """For the whole table, so it goes to the main pot. A short stack pays the blind first."""
        payer = self.last_to_act
        paid = max(0, min(ante, stacks[payer] - self.posts[payer]))
        return Forced(self.posts, _with((0,) * len(stacks), payer, paid), False) if paid else self

    @property
    def last_to_act(self) -> int:
        """Whoever posts the most. Of equals it is the later, but never the button of two."""
        posts = [post * (player not in self.newcomers) for player, post in enumerate(self.posts)]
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
    """Why a move was made."""

    CHOICE = "choice"
    TIMEOUT = "timeout"
    AWAY = "away"
    LEFT = "left"


class Move(NamedTuple):
    """A check is a call of nothing, and a bet is a raise from nothing."""

    folds: bool = False
    raise_to: int | None = None  # the player's total for the street
    cause: Cause = Cause.CHOICE


FOLD, CALL = Move(folds=True), Move()


class Action(NamedTuple):
    """A move as it was made."""

    player: int
    street: Street
    move: Move
    kind: Kind
    amount: int  # what a call added, or what a bet or a raise came to
    all_in: bool


class Betting(NamedTuple):
    blinds: Blinds  # the big one is the least bet
    forced: Forced
    antes: tuple[int, ...]  # as they were paid
    starting_stacks: tuple[int, ...]
    stacks: tuple[int, ...]
    bets: tuple[int, ...]  # on this street
    folded: tuple[bool, ...]
    acted_at: tuple[int | None, ...]  # the price when each last acted on this street
    street: Street
    price: int  # the bet to match
    full_raise: int
    turn: int | None  # None once the betting is over
    actions: tuple[Action, ...]
    is_pot_limit: bool = False

    @staticmethod
    def open(
        stacks: tuple[int, ...],
        blinds: Blinds,
        forced: Forced | None = None,
        is_pot_limit: bool = False,
    ) -> "Betting":
        players = len(stacks)
        forced = forced or Forced.usual(players, blinds)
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
            price=max(forced.posts),  # a whole one, even if its payer is short
            full_raise=blinds.big,
            turn=None,
            actions=(),
            is_pot_limit=is_pot_limit,
        )
        return posted._passed_on(forced.last_to_act)

    @property
    def stakes(self) -> Stakes:
        return Stakes(self.blinds, sum(self.antes))

    @property
    def still_in(self) -> list[int]:
        return [player for player, folded in enumerate(self.folded) if not folded]

    @property
    def paid(self) -> list[int]:
        """What each has put in, this street's bets included."""
        return [start - now for start, now in zip(self.starting_stacks, self.stacks, strict=True)]

    @property
    def pot(self) -> int:
        return sum(self.starting_stacks) - sum(self.stacks)

    def to_call(self, player: int) -> int:
        price = self.price
        if not self._has_opponent_with_chips(player):
            price = max(self.bets[other] for other in self.still_in if other != player)
        return max(0, min(self.stacks[player], price - self.bets[player]))

    def raises(self) -> range:
        """The totals that the player to act may raise to. Empty if they may not raise."""
        player = self.turn
        assert player is not None, "the betting is over"
        most, acted_at = self.bets[player] + self.stacks[player], self.acted_at[player]
        reopened = acted_at is None or self.price - acted_at >= self.full_raise
        callable_ = any(
            self.bets[other] + self.stacks[other] > self.price
            for other in self.still_in
            if other != player
        )
        if most <= self.price or not reopened or not callable_:
            return range(0)
        least = min(most, self.price + self.full_raise)
        if self.is_pot_limit:
            pot_after_calling = self.pot + self.price - self.bets[player]
            most = min(most, max(least, self.price + pot_after_calling))
        return range(least, most + 1)

    @property
    def is_held_to_the_pot(self) -> bool:
        """Whether the player to act has more than they may raise."""
        assert self.turn is not None
        legal = self.raises()
        return bool(legal) and legal[-1] < self.bets[self.turn] + self.stacks[self.turn]

    def after(self, move: Move) -> "Betting":
        player = self.turn
        if player is None:
            raise Refusal("The betting is over.")
        price, full_raise = self.price, self.full_raise
        if move.folds:
            kind, amount, added = Kind.FOLD, 0, 0
        elif move.raise_to is None:
            amount = added = self.to_call(player)
            kind = Kind.CALL if added else Kind.CHECK
        elif move.raise_to in self.raises():
            kind = Kind.RAISE if price else Kind.BET
            amount, added = move.raise_to, move.raise_to - self.bets[player]
            price, full_raise = amount, max(full_raise, amount - price)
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
            actions=(*self.actions, Action(player, self.street, move, kind, amount, not stack)),
        )
        return moved._passed_on(player)

    def legal_raises(self, chips: Callable[[int], str] = "{:,}".format) -> str:
        legal, verb = self.raises(), "raise" if self.price else "bet"
        if not legal:
            return f"No {verb} is allowed here."
        least, most = chips(legal[0]), chips(legal[-1])
        amounts = least if least == most else f"from {least} to {most}"
        limit = ": the pot is the limit" * self.is_held_to_the_pot
        return f"The total of a {verb} here is {amounts}{limit}."

    def _passed_on(self, last: int) -> "Betting":
        """With the turn given to the next player who must act, on this street or the next."""
        players = len(self.stacks)
        if self.folded.count(False) == 1:
            return self._collected()
        for step in range(1, players + 1):
            if self._must_act(player := (last + step) % players):
                return self._replace(turn=player)
        collected = self._collected()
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

    def _collected(self) -> "Betting":
        """The street's end. A bet that nobody matched goes back."""
        *_, matched, highest = sorted(self.bets)
        bettor, players = self.bets.index(highest), len(self.bets)
        return self._replace(
            stacks=_with(self.stacks, bettor, self.stacks[bettor] + highest - matched),
            bets=(0,) * players,
            acted_at=(None,) * players,
            price=0,
            full_raise=self.blinds.big,
            turn=None,
        )


def _antes(stacks: tuple[int, ...], forced: Forced) -> tuple[int, ...]:
    """Where they count as bets do, what nobody matched goes back."""
    antes = tuple(map(min, stacks, forced.antes or [0] * len(stacks)))
    matched = sorted(antes)[-2]
    return tuple(min(ante, matched) for ante in antes) if forced.antes_trimmed else antes


def _with(values: tuple[T, ...], player: int, value: T) -> tuple[T, ...]:
    return (*values[:player], value, *values[player + 1 :])
