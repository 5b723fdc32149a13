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
from bot.poker.holdem.seat_view import seat_view
from bot.poker.holdem.table import Phase, Table
from bot.poker.language import say
from bot.text import story
from bot.text.decider import decider
from bot.text.figures import listed, number

_LAST_MOVES = 2


def own_turn(table: Table) -> str:
    """Tells the player to act how long they have."""
    ends = markup.countdown(table.since + table.time_for_turn)
    if not table.is_untimed:
        return say("Your turn, ending {ends}", ends=ends, context="the gap is like 'in 30 seconds'")
    if table.reminded:
        return say("Your turn. Without a move, play ends {ends}.", ends=ends)
    return say("Your turn. Take your time.")


def not_in_hand(seat: Entrant) -> str | None:
    """Returns why the player will not be dealt the next hand, or None if they will be."""
    if not seat.chips:
        return say("You have no chips", context="title: at most 30 characters")
    if seat.sits_out:
        return say("You are sitting out", context="title: at most 30 characters")
    return None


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
        self._entry = entry
        self._hand = hand
        self._betting = hand.betting
        self._equity = equity
        self._names = message_names(table.seats)
        if entry:
            self._names[entry] = story.YOU()
        self._players = [self._names[each] for each in hand.entries]

    def headline(self) -> str:
        """Returns the first line, which says whose turn it is or who won.

        The line never starts with a name, because someone could call themselves `Your turn`.
        """
        table = self._table
        player = self._betting.turn
        if table.phase is Phase.RUNOUT:
            return say("All in: the board is being dealt.")
        if player is None:
            return say(
                "Hand {number}: **{who_won}.**", number=self._hand.number, who_won=self._awards()[0]
            )
        if player == self._hand.player:
            return own_turn(table)
        name = self._players[player]
        if table.stalled_since:
            return say("Paused: I cannot reach **{name}**. Any press resumes it.", name=name)
        return say("It is **{name}**'s turn.", name=name, context="must not begin with the name")

    def holding(self, seat: Entrant) -> str:
        """Returns the reader's cards and the hand that they make, or why the reader has none."""
        hand = self._hand
        if hand.player is None:
            return not_in_hand(seat) or say(
                "You are dealt in from the next hand",
                context="title: at most 35 characters",
            )
        if self._betting.folded[hand.player]:
            held = say("you folded", context="title: at most 24 characters")
        elif hand.board:
            held = holding_words.name(hand.variant, hand.hole, hand.board)
        else:
            held = story.before_the_flop(hand.hole)
        return f"{_spaced(hand.hole)} · {held}"

    def cost(self) -> list[str]:
        """Returns what the reader must pay to call."""
        player = self._hand.player
        if player is None or self._betting.turn is None or self._betting.folded[player]:
            return []
        owed = self._betting.to_call(player)
        return [say("**{chips:,}** to call", chips=owed)] if owed else []

    def board_and_pot(self) -> str:
        if self._hand.board:
            board = say("Board {cards}", cards=markup.cards(self._hand.board))
            return f"{board} · {self._pot()}"
        return self._pot()

    def showdown(self) -> list[str]:
        """Returns the face-up hands, and who won each side pot. The headline has the main pot."""
        lines = []
        if self._equity:
            if len(pots.pots(self._betting)) > 1:
                lines.append(say("Each hand's likely share of the main pot:"))
            else:
                lines.append(say("Each hand's likely share of the pot:"))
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
            sentences = ". ".join(self._told(move) for move in moves)
            lines.append(f"*{story.STREETS[street]()}:* {sentences}.")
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
        reader = seat_view(last_hand, self._entry).player
        main_pot, *_ = story.awards(last_hand.awards, players, reader=reader)
        return [say("*Last hand:* {who_won}.", who_won=main_pot)]

    def stacks(self) -> list[str]:
        """Returns a line for each seat, with its chips and what its player is doing."""
        return [self._stack_line(seat) for seat in self._table.seats]

    def _told(self, move: Action) -> str:
        if move.player == self._hand.player:
            return story.readers_action(move)
        return story.action(move, self._players[move.player])

    def _pot(self) -> str:
        total = self._betting.pot
        main, *side = [number(pot.chips) for pot in pots.pots(self._betting)]
        if side and not self._hand.awards:
            return say(
                "Pot **{total:,}** (main {main}, side {side})",
                total=total,
                main=main,
                side=listed(side),
            )
        return say("Pot **{total:,}**", total=total)

    def _stack_line(self, seat: Entrant) -> str:
        name = self._names[seat.entry]
        player = self._hand.player_of(seat.entry)
        if player is None:
            return f"**{name}**: {number(seat.chips)} · {_status_outside_hand(seat)}"
        stack = self._hand.stacks[player]
        parts = [f"**{name}**: {number(stack)}"]
        if player == len(self._players) - 1:
            parts.append(say("button", context="marks the player who has the dealer button"))
        if bet := self._betting.bets[player]:
            parts.append(say("bet {chips:,}", chips=bet, context="after a player's name and chips"))
        if self._betting.folded[player]:
            parts.append(say("folded", context="after a player's name and chips"))
        elif not stack and not self._hand.awards:
            parts.append(say("all in", context="after a player's name and chips"))
        if seat.leaving:
            parts.append(say("leaving", context="after a player's name and chips"))
        elif seat.away:
            parts.append(say("away", context="after a player's name and chips"))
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
        return story.awards(self._hand.awards, self._players, reader=self._hand.player)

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
        return say("leaving", context="after a player's name and chips")
    if seat.sits_out:
        return say("sitting out", context="after a player's name and chips")
    if seat.chips:
        return say("in from next hand", context="after a player's name and chips")
    return say("no chips", context="after a player's name and chips")
