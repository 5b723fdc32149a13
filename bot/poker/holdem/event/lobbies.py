"""The ways in which an event starts. Each class here is a `Lobby`."""

from dataclasses import dataclass, replace

from bot.poker.holdem.entrant import Entrant
from bot.poker.holdem.event.dealing import end_event, start_event
from bot.poker.holdem.event.part_states import CheckInState
from bot.poker.holdem.event.stages import LONGEST_WAIT_SECONDS, Ending, EventStage
from bot.poker.holdem.event.state import S, State
from bot.poker.outage import Outage

# Check-in opens this many seconds before the start.
CHECK_IN = 10 * 60
# A tournament is called off if the bot comes back this many seconds or more after its start.
MISSED_AFTER = 60 * 60
_WAIT_FOR_SECOND_PLAYER_SECONDS = 5 * 60
_WAIT_FOR_HOST_SECONDS = 60 * 60
# An outage up to this long is not worth making everyone check in again.
_BRIEF_OUTAGE_SECONDS = 60


@dataclass(frozen=True)
class WaitsForStart:
    """Everyone who has joined is dealt in when someone presses `Start`."""

    def deadline(self, event: State) -> float:
        return event.since + LONGEST_WAIT_SECONDS

    def is_ready(self, event: State, entrant: Entrant) -> bool:
        return True

    def after_join(self, event: S, entrant: Entrant, interaction_id: int, now: float) -> S:
        return event

    def after_leave(self, event: S, now: float) -> S:
        if event.people_in:
            return event
        return end_event(event, Ending.NEVER_STARTED, now)

    def at_deadline(self, event: S, now: float) -> S:
        return end_event(event, Ending.NEVER_STARTED, now)

    def after_outage(self, event: S, outage: Outage) -> S:
        return event


@dataclass(frozen=True)
class StartsWithTwo(WaitsForStart):
    """Play starts by itself as soon as there are two players."""

    def after_join(self, event: S, entrant: Entrant, interaction_id: int, now: float) -> S:
        if event.has_enough:
            return start_event(event, interaction_id, now)
        return event


@dataclass(frozen=True)
class CheckIn:
    """People enter in advance, and those who check in shortly before the start are dealt in."""

    def deadline(self, event: State) -> float:
        starts_at = event.check_in.starts_at
        if starts_at is None:
            return event.since + _WAIT_FOR_HOST_SECONDS
        if event.stage is EventStage.LOBBY:
            return starts_at - CHECK_IN
        if event.check_in.is_late:
            return starts_at + _WAIT_FOR_SECOND_PLAYER_SECONDS
        return starts_at

    def is_ready(self, event: State, entrant: Entrant) -> bool:
        return entrant.entry in event.check_in.checked_in or not entrant.is_person

    def after_join(self, event: S, entrant: Entrant, interaction_id: int, now: float) -> S:
        """Checks the entrant in if check-in is open, which may start a tournament that is late."""
        if event.stage is EventStage.LOBBY:
            return event
        check_in = replace(event.check_in, checked_in=event.check_in.checked_in | {entrant.entry})
        event = replace(event, check_in=check_in, interaction_id=interaction_id)
        if check_in.is_late:
            return self.at_deadline(event, now)
        return event

    def after_leave(self, event: S, now: float) -> S:
        """Changes nothing, since a tournament stays open even with nobody in it."""
        return event

    def at_deadline(self, event: S, now: float) -> S:
        starts_at = event.check_in.starts_at
        if starts_at is None:
            return end_event(event, Ending.NEVER_STARTED, now)
        if event.stage is EventStage.LOBBY:
            return replace(event, stage=EventStage.CHECK_IN)
        if event.has_enough:
            return start_event(event, event.interaction_id, now)
        if now < starts_at + _WAIT_FOR_SECOND_PLAYER_SECONDS:
            return replace(event, check_in=replace(event.check_in, is_late=True))
        return end_event(event, Ending.TOO_FEW, now)

    def after_outage(self, event: S, outage: Outage) -> S:
        """Postpones a start that was missed, or calls the tournament off if it is too late."""
        starts_at = event.check_in.starts_at
        now = outage.until
        is_brief = outage.since is not None and now - outage.since <= _BRIEF_OUTAGE_SECONDS
        if starts_at is None or is_brief:
            return event
        if now < starts_at:
            # Nobody could check in while check-in had not opened, so they get their whole time.
            missed_most_of_check_in = now > starts_at - CHECK_IN / 2
            if event.stage is EventStage.LOBBY and missed_most_of_check_in:
                return scheduled(event, int(now) + CHECK_IN, now)
            return event
        if now >= starts_at + MISSED_AFTER:
            return end_event(event, Ending.MISSED, now)
        return scheduled(event, start_or_late_start(starts_at, now), now)


def start_or_late_start(starts_at: int, now: float) -> int:
    """Replaces a start that has passed with one that leaves time to check in."""
    return starts_at if now < starts_at else int(now) + CHECK_IN


def scheduled(event: S, starts_at: int | None, now: float) -> S:
    """Gives a new start to a tournament that has not begun. Everyone must then check in again."""
    if not event.is_before_start:
        return event
    is_check_in_open = starts_at is None or now >= starts_at - CHECK_IN
    stage = EventStage.CHECK_IN if is_check_in_open else EventStage.LOBBY
    return replace(event, stage=stage, check_in=CheckInState(starts_at))
