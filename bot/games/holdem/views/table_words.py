"""One table in words, for a player or an onlooker. It reaches cards only through a `SeatView`."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import groupby

from bot.chat import markup
from bot.games.holdem.views.names import message_names
from bot.poker.cards import Cards
from bot.poker.holdem import pots
from bot.poker.holdem.betting import Action, Cause, Kind, Street
from bot.poker.holdem.entrant import Entrant
from bot.poker.holdem.table import Phase, Table
from bot.poker.ranking import strength
from bot.text import story
from bot.text.decider import decider
from bot.text.english import listed

_LAST_MOVES = 2


def not_in_hand(seat: Entrant) -> str | None:
    """Why they will not be dealt the next one."""
    if not seat.chips:
        return "You have no chips"
    return "You are sitting out" if seat.sits_out else None


class TableWords:
    def __init__(self, table: Table, entry: int | None, equity: Mapping[int, Fraction]) -> None:
        """For a table with a hand. `equity` is each shown hand's, while the board is dealt out."""
        hand = table.view(entry)
        assert hand
        self._table, self._hand, self._betting, self._equity = table, hand, hand.betting, equity
        self._names = message_names(table.seats) | ({entry: story.YOU} if entry else {})
        self._players = [self._names[each] for each in hand.entries]

    def headline(self) -> str:
        """It never starts with a name, which could be made to read as `Your turn`."""
        table, player = self._table, self._betting.turn
        if table.phase is Phase.RUNOUT:
            return "All in: the board is being dealt."
        if player is None:
            return f"Hand {self._hand.number}: **{self._awards()[0]}.**"
        if player == self._hand.player:
            return f"Your turn, ending {markup.countdown(table.since + table.time_for_turn)}"
        if table.stalled_since:
            return f"Paused: I cannot reach **{self._players[player]}**. Any press resumes it."
        return f"It is **{self._players[player]}**'s turn."

    def holding(self, seat: Entrant) -> str:
        """The reader's own cards, and what they make."""
        hand = self._hand
        if hand.player is None:
            return not_in_hand(seat) or "You are dealt in from the next hand"
        made = "you folded" if self._betting.folded[hand.player] else self._made(hand.hole)
        return f"{' '.join(map(markup.card, hand.hole))} · {made}"

    def cost(self) -> list[str]:
        player = self._hand.player
        if player is None or self._betting.turn is None or self._betting.folded[player]:
            return []
        owed = self._betting.to_call(player)
        return [f"**{owed:,}** to call"] if owed else []

    def board_and_pot(self) -> str:
        pot = f"Pot **{self._betting.pot:,}**"
        main, *side = [f"{each.chips:,}" for each in pots.pots(self._betting)]
        if side and not self._hand.awards:
            pot += f" (main {main}, side {listed(side)})"
        return f"Board {markup.cards(self._hand.board)} · {pot}" if self._hand.board else pot

    def showdown(self) -> list[str]:
        """The hands that are face up, and any pots beyond the headline's."""
        lines = []
        if self._equity:
            has_side_pots = len(pots.pots(self._betting)) > 1
            lines.append(f"Each hand's likely share of the {'main ' if has_side_pots else ''}pot:")
        for player, hole in self._hand.shown.items():
            lines.append(f"{markup.cards(hole)} {self._players[player]}: {self._worth(player)}")
        return [*lines, *self._decider(), *(f"**{line}.**" for line in self._awards()[1:])]

    def last_moves(self) -> list[str]:
        """A line for each street, or the last one's check would pass for a check on this one."""
        lines = []
        for street, moves in groupby(self._moves_to_tell(), lambda action: action.street):
            told = ". ".join(story.action(move, self._players[move.player]) for move in moves)
            lines.append(f"*{story.STREETS[street]}:* {told}.")
        return lines

    def last_result(self) -> list[str]:
        """Kept in sight into the next hand, for whoever was slow to read it."""
        hand = self._table.last_hand
        is_early = len(self._betting.actions) < len(self._players) and not self._betting.street
        if hand is None or not is_early or self._table.phase is not Phase.BETTING:
            return []
        players = [self._names.get(entry, "A player") for entry in hand.entries]
        return [f"*Last hand:* {story.awards(hand.awards, players)[0]}."]

    def stacks(self) -> list[str]:
        return [self._stack(seat) for seat in self._table.seats]

    def _stack(self, seat: Entrant) -> str:
        player, name = self._hand.player_of(seat.entry), f"**{self._names[seat.entry]}**:"
        if player is None:
            waits = "in from next hand" if seat.chips else "no chips"
            waits = "sitting out" if seat.sits_out else waits
            return f"{name} {seat.chips:,} · {'leaving' if seat.leaving else waits}"
        stack, bet = self._hand.stacks[player], self._betting.bets[player]
        parts = [f"{name} {stack:,}"]
        if player == len(self._players) - 1:
            parts.append("button")
        if bet:
            parts.append(f"bet {bet:,}")
        if self._betting.folded[player]:
            parts.append("folded")
        elif not stack and not self._hand.awards:
            parts.append("all in")
        if seat.leaving or seat.away:
            parts.append("leaving" if seat.leaving else "away")
        return " · ".join(parts)

    def _worth(self, player: int) -> str:
        if player in self._equity:
            return f"**{markup.chance(self._equity[player])}**"
        return self._made(self._hand.shown[player])

    def _made(self, hole: Cards) -> str:
        hand = self._hand
        if not hand.board:
            return story.before_the_flop(hole)
        five = hand.variant.best_five(hole, hand.board)
        made, playing = story.with_article(strength(five)), [c for c in hole if c in five]
        # Where only two of them can play, newcomers misread which.
        return f"{made}, with {' '.join(map(markup.card, playing))}" if hole[2:] else made

    def _decider(self) -> list[str]:
        """Between the best hand and the next best."""
        hand = self._hand
        shown = hand.shown.values() if hand.awards and len(hand.shown) > 1 else ()
        strengths = sorted({hand.variant.strength(hole, hand.board) for hole in shown})
        return decider(*strengths[-2:]) if strengths[1:] else []

    def _awards(self) -> list[str]:
        return story.awards(self._hand.awards, self._players)

    def _moves_to_tell(self) -> list[Action]:
        """Later moves must not hide the bet to call, the raise before the flop or a timeout."""
        actions = self._betting.actions
        earlier = actions[:-_LAST_MOVES]
        bets = [action for action in actions if action.kind in (Kind.BET, Kind.RAISE)]
        to_call = bets[-1:] if self._betting.price else []
        timeouts = [action for action in earlier if action.move.cause is Cause.TIMEOUT][-1:]
        kept = [bet for bet in bets if bet.street is Street.PREFLOP][-1:] + timeouts + to_call
        return [*(each for each in earlier if each in kept), *actions[-_LAST_MOVES:]]
