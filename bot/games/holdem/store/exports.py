"""Writes finished events out for files: every hand, one player's hands, or the results."""

from collections.abc import AsyncIterator, Iterable, Iterator
from datetime import UTC, datetime

from bot.games.holdem.store import hands, results
from bot.games.holdem.store.results import PlayerResult
from bot.poker.holdem.event.event import Event
from bot.poker.holdem.hand import PastHand
from bot.poker.holdem.history import phh, pokerstars
from bot.poker.language import ENGLISH, speaking
from bot.store.hands import Selection
from bot.store.sql import Sql
from bot.text import story
from bot.text.figures import ordinal

# These are the headings of the columns that `result_rows` yields.
RESULTS = (
    "game",
    "form",
    "finished_at",
    "server_id",
    "season",
    "user_id",
    "name",
    "place",
    "entrants",
    "points",
    "board_points",
)


def as_phh(event: Event, past: Iterable[PastHand], first_section: int = 1) -> Iterator[str]:
    """Yields each hand, with all of its cards, as a section of a .phhs file."""
    names = _english_names(event)
    for section, (hand, _, _) in enumerate(past, first_section):
        players = [names[entry] for entry in hand.entries]
        source = phh.Source(event.seed, event.interaction_id, hand.number)
        yield phh.write(section, hand, players, event.number, source)


def as_seen_by(event: Event, past: Iterable[PastHand], entry: int) -> Iterator[str]:
    """Yields one player's hands as sections of a .phhs file, with only the cards that they saw."""
    names = _english_names(event)
    theirs = (hand for hand, _, _ in past if entry in hand.entries)
    for section, hand in enumerate(theirs, 1):
        players = [names[each] for each in hand.entries]
        yield phh.write_as_seen(section, hand, players, event.number, entry)


def for_trackers(event: Event, past: Iterable[PastHand], entry: int) -> Iterator[str]:
    """Yields one player's finished hands in the PokerStars format, which trackers can import."""
    names = pokerstars.safe_names(_english_names(event))
    with speaking(ENGLISH):
        places = {
            each: ordinal(result.place) for each, result in event.results().items() if result.place
        }
    for past_hand in past:
        if past_hand.hand.is_over and entry in past_hand.hand.entries:
            yield pokerstars.write(event, past_hand, names, entry, places)


async def every_hand(sql: Sql, which: Selection) -> AsyncIterator[str]:
    """Yields every hand of the selected events as the sections of one .phhs file."""
    written = 0
    async for event in results.every_finished(sql, which):
        for section in as_phh(event, await hands.every(sql, event), written + 1):
            written += 1
            yield section


async def hands_of(sql: Sql, which: Selection, user_id: int) -> AsyncIterator[str]:
    """Yields one user's hands from the selected events, in the PokerStars format."""
    async for event in results.every_finished(sql, which, user_id):
        for own in event.contestants:
            if own.player and own.player.user_id == user_id:
                past = await hands.every(sql, event, own.entry)
                for hand in for_trackers(event, past, own.entry):
                    yield hand


async def result_rows(sql: Sql, which: Selection) -> AsyncIterator[tuple[object, ...]]:
    """Yields a row for each person in each selected game and tournament, oldest first."""
    last_event = 0
    while batch := await results.with_places(sql, which, last_event):
        for result in batch:
            yield _result_row(result)
        last_event = batch[-1].number


def _english_names(event: Event) -> dict[int, str]:
    """Returns names that are the same in every language, so a tracker knows a computer again."""
    with speaking(ENGLISH):
        return story.names(event.contestants)


def _result_row(result: PlayerResult) -> tuple[object, ...]:
    return (
        result.number,
        result.form,
        datetime.fromtimestamp(result.finished_at, UTC).isoformat(),
        result.player.server_id,
        result.season,
        result.player.user_id,
        result.player.name,
        result.place,
        result.entrants,
        result.earned or 0,
        result.points or 0,
    )
