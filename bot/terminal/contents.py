"""Says in a line what a database holds, so that a wrong move or restore is noticed at once."""

from datetime import UTC, datetime
from pathlib import Path

from bot.games.holdem.store import sizes
from bot.store import hands, schema
from bot.text.english import count


async def describe_contents(path: Path) -> str:
    """Returns a phrase such as "3 hands, the last on 2026-01-01"."""
    async with schema.snapshot(path) as sql:
        played = [await hands.played_so_far(sql), await sizes.played_so_far(sql)]
    total = sum(each.hands for each in played)
    if not total:
        return "0 hands"
    last = datetime.fromtimestamp(max(each.last_played_at for each in played), UTC)
    return f"{count(total, 'hand')}, the last on {last:%Y-%m-%d}"
