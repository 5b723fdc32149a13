"""A finished hand, move by move."""

from collections.abc import Mapping

from bot.chat import markup
from bot.poker.cards import Cards
from bot.poker.holdem.betting import Street
from bot.poker.holdem.seat_view import SeatView
from bot.text import story

_ROOM = 4000  # characters, of the 4,096 that Discord allows


def story_lines(hand: SeatView, holes: Mapping[int, Cards], called: Mapping[int, str]) -> list[str]:
    """`holes` are the players' cards that the reader may see."""
    betting, players = hand.betting, [called[entry] for entry in hand.entries]
    lines = [f"Blinds {story.stakes(betting.stakes)}; {players[-1]} had the button."]
    for player in sorted(holes):
        chips = betting.starting_stacks[player]
        lines.append(f"{markup.cards(holes[player])} {players[player]}, with {chips:,}")
    for street in (street for street in Street if street.cards <= len(hand.board)):
        board = f" {markup.cards(hand.board[: street.cards])}" if street else ""
        moves = [story.action(a, players[a.player]) for a in betting.actions if a.street is street]
        lines += [f"**{story.STREETS[street]}**{board}", *moves]
    return _fitted(lines + [f"**{line}.**" for line in story.awards(hand.awards, players)])


def _fitted(lines: list[str]) -> list[str]:
    """A long war of least raises loses its middle."""
    for kept in range(len(lines) // 2, 0, -1):
        if len("\n".join(lines)) <= _ROOM:
            break
        lines = [*lines[: kept - 1], "… `/verify` has the moves between …", *lines[-kept:]]
    return lines
