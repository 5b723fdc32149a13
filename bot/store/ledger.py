"""The one way that a hand is numbered, given a seed and stored with its totals."""

import json
import secrets
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager

from bot.poker.dealer import SEED_BYTES, commitment
from bot.poker.hand import Game, Hand, Player
from bot.poker.periods import Period
from bot.poker.record import Record
from bot.store.database import Transaction
from bot.store.rows import HAND_COLUMNS, RECORD_COLUMNS, hand_row, key, record_from, record_row

_NO_HANDS = Record()
_PLAYERS_AND_TOTALS = f"""
    SELECT players.user_id, players.server_id, seed, period, {RECORD_COLUMNS}
    FROM json_each(?) AS wanted
    CROSS JOIN players ON players.user_id = json_extract(wanted.value, '$[0]')
        AND players.server_id = json_extract(wanted.value, '$[1]')
    LEFT JOIN totals ON (totals.user_id, totals.server_id) = (players.user_id, players.server_id)
        AND game = ? AND period IN (?, ?, ?, ?)
"""
_SAVE_PLAYER = """
    INSERT INTO players (user_id, server_id, name, seed) VALUES (?, ?, ?, ?)
    ON CONFLICT (user_id, server_id) DO UPDATE SET name = excluded.name, seed = excluded.seed
"""
_SAVE_HAND = f"INSERT INTO hands ({HAND_COLUMNS}) VALUES ({', '.join('?' * 15)})"
_SAVE_TOTAL = f"""
    REPLACE INTO totals (user_id, server_id, game, period, rating, {RECORD_COLUMNS})
    VALUES ({", ".join("?" * 14)})
"""


def new_seed() -> bytes:
    return secrets.token_bytes(SEED_BYTES)


class Ledger:
    """Some players' seeds and totals, read at once, changed in memory and written at once.

    So fifty hands cost no more trips to the database than one does.
    """

    def __init__(self, players: Iterable[Player], game: Game, now: int) -> None:
        self._game = game
        self._periods = {period: period.key(now) for period in Period}
        self._players = {key(player): player for player in players}  # the latest name wins
        self._seeds: dict[tuple[int, int], bytes] = {}
        self._totals: dict[tuple[int, int, str], Record] = {}
        self._hands: list[Hand] = []
        self._last_number = 0

    @staticmethod
    @asynccontextmanager
    async def open(
        sql: Transaction, players: Iterable[Player], game: Game, now: int
    ) -> AsyncIterator["Ledger"]:
        ledger = Ledger(players, game, now)
        await ledger._load(sql)
        yield ledger
        await ledger._save(sql)

    def next_number(self) -> int:
        self._last_number += 1
        return self._last_number

    def take_seed(self, player: Player) -> bytes:
        """The player's committed seed. A new one takes its place, so no two hands share one."""
        seed, self._seeds[key(player)] = self._seeds[key(player)], new_seed()
        return seed

    def next_commitment(self, player: Player) -> str:
        return commitment(self._seeds[key(player)])

    def record(self, player: Player, period: Period = Period.ALL) -> Record:
        return self._totals.get((*key(player), self._periods[period]), _NO_HANDS)

    def add(self, hand: Hand) -> None:
        self._hands.append(hand)
        for period in self._periods.values():
            total = (*key(hand.player), period)
            self._totals[total] = self._totals.get(total, _NO_HANDS).after(hand)

    async def _load(self, sql: Transaction) -> None:
        (self._last_number,) = await sql.one("SELECT last_hand_number FROM state")
        wanted = json.dumps(list(self._players))
        for row in await sql.run(_PLAYERS_AND_TOTALS, wanted, self._game, *self._periods.values()):
            user_id, server_id, seed, period = row[:4]
            self._seeds[user_id, server_id] = seed
            if period:
                self._totals[user_id, server_id, period] = record_from(row[4:])
        self._seeds |= {who: new_seed() for who in self._players if who not in self._seeds}

    async def _save(self, sql: Transaction) -> None:
        await sql.run("UPDATE state SET last_hand_number = ?", self._last_number)
        await sql.run_many(
            _SAVE_PLAYER,
            [(*who, player.name, self._seeds[who]) for who, player in self._players.items()],
        )
        await sql.run_many(_SAVE_HAND, [hand_row(hand) for hand in self._hands])
        played = {key(hand.player) for hand in self._hands}
        game = self._game
        await sql.run_many(
            _SAVE_TOTAL,
            [
                (user_id, server_id, game.value, period, record.rating(game), *record_row(record))
                for (user_id, server_id, period), record in self._totals.items()
                if (user_id, server_id) in played
            ],
        )
