"""Finished events as files: every hand, one player's hands, and the results."""

from collections.abc import AsyncIterator, Iterable, Iterator
from datetime import UTC, datetime

from bot.games.holdem.store import hands, results
from bot.games.holdem.store.results import PlayerResult
from bot.poker.holdem.event.event import Event
from bot.poker.holdem.hand import PastHand
from bot.poker.holdem.history import phh, pokerstars
from bot.store.hands import Selection
from bot.store.sql import Sql
from bot.text import story
from bot.text.english import ordinal

RESULTS = (
    *("game", "form", "finished_at", "server_id", "season", "user_id", "name"),
    *("place", "entrants", "points", "board_points"),
)


def as_phh(event: Event, past: Iterable[PastHand], first_section: int = 1) -> Iterator[str]:
    """The sections of a .phhs file."""
    names = story.names(event.contestants)
    for section, (hand, _, _) in enumerate(past, first_section):
        source = phh.Source(event.seed, event.interaction_id, hand.number)
        yield phh.write(section, hand, [names[e] for e in hand.entries], event.number, source)


def as_seen_by(event: Event, past: Iterable[PastHand], entry: int) -> Iterator[str]:
    """The same for the hands that one player was dealt, with nothing that they did not see."""
    names = story.names(event.contestants)
    theirs = (hand for hand, _, _ in past if entry in hand.entries)
    for section, hand in enumerate(theirs, 1):
        players = [names[each] for each in hand.entries]
        yield phh.write_as_seen(section, hand, players, event.number, entry)


def for_trackers(event: Event, past: Iterable[PastHand], entry: int) -> Iterator[str]:
    names = pokerstars.safe_names(story.names(event.contestants))
    places = {e: ordinal(result.place) for e, result in event.results().items() if result.place}
    for each in past:
        if each.hand.is_over and entry in each.hand.entries:
            yield pokerstars.write(event, each, names, entry, places)


async def every_hand(sql: Sql, which: Selection) -> AsyncIterator[str]:
    written = 0
    async for event in results.every_finished(sql, which):
        for section in as_phh(event, await hands.every(sql, event), written + 1):
            written += 1
            yield section


async def hands_of(sql: Sql, which: Selection, user_id: int) -> AsyncIterator[str]:
    async for event in results.every_finished(sql, which, user_id):
        for own in event.contestants:
            if own.player and own.player.user_id == user_id:
                past = await hands.every(sql, event, own.entry)
                for hand in for_trackers(event, past, own.entry):
                    yield hand


async def result_rows(sql: Sql, which: Selection) -> AsyncIterator[tuple[object, ...]]:
    last = 0
    while finishes := await results.with_places(sql, which, last):
        for finish in finishes:
            yield _result_row(finish)
        last = finishes[-1].number


def _result_row(each: PlayerResult) -> tuple[object, ...]:
    player, finished_at = each.player, datetime.fromtimestamp(each.finished_at, UTC)
    return (
        *(each.number, each.form, finished_at.isoformat(), player.server_id, each.season),
        *(player.user_id, player.name, each.place, each.entrants),
        *(each.earned or 0, each.points or 0),
    )
