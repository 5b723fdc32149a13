"""Each hand is played at the stakes that were announced. The ladders are copied from the rules."""

import re

from tests.random_seasons.checks.ledger import Ledger

_GAME_BIG_BLINDS = 20, 30, 50, 100, 150, 200, 300, 400, 600, 1000
_HANDS_A_LEVEL = {"quick": 4, "normal": 8, "long": 16}
_TOURNAMENT_BIG_BLINDS = 20, 30, 40, 60, 80, 100, 150
_FIRST_LEVEL_WITH_ANTE = 3  # Levels count from 0.

_EVENT = re.compile(r"holdem-more:(\d+)")
_STAKES = r"([\d,]*\d)/([\d,]*\d)(?:, ante ([\d,]*\d))?"
_OF_THIS_HAND = re.compile(rf"(?m)^Hand (\d+) · Blinds {_STAKES}")
_OF_A_LATER_HAND = re.compile(rf"(?m)^Hand (\d+) · Blinds .*, {_STAKES} (?:next|in (\d+)) hand")
_OF_THE_NEXT_LEVEL = re.compile(rf"Next {_STAKES}, <t:")


class Stakes:
    def __init__(self, world):
        self.stored = world.stored
        self._levels = {}  # This has each tournament's level as it was at the last commit.
        self._dealt, self._paid = set(), set()  # These hold an event and a hand, once checked.

    def check_commit(self):
        for event in self.stored.rows("SELECT * FROM holdem_events WHERE stage = 'playing'"):
            number, level = event["number"], _level_by_time(event)
            # Several changes can share a commit, so a level may have ended in this one.
            earlier, self._levels[number] = self._levels.get(number, level), level
            in_play = """SELECT number, finishing_stacks FROM holdem_hands WHERE event = ?1
                AND number IN (SELECT hand FROM holdem_tables WHERE event = ?1)"""
            for hand, finishing_stacks in self.stored.rows(in_play, number):
                if (number, hand) not in self._dealt:
                    self._dealt.add((number, hand))
                    self._check_deal(event, hand, {earlier, level})
                if finishing_stacks and (number, hand) not in self._paid:
                    self._paid.add((number, hand))
                    self._check_payment(number, hand)

    def check_message(self, message):
        found = _EVENT.search(str(message.controls))
        event = found and self.stored.row("SELECT * FROM holdem_events WHERE number = ?", found[1])
        if not event:
            return
        if shown := _OF_THIS_HAND.search(message.text):
            played = """SELECT small_blind, big_blind, ante FROM holdem_hands
                WHERE event = ? AND number = ?"""
            stakes = self.stored.row(played, event["number"], shown[1])
            assert _amounts(shown, 2) == tuple(stakes), f"other stakes are played: {shown[0]}"
        if shown := _OF_A_LATER_HAND.search(message.text):
            due = _announced(event, hand=int(shown[1]) + int(shown[5] or 1), level=0)
            assert _amounts(shown, 2) == due, f"{due} will be played, and not as in: {shown[0]}"
        if shown := _OF_THE_NEXT_LEVEL.search(message.text):
            level = _level_by_time(event)  # It may have risen while the message was on its way.
            due = [_announced(event, hand=0, level=each) for each in (level, level + 1)]
            assert _amounts(shown, 1) in due, f"{due[-1]} comes next, and not as in: {shown[0]}"

    def _check_deal(self, event, hand, levels):
        ledger = Ledger(self.stored, event["number"], hand)
        stack, allowed = ledger.before[ledger.big_blinds_payer], []
        for level in levels:
            small, big, ante = _announced(event, hand, level)
            allowed.append((small, big, min(ante, max(0, stack - big))))
        played = ledger.small_blind, ledger.big_blind, ledger.ante
        assert played in allowed, f"hand {hand} is played at {played}, and not at {allowed}"

    def _check_payment(self, event, hand):
        """A blind or an ante that stayed in its payer's stack would show up as winnings."""
        ledger = Ledger(self.stored, event, hand)
        winnings, pot = ledger.winnings(), sum(ledger.bets()) + ledger.ante
        taken = sum(winnings[player] for player in ledger.still_in)
        assert min(winnings) >= 0 and taken == pot, f"hand {hand} paid {winnings} of {pot}"
        assert ledger.hand.betting.pot == pot, f"the pot of hand {hand} is not {pot}"


def _level_by_time(event):
    return int(event["played"] // event["level_lasts"]) if event["level_lasts"] else 0


def _announced(event, hand, level):
    """A game's stakes go by the hand, and a tournament's by the level."""
    big, ante = 20, 0
    if event["form"] == "game":
        level = (hand - 1) // _HANDS_A_LEVEL[event["pace"]]
        listed = min(level, len(_GAME_BIG_BLINDS) - 1)
        big = _GAME_BIG_BLINDS[listed] * 2 ** (level - listed)
    elif event["form"] == "tournament":
        rounds, step = divmod(_steps_skipped(event) + level, len(_TOURNAMENT_BIG_BLINDS))
        big = _TOURNAMENT_BIG_BLINDS[step] * 10**rounds
        if level >= _FIRST_LEVEL_WITH_ANTE and event["variant"] != "omaha":
            ante = big
    return big // 2, big, ante


def _steps_skipped(event):
    """A tournament skips each big blind under 60 of which a stack would hold more than 200."""
    if not event["skips_small_blinds"]:
        return 0
    return sum(big < 60 and event["chips"] / big > 200 for big in _TOURNAMENT_BIG_BLINDS)


def _amounts(found, first_group):
    written = found.group(first_group, first_group + 1, first_group + 2)
    return tuple(int((each or "0").replace(",", "")) for each in written)
