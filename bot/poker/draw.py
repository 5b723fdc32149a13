"""In draw, the house shows the stronger of two hands, and the player swaps once to beat it."""

from dataclasses import dataclass, field
from functools import cached_property

from bot.poker.cards import Cards
from bot.poker.coach import Review
from bot.poker.dealer import top_of_deck
from bot.poker.hand import Game, Hand, Player
from bot.poker.ranking import Outcome, strength
from bot.poker.swapping import Marks, arranged, swapped


@dataclass(frozen=True)
class Draw:
    """This is a hand of draw in play. Its cards follow from its seed, so a restart keeps them."""

    number: int
    player: Player
    seed: bytes = field(repr=False)
    interaction_id: int
    source_id: int
    marks: Marks = 0

    @property
    def hand(self) -> Cards:
        return self._weaker_first[0]

    @property
    def house(self) -> Cards:
        return self._weaker_first[1]

    @property
    def replacements(self) -> Cards:
        return self._deck[10:15]

    def showdown(self, review: Review, now: int) -> Hand:
        """Swaps the marked cards, and returns the finished hand."""
        cards = swapped(self.hand, self.marks, self.replacements)
        return Hand(
            number=self.number,
            player=self.player,
            game=Game.DRAW,
            played_at=now,
            seed=self.seed,
            interaction_id=self.interaction_id,
            source_id=self.source_id,
            dealt=self.hand,
            cards=cards,
            house=self.house,
            outcome=Outcome.of(strength(cards), strength(self.house)),
            chance=float(review.chosen.chance),
            accuracy=review.accuracy,
        )

    @cached_property
    def _deck(self) -> Cards:
        return top_of_deck(self.seed, self.interaction_id)

    @cached_property
    def _weaker_first(self) -> list[Cards]:
        # The sort is stable, so of equal hands the house takes the second.
        return sorted([arranged(self._deck[:5]), arranged(self._deck[5:10])], key=strength)
