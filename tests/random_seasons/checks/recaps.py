"""Every figure in a recap or in results is true of the hands that were played."""

import math
import random
import re
from collections import Counter
from functools import lru_cache
from itertools import combinations

from bot.poker.cards import DECK
from tests.random_seasons.checks.ledger import Ledger

_TITLE = re.compile(r"(?s)(?:Game|Tournament) over after ([\d,]+) hand.* (\d+) · Commitment")
_ROW = re.compile(r"(?m)^\*\*(\d+)\w\w\*\* (.*?)(?: · (.*))?$")
_FIGURE = re.compile(r"(?m)^\*\*([\w ]+):\*\* (.*)$")
_TAG = re.compile(r" \\?\(no\\?\. \d+\\?\)")  # It tells two deleted players apart.
_MOST_BOARDS = 1000  # This is enough to try every board after the flop.
_SAMPLING_ERROR = 0.07  # This is over four standard errors.


class Recaps:
    def __init__(self, world):
        self.world, self.stored = world, world.stored
        self._tournaments = {}  # This has the season's ranks at the last commit, for each in play.
        self._ranks_around = {}  # This has the ranks before and after each that has ended.

    def check_commit(self):
        in_play = "SELECT number, server_id FROM holdem_events WHERE stage = 'playing'"
        in_play = dict(map(tuple, self.stored.rows(f"{in_play} AND form = 'tournament'")))
        for number, (server_id, before) in self._tournaments.items():
            if number not in in_play and not self.world.has_just_deleted:
                self._ranks_around[number] = before, self._ranks(server_id)
        self._tournaments = {
            number: (server_id, self._ranks(server_id)) for number, server_id in in_play.items()
        }

    def check_message(self, message):
        text = _TAG.sub("", message.text)
        title = _TITLE.search(text)
        event = title and self.stored.row("SELECT * FROM holdem_events WHERE number = ?", title[2])
        if not event or self.world.has_just_deleted:
            return
        night = _Night(self.stored, event)
        assert _number(title[1]) == night.hands_played, f"{night.hands_played} hands: {text}"
        for place, name, rest in _ROW.findall(text):
            assert night.has_row(int(place), name, rest), f"the row of {name} is false: {text}"
        checks = {
            "Last hand": night.is_last_hand,
            "Biggest pot": night.is_biggest_pot,
            "Worst beat": night.is_worst_beat,
            "Most knockouts": night.is_most_knockouts,
            "Season": lambda told: self._is_leader(event, told),
            "Climbed most": lambda told: self._has_climbed_most(event, night, told),
        }
        for name, told in _FIGURE.findall(text):
            assert checks[name](told), f"a recap's figure is false: {name}: {told}"

    def _is_leader(self, event, told):
        """`Books` holds the season's points to the results that were posted."""
        names, points = re.fullmatch(r"(.*) leads? with (\S+) points?", told).groups()
        return _is_most(self._points(event["server_id"]).items(), names, _number(points))

    def _has_climbed_most(self, event, night, told):
        if event["number"] not in self._ranks_around:  # A deletion moved the ranks as well.
            return True
        before, after = self._ranks_around[event["number"]]
        names, places = re.fullmatch(r"(.*), by (\d+) places?", told).groups()
        climbers = before.keys() & after.keys() & set(night.names.values())
        return _is_most(
            [(name, before[name] - after[name]) for name in climbers], names, int(places)
        )

    def _points(self, server_id):
        latest = """SELECT name, points FROM season_totals
            JOIN visible_players USING (user_id, server_id)
            WHERE server_id = ?1
                AND season = (SELECT max(number) FROM seasons WHERE server_id = ?1)"""
        return dict(map(tuple, self.stored.rows(latest, server_id)))

    def _ranks(self, server_id):
        points = self._points(server_id)
        return {
            name: 1 + sum(other > own for other in points.values()) for name, own in points.items()
        }


