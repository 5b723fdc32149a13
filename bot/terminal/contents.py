"""What a database holds, in a line, so that a wrong move or restore shows at once."""

from datetime import UTC, datetime
from pathlib import Path

from bot.store.connecting import connect
from bot.text.english import count


async def describe_contents(path: Path) -> str:
    """For a database of any format."""
    async with connect(path) as sql:
        hands = await sql.value("SELECT count(*) FROM hands")
        times = [await sql.value("SELECT played_at FROM hands ORDER BY id DESC LIMIT 1")]
        either_name = "name IN ('holdem_events', 'holdem_games')"  # the second up to format 10
        if events := await sql.value(f"SELECT name FROM sqlite_master WHERE {either_name}"):
            hands += await sql.value("SELECT count(*) FROM holdem_hands")
            times.append(await sql.value(f"SELECT max(since) FROM {events} WHERE hand_number > 0"))
    if not hands:
        return "0 hands"
    last = datetime.fromtimestamp(max(filter(None, times), default=0), UTC)
    return f"{count(hands, 'hand')}, the last on {last:%Y-%m-%d}"
