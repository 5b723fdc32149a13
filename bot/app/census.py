"""What a database holds, in a line, so that a wrong move or restore shows at once."""

from datetime import UTC, datetime
from pathlib import Path

from bot.store.connecting import connect
from bot.store.sql import Sql
from bot.text.english import count


def census(path: Path) -> str:
    """For a database of any format."""
    with connect(path) as connection:
        sql = Sql(connection)
        hands = sql.value("SELECT count(*) FROM hands")
        times = [sql.value("SELECT played_at FROM hands ORDER BY id DESC LIMIT 1")]
        if sql.one("SELECT 1 FROM sqlite_master WHERE name = 'holdem_hands'"):
            hands += sql.value("SELECT count(*) FROM holdem_hands")
            times.append(sql.value("SELECT max(since) FROM holdem_games WHERE hand_number > 0"))
    if not hands:
        return "0 hands"
    last = datetime.fromtimestamp(max(filter(None, times), default=0), UTC)
    return f"{count(hands, 'hand')}, the last on {last:%Y-%m-%d}"
