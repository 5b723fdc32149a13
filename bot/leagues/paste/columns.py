"""Picks the points out of the cells that follow each name."""

from collections import Counter
from collections.abc import Mapping

from bot.leagues.typed_points import is_number, read_points
from bot.poker.hand import Player


def with_numbers(cells_by_player: Mapping[Player, list[str]]) -> list[int]:
    """Returns the columns in which most lines have a number, or else the likeliest column."""
    numbers_by_column = Counter(
        column
        for cells in cells_by_player.values()
        for column, cell in enumerate(cells)
        if is_number(cell)
    )
    half = len(cells_by_player) / 2
    columns = [column for column, numbers in numbers_by_column.items() if numbers > half]
    return sorted(columns) or [min(numbers_by_column, default=0)]


def points_in(cells_by_player: Mapping[Player, list[str]], column: int) -> dict[Player, int]:
    """Returns each player's points, leaving out those whose points are not plain to see."""
    is_only_column = len(with_numbers(cells_by_player)) == 1
    points_by_player = {}
    for player, cells in cells_by_player.items():
        # Where the others have one number, `Ann 1 200` could mean 1, 200 or 1200.
        has_extra_number = is_only_column and sum(map(is_number, cells)) > 1
        if column < len(cells) and not has_extra_number:
            points = read_points(cells[column])
            if points is not None:
                points_by_player[player] = points
    return points_by_player
