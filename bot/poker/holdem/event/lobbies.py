"""The ways that an event starts."""

from dataclasses import dataclass, replace

from bot.poker.holdem.entrant import Entrant
from bot.poker.holdem.event.dealing import ended, started
from bot.poker.holdem.event.stages import LONGEST_WAIT_SECONDS, Ending, EventStage
from bot.poker.holdem.event.state import S, State
from bot.poker.outage import Outage

# All in seconds.
CHECK_IN = 10 * 60
GRACE = 5 * 60  # that it waits past its start for a second player
MISSED_AFTER = 60 * 60  # past its start, for a bot that was down
UNSCHEDULED_WAITS = 60 * 60  # for `Start`
_BRIEF_OUTAGE = 60  # which is not worth everyone's checking in again


@dataclass(frozen=True)
class WaitsForStart:
    """Everyone who joins is dealt in when someone presses `Start`."""

    def deadline(self, event: State) -> float:
        return event.since + LONGEST_WAIT_SECONDS

    def is_ready(self, entrant: Entrant) -> bool:
        return True

    def joined(self, event: S, entrant: Entrant, interaction_id: int, now: float) -> S:
        return event

    def left(self, event: S, now: float) -> S:
        return event if event.people_in else ended(event, Ending.NEVER_STARTED, now)

    def at_deadline(self, event: S, now: float) -> S:
        return ended(event, Ending.NEVER_STARTED, now)

    def after_outage(self, event: S, outage: Outage) -> S:
        return event


@dataclass(frozen=True)
class StartsWithTwo(WaitsForStart):
    def joined(self, event: S, entrant: Entrant, interaction_id: int, now: float) -> S:
        return started(event, interaction_id, now) if event.has_enough else event


@dataclass(frozen=True)
class CheckIn:
    """People enter ahead, and those who check in shortly before the start are dealt in."""

    starts_at: int | None = None  # None where the host presses `Start`
    is_late: bool = False  # its start has come, and it waits for a second player
    checked_in: frozenset[int] = frozenset()  # entries

    @staticmethod
    def of(event: State) -> "CheckIn":
        assert isinstance(event.form.lobby, CheckIn), "only a tournament has a start to set"
        return event.form.lobby

    def deadline(self, event: State) -> float:
        if self.starts_at is None:
            return event.since + UNSCHEDULED_WAITS
        if event.stage is EventStage.LOBBY:
            return self.starts_at - CHECK_IN
        return self.starts_at + (GRACE if self.is_late else 0)

    def is_ready(self, entrant: Entrant) -> bool:
        """Until then, an entry keeps nobody from playing elsewhere."""
        return entrant.entry in self.checked_in or not entrant.is_person

    def joined(self, event: S, entrant: Entrant, interaction_id: int, now: float) -> S:
        if event.stage is EventStage.LOBBY:
            return event
        lobby = replace(self, checked_in=self.checked_in | {entrant.entry})
        event = replace(event.with_parts(lobby=lobby), interaction_id=interaction_id)
        return lobby.at_deadline(event, now) if self.is_late else event

    def left(self, event: S, now: float) -> S:
        return event  # it is the host's, whoever has entered

    def at_deadline(self, event: S, now: float) -> S:
        if self.starts_at is None:
            return ended(event, Ending.NEVER_STARTED, now)
        if event.stage is EventStage.LOBBY:
            return replace(event, stage=EventStage.CHECK_IN)
        if event.has_enough:
            return started(event, event.interaction_id, now)
        if now < self.starts_at + GRACE:
            return event.with_parts(lobby=replace(self, is_late=True))
        return ended(event, Ending.TOO_FEW, now)

    def after_outage(self, event: S, outage: Outage) -> S:
        since, now = outage
        is_brief = since is not None and now - since <= _BRIEF_OUTAGE
        if self.starts_at is None or now < self.starts_at or is_brief:
            return event
        if now >= self.starts_at + MISSED_AFTER:
            return ended(event, Ending.MISSED, now)
        return scheduled(event, start_or_late_start(self.starts_at, now), now)


def start_or_late_start(starts_at: int, now: float) -> int:
    """Replaces a start that has passed with one that leaves time to check in."""
    return starts_at if now < starts_at else int(now) + CHECK_IN


def scheduled(event: S, starts_at: int | None, now: float) -> S:
    """Check-ins are for one start, so a new start needs new ones."""
    if not event.is_before_start:
        return event
    is_soon = starts_at is None or now >= starts_at - CHECK_IN
    event = event.with_parts(lobby=CheckIn(starts_at))
    return replace(event, stage=EventStage.CHECK_IN if is_soon else EventStage.LOBBY)
