"""Tells a finished hand move by move."""

from collections.abc import Mapping, Sequence

from bot.chat import markup
from bot.games.holdem.views import costly_calls
from bot.poker.cards import Cards
from bot.poker.holdem.analysis.calls import Verdict, calls_in
from bot.poker.holdem.betting import Street
from bot.poker.holdem.seat_view import SeatView
from bot.poker.language import say
from bot.poker.ranking import strength
from bot.text import story

# Discord allows 4,096 characters in the description of an embed.
_MOST_CHARACTERS = 4000


def story_lines(
    hand: SeatView,
    holes: Mapping[int, Cards],
    names: Mapping[int, str],
    verdicts: Sequence[Verdict] = (),
) -> list[str]:
    """Returns the hand's story. `holes` has the cards that the reader may see, by player."""
    betting = hand.betting
    players = [names[entry] for entry in hand.entries]
    blinds = story.stakes(betting.stakes)
    lines = [say("Blinds {blinds}; {name} had the button.", blinds=blinds, name=players[-1])]
    for player in sorted(holes):
        chips = betting.starting_stacks[player]
        name_and_chips = say("{name}, with {chips:,}", name=players[player], chips=chips)
        lines.append(f"{markup.cards(holes[player])} {name_and_chips}")
    moves = [story.action(action, players[action.player]) for action in betting.actions]
    equities = {verdict.call.position: verdict.equity for verdict in verdicts}
    for call in calls_in(hand, holes):
        note = costly_calls.note(call, equities.get(call.position), players)
        moves[call.position] += f"\n> {note}"
    for street in Street:
        if street.cards <= len(hand.board):
            lines += _street_lines(hand, street, moves)
    lines += _cards_that_played(hand, players)
    lines += [f"**{line}.**" for line in story.awards(hand.awards, players)]
    return _shortened(lines)


def street_heading(hand: SeatView, street: Street) -> str:
    name = f"**{story.STREETS[street]()}**"
    if street is Street.PREFLOP:
        return name
    return f"{name} {markup.cards(hand.board[: street.cards])}"


def _cards_that_played(hand: SeatView, players: list[str]) -> list[str]:
    """Names the two cards that each shown hand used, in a variant where exactly two play."""
    if not hand.variant.plays_exactly_two or not hand.board:
        return []
    lines = []
    for player, hole in hand.shown.items():
        five = hand.variant.best_five(hole, hand.board)
        two = markup.cards(card for card in hole if card in five)
        made = story.with_article(strength(five))
        lines.append(
            say("{name} played {cards} for {hand}", name=players[player], cards=two, hand=made)
        )
    return lines


def _street_lines(hand: SeatView, street: Street, moves: list[str]) -> list[str]:
    """Returns one street of the story. `moves` has the words for each action of the hand."""
    heading = street_heading(hand, street)
    told = zip(hand.betting.actions, moves, strict=True)
    return [heading, *(words for action, words in told if action.street is street)]


def _shortened(lines: list[str]) -> list[str]:
    """Drops lines from the middle until the story fits. Only very many raises make it too long."""
    for kept in range(len(lines) // 2, 0, -1):
        if len("\n".join(lines)) <= _MOST_CHARACTERS:
            break
        lines = [*lines[: kept - 1], say("… `/verify` has the moves between …"), *lines[-kept:]]
    return lines
