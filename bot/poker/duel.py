"""Duel: two players, hidden cards and one swap each.

A move returns the next duel. Someone who may not make it is refused; a move that is too late or
has been made already changes nothing, so double clicks and races are harmless.
"""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from bot.poker.cards import Cards
from bot.poker.dealer import top_of_deck
from bot.poker.hand import Game, Hand, Player
from bot.poker.outage import Outage
from bot.poker.ranking import Outcome, strength
from bot.poker.refusal import Refusal
from bot.poker.swapping import Marks, arranged, swapped, with_mark

TIME_LIMIT = 10 * 60  # seconds to accept, and then again to draw
COUNTED_A_DAY = 3  # duels between the same two people that count on the board
ANYONE = 0  # the user id of an opponent yet to be found
NOT_YOURS = "This duel is between two other players. Type `/duel` to start your own."


class Stage(StrEnum):
    CHALLENGED = "challenged"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"
    PLAYING = "playing"
    FINISHED = "finished"


@dataclass(frozen=True)
class Side:
    player: Player
    marks: Marks = 0
    drawn: bool = False
    timed_out: bool = field(default=False, compare=False)
    forfeits: bool = field(default=False, compare=False)


@dataclass(frozen=True)
class Duel:
    number: int
    seed: bytes = field(repr=False)
    challenger: Side
    opponent: Side
    challenged_at: int
    deadline: int
    stage: Stage = Stage.CHALLENGED
    interaction_id: int = 0  # of the press that accepted it

    @property
    def sides(self) -> tuple[Side, Side]:
        return self.challenger, self.opponent

    @property
    def is_open_to_anyone(self) -> bool:
        return self.opponent.player.user_id == ANYONE

    @property
    def is_open(self) -> bool:
        return self.stage in (Stage.CHALLENGED, Stage.PLAYING)

    def has(self, player: Player) -> bool:
        return any(side.player == player for side in self.sides)

    def side(self, player: Player) -> Side:
        for side in self.sides:
            if side.player == player:
                return side
        raise Refusal(NOT_YOURS)

    def dealt(self, side: Side) -> Cards:
        return arranged(self._cards_from(side, 0))

    def replacements(self, side: Side) -> Cards:
        return self._cards_from(side, 10)

    def final(self, side: Side) -> Cards:
        return swapped(self.dealt(side), side.marks, self.replacements(side))

    def accept(self, player: Player, interaction_id: int, now: int) -> "Duel":
        if not self.is_open_to_anyone:
            self._require(player, self.opponent, "Only {} can accept this challenge.")
        elif player == self.challenger.player:
            raise Refusal("This is your own challenge. Someone else must accept it.")
        if self.stage is not Stage.CHALLENGED:
            return self
        return replace(
            self,
            opponent=Side(player),
            stage=Stage.PLAYING,
            interaction_id=interaction_id,
            deadline=now + TIME_LIMIT,
        )

    def decline(self, player: Player) -> "Duel":
        self._require(player, self.opponent, "Only {} can decline this challenge.")
        return self._called_off(Stage.DECLINED)

    def withdraw(self, player: Player) -> "Duel":
        self._require(player, self.challenger, "Only {} can withdraw this challenge.")
        return self._called_off(Stage.WITHDRAWN)

    def mark(self, player: Player, place: int, going: bool) -> "Duel":
        return self._with(Side(player, with_mark(self.side(player).marks, place, going)))

    def draw(self, player: Player, marks_seen: Marks) -> "Duel":
        """Only swaps what the player saw marked: an old message may show other marks."""
        if self.side(player).marks != marks_seen:
            return self
        return self._with(Side(player, marks_seen, drawn=True))

    def at(self, now: int) -> "Duel":
        return self.out_of_time() if now >= self.deadline else self

    def resumed(self, outage: Outage) -> "Duel":
        """As at a table: its players get their whole time again, and a challenge what it lost."""
        began = outage.until
        if self.stage is not Stage.PLAYING:
            began = outage.postponed(self.deadline - TIME_LIMIT)
        return replace(self, deadline=int(began) + TIME_LIMIT) if self.is_open else self

    def out_of_time(self) -> "Duel":
        """A challenge lapses. Whoever has not drawn stands pat, whatever they had marked."""
        duel = self._called_off(Stage.LAPSED)
        for side in self.sides:
            duel = duel._with(Side(side.player, drawn=True, timed_out=True))
        return duel

    def abandoned_by(self, user_id: int | None) -> "Duel":
        """It ends now. Leaving before the other has drawn is a loss, whatever the cards."""
        ended = self.out_of_time()
        first, second = (
            replace(side, forfeits=side.player.user_id == user_id and other.timed_out)
            for side, other in (ended.sides, ended.sides[::-1])
        )
        return (
            replace(ended, challenger=first, opponent=second)
            if self.stage is Stage.PLAYING
            else ended
        )

    def showdown(self, now: int, earlier_today: int) -> list[Hand]:
        """A hand for each side. A win that counts on the board is worth one point."""
        hands = []
        for side, other in (self.sides, self.sides[::-1]):
            outcome = Outcome.of(strength(self.final(side)), strength(self.final(other)))
            if side.forfeits or other.forfeits:
                outcome = Outcome.LOST if side.forfeits else Outcome.WON
            hands.append(
                Hand(
                    number=self.number,
                    player=side.player,
                    game=Game.DUEL,
                    played_at=now,
                    seed=self.seed,
                    interaction_id=self.interaction_id,
                    source_id=self.interaction_id,
                    dealt=self.dealt(side),
                    cards=self.final(side),
                    outcome=outcome,
                    points=int(outcome is Outcome.WON and earlier_today < COUNTED_A_DAY),
                    timed_out=side.timed_out,
                )
            )
        return hands

    @cached_property
    def _deck(self) -> Cards:
        return top_of_deck(self.seed, self.interaction_id)

    def _cards_from(self, side: Side, start: int) -> Cards:
        """Each side has its own replacements, so it does not matter who draws first."""
        start += 5 * self.sides.index(side)
        return self._deck[start : start + 5]

    def _require(self, player: Player, side: Side, refusal: str) -> None:
        if self.side(player) != side:
            raise Refusal(refusal, side.player.name)

    def _called_off(self, stage: Stage) -> "Duel":
        return replace(self, stage=stage) if self.stage is Stage.CHALLENGED else self

    def _with(self, moved: Side) -> "Duel":
        if self.stage is not Stage.PLAYING or self.side(moved.player).drawn:
            return self
        first, second = (moved if side.player == moved.player else side for side in self.sides)
        stage = Stage.FINISHED if first.drawn and second.drawn else Stage.PLAYING
        return replace(self, challenger=first, opponent=second, stage=stage)
