"""Who may do what. Every command, button and menu asks here."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from bot.poker.hand import Player
from bot.poker.refusal import Refusal

OPENER_PRIORITY_SECONDS = 3 * 60  # seconds in which a lobby is theirs alone to start


class Actor(NamedTuple):
    """Whoever typed or pressed, with the permissions that Discord says they have there."""

    player: Player
    manages_server: bool = False
    manages_events: bool = False


class Power(Enum):
    START = auto()  # and add a computer
    PAUSE = auto()  # and resume
    MANAGE = auto()  # all else: set up, move, end, remove and delete


class Role(NamedTuple):
    """What an actor is at one table. A manager needs none."""

    is_opener: bool = False
    is_playing: bool = False
    defers_to: Player | None = None  # the opener, while the lobby is theirs alone to start


_OUTSIDER = Role()


@dataclass(frozen=True)
class Permissions:
    event_managers: bool = False  # whether Manage Events makes a manager, as Manage Server does
    players_start: bool = False

    @property
    def needed(self) -> str:
        return f"the Manage Server{' or Manage Events' * self.event_managers} permission"

    def allows(self, actor: Actor, power: Power = Power.MANAGE, role: Role = _OUTSIDER) -> bool:
        return self._refusal(actor, power, role) is None

    def require(
        self, actor: Actor, power: Power = Power.MANAGE, role: Role = _OUTSIDER, hint: str = ""
    ) -> None:
        """A server can override a command's default permissions, and they do not guard buttons."""
        if refusal := self._refusal(actor, power, role):
            raise Refusal(refusal.sentence + hint, *refusal.quoted)

    def _refusal(self, actor: Actor, power: Power, role: Role) -> Refusal | None:
        if actor.manages_server or (self.event_managers and actor.manages_events):
            return None
        if power is Power.MANAGE or (power is Power.START and not self.players_start):
            return Refusal(f"That needs {self.needed}.")
        if role.is_opener:
            return None
        if power is Power.PAUSE:
            return Refusal("Only whoever opened the table, or a manager, can do that.")
        if not role.is_playing:
            return Refusal("Join the table first.")
        if role.defers_to:
            only = "Only {}, who opened the table, or a manager can do that in its first 3 minutes."
            return Refusal(only, role.defers_to.name)
        return None


SERVER = Permissions()  # its settings, records and seasons
TABLE = Permissions(players_start=True)
LEAGUE = Permissions(event_managers=True)
