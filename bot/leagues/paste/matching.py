"""Finds the member that each pasted line names, among known players first and then by search."""

import asyncio
import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterable
from enum import Enum, auto
from typing import NamedTuple

from bot.chat.context import Context
from bot.chat.routes.failures import Undelivered
from bot.chat.routes.guild import MOST_MEMBERS_FOUND
from bot.leagues.paste.reading import Line, Reading
from bot.leagues.store import pastes
from bot.poker.hand import Player
from bot.poker.reading import tidy

_LONGEST_MEMBER_NAME = 32
# The bot tells two people of one name apart by the end of their ids, as in `Alex (#0042)`.
_TAGGED = re.compile(r"(?P<name>.+) \(#(?P<tag>\d{4})\)")


class Problem(Enum):
    """Why a line is left out."""

    NO_POINTS = auto()
    UNCLEAR_NUMBER = auto()
    NOT_FOUND = auto()
    SHARED_NAME = auto()
    REPEATED = auto()
    SEARCH_FAILED = auto()


class Matches(NamedTuple):
    cells_by_player: dict[Player, list[str]]
    # These are the lines as they were pasted.
    left_out: dict[Problem, list[str]]


class _Directory:
    """People, by the names that they go by."""

    def __init__(self) -> None:
        self._by_name: dict[str, set[Player]] = defaultdict(set)

    def add(self, player: Player, names: Iterable[str]) -> None:
        for name in names:
            self._by_name[_comparable(name)].add(player)

    def match(self, readings: list[Reading]) -> tuple[Player, Reading] | Problem:
        """Returns the first reading that names anybody, provided that it names just one person."""
        for reading in readings:
            people = self._called(reading.name)
            if len(people) > 1:
                return Problem.SHARED_NAME
            if people:
                return people[0], reading
        return Problem.NOT_FOUND

    def _called(self, name: str) -> list[Player]:
        if tagged := _TAGGED.fullmatch(name):
            namesakes = self._by_name[_comparable(tagged["name"])]
            return [each for each in namesakes if each.user_id % 10_000 == int(tagged["tag"])]
        return list(self._by_name[_comparable(name)])


async def match(ctx: Context, lines: list[Line]) -> Matches:
    known = _Directory()
    for player in await ctx.read(pastes.known_players, ctx.server_id):
        known.add(player, [player.name])
    # A search can take seconds, and the server's games must not wait for it.
    ctx.step_aside()
    outcomes = await asyncio.gather(*(_match_line(ctx, known, line) for line in lines))
    times_named = Counter(each[0] for each in outcomes if not isinstance(each, Problem))
    matches = Matches({}, defaultdict(list))
    for line, outcome in zip(lines, outcomes, strict=True):
        if isinstance(outcome, Problem):
            matches.left_out[outcome].append(line.text)
            continue
        player, reading = outcome
        if times_named[player] > 1:
            matches.left_out[Problem.REPEATED].append(line.text)
        else:
            matches.cells_by_player[player] = reading.cells
    return matches


async def _match_line(
    ctx: Context, known: _Directory, line: Line
) -> tuple[Player, Reading] | Problem:
    if not line.readings:
        return Problem.NO_POINTS
    outcome = known.match(line.readings)
    if outcome is not Problem.NOT_FOUND:
        return outcome
    try:
        return await _search(ctx, line.readings)
    except Undelivered:
        return Problem.SEARCH_FAILED


async def _search(ctx: Context, readings: list[Reading]) -> tuple[Player, Reading] | Problem:
    """Searches for the shortest name first, since that also finds the names that start with it."""
    found = _Directory()
    fully_searched: list[str] = []
    outcome: tuple[Player, Reading] | Problem = Problem.NOT_FOUND
    for name in sorted((_untagged(reading.name) for reading in readings), key=len):
        if name.startswith(tuple(fully_searched)):
            continue
        members = await ctx.guild.members_called(name[:_LONGEST_MEMBER_NAME])
        if len(members) == MOST_MEMBERS_FOUND:
            # Discord has cut the list short, so it may lack a second member of this name.
            outcome = Problem.SHARED_NAME
            continue
        fully_searched.append(name)
        for member in members:
            if not member.bot:
                found.add(ctx.named(member), [member.display_name, member.name])
        if (matched := found.match(readings)) is not Problem.NOT_FOUND:
            return matched
    return outcome


def _untagged(name: str) -> str:
    tagged = _TAGGED.fullmatch(name)
    return tagged["name"] if tagged else name


def _comparable(name: str) -> str:
    """Returns a name in a form that ignores capitals, spacing and decorative styles of letters."""
    plain = unicodedata.normalize("NFKC", tidy(name)).casefold().replace("’", "'")
    return " ".join(plain.split())
