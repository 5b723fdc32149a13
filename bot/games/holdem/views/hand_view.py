"""The public message of a hand. It reaches hole cards only through `Hand.shown`."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import combinations, groupby

import discord

from bot.chat import markup
from bot.chat.reply import Reply
from bot.games.holdem import story
from bot.games.holdem.views import controls
from bot.pictures import lettering
from bot.pictures.oval import OvalTable, Plate, PlateStyle
from bot.poker.cards import Cards, symbols
from bot.poker.holdem import pots
from bot.poker.holdem.betting import Cause
from bot.poker.holdem.table import Stage, Table
from bot.poker.holdem.tournament import Seat, Tournament, blinds_at
from bot.poker.ranking import Outcome, strength
from bot.text.english import count, listed

_LAST_MOVES = 3


def names(game: Tournament) -> dict[int, str]:
    """By entry, for Discord. One that the picture shows as a seat number has that too."""
    numbers, called = story.seat_numbers(game), {}
    for entry, name in story.names(game).items():
        called[entry] = markup.as_typed(name)
        if not game.seat(entry).is_person:
            called[entry] = f"🤖\N{NO-BREAK SPACE}{called[entry]}"
        elif not lettering.can_draw(name) and numbers[entry] not in name:
            called[entry] += f" ({numbers[entry]})"
    return called


def drawn_names(game: Tournament) -> dict[int, str]:
    """By entry, for a picture, which has no room for the end that tells two alike apart."""
    numbers = story.seat_numbers(game)
    return {
        entry: name
        if lettering.can_draw(name) and numbers[entry] not in name
        else numbers[entry].capitalize()
        for entry, name in story.names(game).items()
    }


class HandView:
    def __init__(self, table: Table, equity: Mapping[int, Fraction] | None = None) -> None:
        """`equity` is each shown hand's, while the board is dealt out."""
        assert table.hand
        self._table, self._hand, self._betting = table, table.hand, table.hand.betting
        self._equity = equity or {}
        self._names = names(table.game)
        self._players = [self._names[entry] for entry in table.hand.entries]
        self._decided = table.stage not in (Stage.BETTING, Stage.RUNOUT)
        self._board = table.board
        self._stacks = table.hand.finishing_stacks if self._decided else self._betting.stacks

    def reply(self) -> Reply:
        table = self._table
        seats = [self._seat_line(seat) for seat in table.game.seats if self._is_shown(seat)]
        lines = *self._headline(), *self._board_and_pots(), "", *seats, *self._last_moves()
        stage = "Result" if self._decided else story.STREETS[table.dealt_to]
        embed = markup.embed(f"Hand {self._hand.number} · {stage}", *lines, colour=self._colour())
        embed.set_footer(text=f"{self._blinds()} · Game {table.number}")
        return Reply(embed, picture=self._picture(), controls=controls.at_table(table))

    def _colour(self) -> discord.Colour:
        if self._decided:
            return markup.COLOURS[Outcome.WON]
        return markup.COLOURS[Outcome.TIED] if self._table.reminded else markup.NEUTRAL

    def _headline(self) -> list[str]:
        table, player = self._table, self._betting.turn
        if table.stage is Stage.RUNOUT:
            return ["**All in.** Each figure is that hand's equity: its share of a pot on average."]
        if player is not None and table.waits_for_computer:
            return [f"**{self._players[player]}** is thinking."]
        if player is not None:
            owed = self._betting.to_call(player)
            choice = f", {owed:,} to call" if owed else ""
            deadline = f"<t:{int(table.since + table.clock)}:R>"
            return [f"**{self._players[player]}** to act{choice}. Time is up {deadline}."]
        lines = [f"**{line}.**" for line in story.awards(self._hand.awards, self._players)]
        if table.stage is Stage.PAUSED:
            ends = f"<t:{int(table.deadline)}:R>"
            lines.insert(0, f"**Paused:** everyone is away. Press **I'm back**, or it ends {ends}.")
        return lines

    def _board_and_pots(self) -> list[str]:
        lines = [f"Board: {markup.cards(self._board)}"] if self._board else []
        if not self._decided:
            collected = [f"{pot.chips:,}" for pot in pots.pots(self._betting)]
            split = f" (main {collected[0]}, side {listed(collected[1:])})" if collected[1:] else ""
            lines.append(f"Pot: **{self._betting.pot:,}**{split}")
        return lines

    def _seat_line(self, seat: Seat) -> str:
        player, betting = self._player(seat), self._betting
        name = f"**{self._names[seat.entry]}**:"
        if player is None:
            return f"{name} {seat.chips:,} · {'leaving' if seat.leaving else 'in from next hand'}"
        out = self._decided and not self._stacks[player]
        all_in = not self._decided and not self._stacks[player]
        notes = {
            "button": player == len(self._players) - 1,
            f"bet {betting.bets[player]:,}": betting.bets[player],
            f"won {self._won(player):,}": self._won(player),
            "folded": betting.folded[player],
            "all in": all_in,
            "out": out,
            "leaving" if seat.leaving else "away": (seat.leaving or seat.away) and not out,
        }
        parts = [f"{name} {self._stacks[player]:,}", *(note for note in notes if notes[note])]
        if hole := self._hand.shown.get(player):
            parts.append(f"{markup.cards(hole)} {self._what_it_makes(player)}")
        return "▸ " * (player == betting.turn) + " · ".join(parts)

    def _what_it_makes(self, player: int) -> str:
        if player in self._equity:
            return f"**{markup.chance(self._equity[player])}**"
        return story.with_article(self._hand.strengths[player])

    def _last_moves(self) -> list[str]:
        """A line for each street, or the last one's check would pass for a check on this one."""
        actions = self._betting.actions
        # Nobody misses a timeout because other moves followed at once.
        timeouts = [a for a in actions[:-_LAST_MOVES] if a.move.cause is Cause.TIMEOUT]
        lines = []
        for street, moves in groupby((*timeouts, *actions[-_LAST_MOVES:]), lambda a: a.street):
            told = ". ".join(story.action(a, self._players[a.player]) for a in moves)
            lines.append(f"*{story.STREETS[street]}:* {told}.")
        return ["", *lines] if lines else []

    def _blinds(self) -> str:
        game = self._table.game
        now, following = blinds_at(game.level), blinds_at(game.level + 1)
        left = game.hands_until_rise
        when = "next hand" if left == 1 else f"in {count(left, 'hand')}"
        return (
            f"Blinds {now.small:,}/{now.big:,}, then {following.small:,}/{following.big:,} {when}"
        )

    def _picture(self) -> OvalTable:
        game = self._table.game
        drawn = drawn_names(game)
        plates = tuple(
            self._plate(seat, drawn[seat.entry]) if self._is_shown(seat) else None
            for seat in game.seats
        )
        pot = f"Pot {self._betting.pot:,}"
        board = f"Board: {symbols(self._board)}." if self._board else "No board yet."
        alt_text = f"The table, as the text has it. {board} {pot}."
        return OvalTable(plates, self._board, pot, alt_text, self._unused_cards())

    def _plate(self, seat: Seat, name: str) -> Plate:
        player, betting = self._player(seat), self._betting
        if player is None:
            return Plate(name, f"{seat.chips:,}", PlateStyle.FOLDED, "Next hand")
        stack, bet = self._stacks[player], betting.bets[player]
        won = self._won(player)
        style = (
            PlateStyle.FOLDED
            if betting.folded[player] or (self._decided and not stack)
            else PlateStyle.IN
        )
        tag = f"{bet:,}" if bet else "Away" if seat.away else "Fold" * betting.folded[player]
        chips = f"{stack:,}" if stack else "Out" if self._decided else "All in"
        return Plate(
            name=name,
            chips=f"{float(self._equity[player]):.1%}" if player in self._equity else chips,
            style=PlateStyle.WINNER
            if won
            else PlateStyle.TO_ACT
            if player == betting.turn
            else style,
            tag=f"+{won:,}" if won else tag,
            alarm=not stack,
            cards=self._hand.shown.get(player, ()),
            has_button=player == len(self._players) - 1,
        )

    def _unused_cards(self) -> Cards:
        """At a showdown, those that are not among a winner's best five."""
        shown = self._hand.shown
        if not (self._decided and shown):
            return ()
        used = {
            card
            for award in self._hand.awards
            for winner in award.shares
            for card in max(combinations(shown[winner] + self._board, 5), key=strength)
        }
        return tuple(card for card in sum(shown.values(), self._board) if card not in used)

    def _won(self, player: int) -> int:
        return (
            sum(award.shares.get(player, 0) for award in self._hand.awards) if self._decided else 0
        )

    def _player(self, seat: Seat) -> int | None:
        entries = self._hand.entries
        return entries.index(seat.entry) if seat.entry in entries else None

    def _is_shown(self, seat: Seat) -> bool:
        return not seat.out or seat.entry in self._hand.entries
