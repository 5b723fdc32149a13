"""Reads knockouts from the file that a player downloads for a hand tracker."""

import re

_STACK = re.compile(r"(?m)^Seat \d+: (.*) \((\d+) in chips\)$")
_ANTE = re.compile(r"(?m)^(.*): posts the ante (\d+)")
_ALL_IN = re.compile(r"(?m)^(.*): .* and is all-in$")
_RETURNED = re.compile(r"(?m)^Uncalled bet \((\d+)\) returned to (.*)$")
_COLLECTED = re.compile(r"(?m)^(.*) collected \d+ from (.*)$")


def knocked_out_by(name, file):
    """Yields the name of each player whose last pot this player won or shared."""
    for hand in file.split("PokerStars Hand")[1:]:
        for loser, winners in _knockouts(hand):
            if name in winners:
                yield loser


def _knockouts(hand):
    """Yields each player who lost all their chips, with the winners of their last pot."""
    stacks = {name: int(chips) for name, chips in _STACK.findall(hand)}
    antes = {name: int(chips) for name, chips in _ANTE.findall(hand)}
    returned = {name: int(chips) for chips, name in _RETURNED.findall(hand)}
    all_in_bets = {
        name: stacks[name] - antes.get(name, 0)
        for name in _ALL_IN.findall(hand)
        if name not in returned
    }
    # The file pays the last side pot first, and the main pot last.
    winners_by_pot = {}
    for winner, pot in reversed(_COLLECTED.findall(hand)):
        winners_by_pot.setdefault(pot, set()).add(winner)
    pots = list(winners_by_pot.values())
    for name, bet in all_in_bets.items():
        if not any(name in winners for winners in pots):
            # Each smaller all-in bet closed a pot below this player's last one.
            smaller_bets = {other for other in all_in_bets.values() if other < bet}
            yield name, pots[len(smaller_bets)]