class _Night:
    """One finished game or tournament. Each `told` is what a recap says after a figure's name."""

    def __init__(self, stored, event):
        number = event["number"]
        dealt = stored.rows("SELECT number FROM holdem_hands WHERE event = ? ORDER BY 1", number)
        ledgers = [Ledger(stored, number, hand) for (hand,) in dealt]
        self._ledgers = [each for each in ledgers if each.after]
        self.hands_played = len(self._ledgers)
        seats = """SELECT entry, computer, name, place, points, season_points FROM holdem_seats
            LEFT JOIN holdem_players USING (event, entry)
            LEFT JOIN visible_players USING (user_id, server_id) WHERE event = ?"""
        self._event, self._seats = event, stored.rows(seats, number)
        self.names = {seat["entry"]: _name(seat) for seat in self._seats}

    def has_row(self, place, name, rest):
        named = [seat for seat in self._seats if _name(seat) == name]
        return any(self._is_row_of(seat, place, rest) for seat in named)

    def is_last_hand(self, told):
        return self._is_payout(self._ledgers[-1], told)

    def is_biggest_pot(self, told):
        most = max(sum(each.winnings()) for each in self._ledgers)
        biggest = (each for each in self._ledgers if sum(each.winnings()) == most)
        return any(self._is_payout(each, told) for each in biggest)

    def is_worst_beat(self, told):
        name, percent = re.fullmatch(r"(.*) lost with (?:over )?([\d.]+)%", told).groups()
        chance, is_theirs = float(percent) / 100, False
        for ledger in (each for each in self._ledgers if each.hand.ends_early):
            shares, error = _equities(ledger.hand)
            for player in (each for each in shares if not ledger.winnings()[each]):
                if shares[player] > chance + error:
                    return False
                if self.names[ledger.entries[player]] == name and shares[player] > chance - error:
                    is_theirs = True
        return is_theirs and chance >= 0.5

    def is_most_knockouts(self, told):
        names, most = re.fullmatch(r"(.*), (\d+)(?: each)?", told).groups()
        made = Counter(entry for ledger in self._ledgers for entry in ledger.knockouts())
        return _is_most([(self.names[entry], made[entry]) for entry in made], names, int(most))

    def _is_row_of(self, seat, place, rest):
        """Places and points are stored for people alone, and `quiet` checks that they add up."""
        if chips := re.search(r"([\d,]+) chip", rest):
            stacks = [
                each.after[each.entries.index(seat["entry"])]
                for each in self._ledgers
                if seat["entry"] in each.entries
            ]
            last = stacks[-1] if stacks else 0  # Whoever had none has entered since.
            if _number(chips[1]) != (last or self._event["chips"]):
                return False
        if not seat["name"]:
            return True
        points = re.search(r"\+([\d,]+) point", rest)
        earned = seat["points" if self._event["form"] == "game" else "season_points"]
        return place == seat["place"] and (_number(points[1]) if points else 0) == (earned or 0)

    def _is_payout(self, ledger, told):
        whole, _, shares = told.rpartition(" in all: ")
        said = [share.split(" to ") for share in re.split(", | and ", shares)]
        winnings = ledger.winnings()
        paid = zip(ledger.entries, winnings, strict=True)
        winners = sorted((chips, self.names[entry]) for entry, chips in paid if chips)
        if whole and _number(whole) != sum(winnings):
            return False
        return sorted((_number(chips), name) for chips, name in said if chips != "0") == winners


def _name(seat):
    if seat["computer"]:
        return f"🤖\N{NO-BREAK SPACE}Computer {seat['computer']}"
    return seat["name"] or "Deleted player"


def _is_most(figures, names, figure):
    """`names` is one name, two names, or one and a count of the others."""
    best = [name for name, theirs in figures if theirs == figure]
    if any(theirs > figure for _, theirs in figures):
        return False
    if several := re.fullmatch(r"(.*) and (\d+) others", names):
        return several[1] in best and len(best) == 1 + int(several[2])
    return sorted(names.split(" and ")) == sorted(best)


@lru_cache(maxsize=200)
def _equities(hand):
    """Gives each shown hand's share of the main pot, and how far that may be from the truth."""
    board, shown = hand.board[: hand.betting.street.cards], hand.shown
    unseen = [card for card in DECK if card not in sum(shown.values(), board)]
    to_come, chance = 5 - len(board), random.Random(0)
    if math.comb(len(unseen), to_come) <= _MOST_BOARDS:
        endings, error = list(combinations(unseen, to_come)), 0.0011  # The recap rounds.
    else:
        endings = [tuple(chance.sample(unseen, to_come)) for _ in range(_MOST_BOARDS)]
        error = _SAMPLING_ERROR
    shares = dict.fromkeys(shown, 0.0)
    for ending in endings:
        strengths = {
            each: hand.variant.quick_strength(shown[each], board + ending) for each in shown
        }
        winners = [each for each in shown if strengths[each] == max(strengths.values())]
        for winner in winners:
            shares[winner] += 1 / len(winners) / len(endings)
    return shares, error


def _number(written):
    return int(written.replace(",", "").replace("\N{MINUS SIGN}", "-"))
