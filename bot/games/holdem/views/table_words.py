"""Describes one table in words, for a player or an onlooker. All cards come from a `SeatView`."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import groupby

from bot.chat import markup
from bot.games.holdem.views import holding_words
from bot.games.holdem.views.names import message_names
from bot.poker.cards import Cards
from bot.poker.holdem import pots
from bot.poker.holdem.betting import Action, Cause, Kind, Street
from bot.poker.holdem.entrant import Entrant
from bot.poker.holdem.table import Phase, Table
from bot.text import story
from bot.text.decider import decider
from bot.text.figures import listed

_LAST_MOVES = 2


def own_turn(table: Table) -> str:
    """Tells the player to act how long they have."""
    ends = markup.countdown(table.since + table.time_for_turn)
    if not table.is_untimed:
        return f"Your turn, ending {ends}"
    if table.reminded:
        return f"Your turn. Without a move, play ends {ends}."
    return "Your turn. Take your time."


def not_in_hand(seat: Entrant) -> str | None:
    """Returns why the player will not be dealt the next hand, or None if they will be."""
    if not seat.chips:
        return "You have no chips"
    return "You are sitting out" if seat.sits_out else None


class TableWords:
    """Words the parts of a message about a table at which a hand is being played.

    `entry` is the reader's, or None for an onlooker. `equity` has each face-up hand's share of the
    pot while the board is dealt after an all-in, and is empty at other times. A method that
    returns a list of lines returns an empty list when it has nothing to say.
    """

    def __init__(self, table: Table, entry: int | None, equity: Mapping[int, Fraction]) -> None:
        hand = table.view(entry)
        assert hand
        self._table = table
        self._hand = hand
        self._betting = hand.betting
        self._equity = equity
        self._names = message_names(table.seats)
        if entry:
            self._names[entry] = story.YOU
        self._players = [self._names[each] for each in hand.entries]

    def headline(self) -> str:
        """Returns the first line, which says whose turn it is or who won.

        The line never starts with a name, because someone could call themselves `Your turn`.
        """
        table = self._table
        player = self._betting.turn
        if table.phase is Phase.RUNOUT:
            return "All in: the board is being dealt."
        if player is None:
            return f"Hand {self._hand.number}: **{self._awards()[0]}.**"
        if player == self._hand.player:
            return own_turn(table)
        if table.stalled_since:
            return f"Paused: I cannot reach **{self._players[player]}**. Any press resumes it."
        return f"It is **{self._players[player]}**'s turn."

    def holding(self, seat: Entrant) -> str:
        """Returns the reader's cards and the hand that they make, or why the reader has none."""
        hand = self._hand
        if hand.player is None:
            return not_in_hand(seat) or "You are dealt in from the next hand"
        if self._betting.folded[hand.player]:
            return f"{_spaced(hand.hole)} · you folded"
        if not hand.board:
            return f"{_spaced(hand.hole)} · {story.before_the_flop(hand.hole)}"
        name = holding_words.name(hand.variant, hand.hole, hand.board)
        return f"{_spaced(hand.hole)} · {name}"

    def cost(self) -> list[str]:
        """Returns what the reader must pay to call."""
        player = self._hand.player
        if player is None or self._betting.turn is None or self._betting.folded[player]:
            return []
        owed = self._betting.to_call(player)
        return [f"**{owed:,}** to call"] if owed else []

    def board_and_pot(self) -> str:
        if self._hand.board:
            return f"Board {markup.cards(self._hand.board)} · {self._pot()}"
        return self._pot()

    def showdown(self) -> list[str]:
        """Returns the face-up hands, and who won each side pot. The headline has the main pot."""
        lines = []
        if self._equity:
            if len(pots.pots(self._betting)) > 1:
                lines.append("Each hand's likely share of the main pot:")
            else:
                lines.append("Each hand's likely share of the pot:")
        for player, hole in self._hand.shown.items():
            if player in self._equity:
                worth = f"**{markup.chance(self._equity[player])}**"
            else:
                worth = self._best_hand(hole)
            lines.append(f"{markup.cards(hole)} {self._players[player]}: {worth}")
        lines += self._decider()
        lines += [f"**{side_pot}.**" for side_pot in self._awards()[1:]]
        return lines

    def last_moves(self) -> list[str]:
        """Returns the latest moves by street, so that an old check is not taken for a new one."""
        lines = []
        for street, moves in groupby(self._moves_to_show(), lambda action: action.street):
            sentences = ". ".join(story.action(move, self._players[move.player]) for move in moves)
            lines.append(f"*{story.STREETS[street]}:* {sentences}.")
        return lines

    def last_result(self, other_names: Mapping[int, str]) -> list[str]:
        """Returns who won the previous hand, during the first few moves of this hand.

        `other_names` can name a winner who has left the table. If it does not, nothing is said.
        """
        last_hand = self._table.last_hand
        if last_hand is None or self._table.phase is not Phase.BETTING:
            return []
        is_first_round = len(self._betting.actions) < len(self._players)
        if self._betting.street is not Street.PREFLOP or not is_first_round:
            return []
        names = {**other_names, **self._names}
        if any(winner not in names for winner in last_hand.winnings):
            return []
        players = [names.get(entry, "") for entry in last_hand.entries]
        return [f"*Last hand:* {story.awards(last_hand.awards, players)[0]}."]

    def stacks(self) -> list[str]:
        """Returns a line for each seat, with its chips and what its player is doing."""
        return [self._stack_line(seat) for seat in self._table.seats]

    def _pot(self) -> str:
        total = self._betting.pot
        main, *side = [f"{pot.chips:,}" for pot in pots.pots(self._betting)]
        if side and not self._hand.awards:
            return f"Pot **{total:,}** (main {main}, side {listed(side)})"
        return f"Pot **{total:,}**"

    def _stack_line(self, seat: Entrant) -> str:
        name = self._names[seat.entry]
        player = self._hand.player_of(seat.entry)
        if player is None:
            return f"**{name}**: {seat.chips:,} · {_status_outside_hand(seat)}"
        stack = self._hand.stacks[player]
        parts = [f"**{name}**: {stack:,}"]
        if player == len(self._players) - 1:
            parts.append("button")
        if bet := self._betting.bets[player]:
            parts.append(f"bet {bet:,}")
        if self._betting.folded[player]:
            parts.append("folded")
        elif not stack and not self._hand.awards:
            parts.append("all in")
        if seat.leaving:
            parts.append("leaving")
        elif seat.away:
            parts.append("away")
        return " · ".join(parts)

    def _best_hand(self, hole: Cards) -> str:
        """Returns the name of the best hand that the hole cards make with the board."""
        board = self._hand.board
        if not board:
            return story.before_the_flop(hole)
        name = story.with_article(self._hand.variant.strength(hole, board))
        return holding_words.with_two_that_play(name, self._hand.variant, hole, board)

    def _decider(self) -> list[str]:
        """Returns what decided between the best hand of a showdown and the next best."""
        hand = self._hand
        if not hand.awards or len(hand.shown) < 2:
            return []
        strengths = {hand.variant.strength(hole, hand.board) for hole in hand.shown.values()}
        if len(strengths) < 2:
            return []
        *_, next_best, best = sorted(strengths)
        return decider(next_best, best)

    def _awards(self) -> list[str]:
        return story.awards(self._hand.awards, self._players)

    def _moves_to_show(self) -> list[Action]:
        """Returns the last two moves, and any earlier moves that the reader still needs.

        Those are the last raise before the flop, the last timeout, and the bet that is to call.
        """
        actions = self._betting.actions
        earlier = actions[:-_LAST_MOVES]
        latest = actions[-_LAST_MOVES:]
        bets = [action for action in actions if action.kind in (Kind.BET, Kind.RAISE)]
        preflop_raises = [bet for bet in bets if bet.street is Street.PREFLOP]
        timeouts = [action for action in earlier if action.move.cause is Cause.TIMEOUT]
        needed = preflop_raises[-1:] + timeouts[-1:]
        if self._betting.price:
            needed += bets[-1:]
        return [*(action for action in earlier if action in needed), *latest]


def _spaced(cards: Cards) -> str:
    return " ".join(map(markup.card, cards))


def _status_outside_hand(seat: Entrant) -> str:
    if seat.leaving:
        return "leaving"
    if seat.sits_out:
        return "sitting out"
    return "in from next hand" if seat.chips else "no chips"
