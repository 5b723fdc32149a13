"""In a duel, two players have hidden cards, and each swaps once.

A move returns the next state of the duel. A player who may not make the move is refused. A move
that is too late, or has been made already, changes nothing, so double clicks and races are
harmless.
"""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property

from bot.poker.cards import Cards
from bot.poker.dealer import top_of_deck
from bot.poker.hand import Game, Hand, Player
from bot.poker.language import Sentence, say
from bot.poker.outage import Outage
from bot.poker.ranking import Outcome, strength
from bot.poker.refusal import Refusal
from bot.poker.swapping import Marks, arranged, swapped, with_mark

# The opponent has this many seconds to accept. Both players then have as long again to draw.
TIME_LIMIT = 10 * 60
# Each day, this many duels between the same two people count on the leaderboard.
COUNTED_A_DAY = 3
# This stands in for the opponent's user id while a challenge is open to anyone.
ANYONE = 0
NOT_YOURS = Sentence("This duel is between two other players. Type `/duel` to start your own.")


class Stage(StrEnum):
    CHALLENGED = "challenged"
    DECLINED = "declined"
    WITHDRAWN = "withdrawn"
    LAPSED = "lapsed"
    PLAYING = "playing"
    FINISHED = "finished"


@dataclass(frozen=True)
class Side:
    """A side is one player of a duel, and what that player has done so far."""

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
    # This is the id of the press that accepted the challenge. With the seed, it decides the cards.
    interaction_id: int = 0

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
        """Returns the player's side, or refuses someone who is not in the duel."""
        for side in self.sides:
            if side.player == player:
                return side
        raise Refusal(NOT_YOURS())

    def dealt(self, side: Side) -> Cards:
        return arranged(self._cards_from(side, 0))

    def replacements(self, side: Side) -> Cards:
        return self._cards_from(side, 10)

    def final(self, side: Side) -> Cards:
        """Returns the cards that a side holds after its swap."""
        return swapped(self.dealt(side), side.marks, self.replacements(side))

    def accept(self, player: Player, interaction_id: int, now: int) -> "Duel":
        if not self.is_open_to_anyone:
            self._require_side(
                player, self.opponent, Sentence("Only {name} can accept this challenge.")
            )
        elif player == self.challenger.player:
            raise Refusal(say("This is your own challenge. Someone else must accept it."))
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
        self._require_side(
            player, self.opponent, Sentence("Only {name} can decline this challenge.")
        )
        return self._called_off(Stage.DECLINED)

    def withdraw(self, player: Player) -> "Duel":
        self._require_side(
            player, self.challenger, Sentence("Only {name} can withdraw this challenge.")
        )
        return self._called_off(Stage.WITHDRAWN)

    def mark(self, player: Player, place: int, going: bool) -> "Duel":
        return self._with_side(Side(player, with_mark(self.side(player).marks, place, going)))

    def draw(self, player: Player, marks_seen: Marks) -> "Duel":
        """Swaps the marked cards, unless the message that was pressed shows other marks."""
        if self.side(player).marks != marks_seen:
            return self
        return self._with_side(Side(player, marks_seen, drawn=True))

    def at(self, now: int) -> "Duel":
        """Returns the duel as it stands at `now`. It has ended if its deadline has passed."""
        return self.out_of_time() if now >= self.deadline else self

    def resumed(self, outage: Outage) -> "Duel":
        """Returns the duel with its deadline moved to make up for an outage.

        The players of a duel get their whole time again. A challenge gets back the time it lost.
        """
        if not self.is_open:
            return self
        if self.stage is Stage.PLAYING:
            began = outage.until
        else:
            began = outage.postponed(self.deadline - TIME_LIMIT)
        return replace(self, deadline=int(began) + TIME_LIMIT)

    def out_of_time(self) -> "Duel":
        """Ends the duel. A challenge lapses, and whoever has not drawn keeps all five cards."""
        duel = self._called_off(Stage.LAPSED)
        for side in self.sides:
            duel = duel._with_side(Side(side.player, drawn=True, timed_out=True))
        return duel

    def abandoned_by(self, user_id: int | None) -> "Duel":
        """Ends the duel now. Whoever leaves before the other has drawn loses with any cards."""
        ended = self.out_of_time()
        if self.stage is not Stage.PLAYING:
            return ended
        challenger, opponent = ended.sides
        if challenger.player.user_id == user_id and opponent.timed_out:
            challenger = replace(challenger, forfeits=True)
        if opponent.player.user_id == user_id and challenger.timed_out:
            opponent = replace(opponent, forfeits=True)
        return replace(ended, challenger=challenger, opponent=opponent)

    def showdown(self, now: int, earlier_today: int) -> list[Hand]:
        """Returns the finished hand of each side.

        `earlier_today` is how many duels these two have played today. A win earns one point, unless
        they have already played as many as count.
        """
        hands = []
        for side, other in ((self.challenger, self.opponent), (self.opponent, self.challenger)):
            outcome = Outcome.of(strength(self.final(side)), strength(self.final(other)))
            if side.forfeits or other.forfeits:
                outcome = Outcome.LOST if side.forfeits else Outcome.WON
            earns_point = outcome is Outcome.WON and earlier_today < COUNTED_A_DAY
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
                    points=1 if earns_point else 0,
                    timed_out=side.timed_out,
                )
            )
        return hands

    @cached_property
    def _deck(self) -> Cards:
        return top_of_deck(self.seed, self.interaction_id)

    def _cards_from(self, side: Side, start: int) -> Cards:
        """Returns a side's five of the ten cards that begin at `start` in the deck.

        Each side has its own replacements, so it does not matter who draws first.
        """
        start += 5 * self.sides.index(side)
        return self._deck[start : start + 5]

    def _require_side(self, player: Player, side: Side, refusal: Sentence) -> None:
        """Refuses a player who is not on this side. The side's name fills the gap in `refusal`."""
        if self.side(player) != side:
            raise Refusal(refusal(), name=side.player.name)

    def _called_off(self, stage: Stage) -> "Duel":
        """Ends a challenge that is still waiting for an answer. Any other duel is unchanged."""
        return replace(self, stage=stage) if self.stage is Stage.CHALLENGED else self

    def _with_side(self, moved: Side) -> "Duel":
        """Applies one side's move, unless that side has drawn or the duel is not in play."""
        if self.stage is not Stage.PLAYING or self.side(moved.player).drawn:
            return self
        first, second = (moved if side.player == moved.player else side for side in self.sides)
        stage = Stage.FINISHED if first.drawn and second.drawn else Stage.PLAYING
        return replace(self, challenger=first, opponent=second, stage=stage)
