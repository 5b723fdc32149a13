"""Decides who may do what. Commands, buttons and menus all ask here.

Discord's own check is not enough: a server can override a command's default permissions, and those
permissions do not guard buttons.
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from bot.poker.hand import Player
from bot.poker.language import say
from bot.poker.refusal import Refusal

# For this long, the other players may not start a lobby that someone has opened.
OPENER_PRIORITY_SECONDS = 3 * 60


class Actor(NamedTuple):
    """An actor is the person who typed or pressed, with the permissions that Discord reports."""

    player: Player
    manages_server: bool = False
    manages_events: bool = False


class Power(Enum):
    # This covers starting a game and adding a computer.
    START = auto()
    # This covers pausing and resuming.
    PAUSE = auto()
    # This covers everything else, such as setting up, moving, ending, removing and deleting.
    MANAGE = auto()


class Role(NamedTuple):
    """A role says what an actor is at one table. A manager needs no role."""

    is_opener: bool = False
    is_playing: bool = False
    # This is the opener, for as long as the other players may not start the lobby.
    defers_to: Player | None = None


_OUTSIDER = Role()


@dataclass(frozen=True)
class Permissions:
    # If this is true, Manage Events makes someone a manager, as Manage Server always does.
    event_managers: bool = False
    # If this is true, players may start a game without a manager.
    players_start: bool = False

    def allows(self, actor: Actor, power: Power = Power.MANAGE, role: Role = _OUTSIDER) -> bool:
        return self._refusal(actor, power, role) is None

    def require(
        self, actor: Actor, power: Power = Power.MANAGE, role: Role = _OUTSIDER, hint: str = ""
    ) -> None:
        """Raises a `Refusal`, followed by the sentence `hint`, unless the actor has the power."""
        if refusal := self._refusal(actor, power, role):
            raise Refusal(f"{refusal.sentence} {hint}".rstrip(), **refusal.quoted)

    def _refusal(self, actor: Actor, power: Power, role: Role) -> Refusal | None:
        if actor.manages_server or (self.event_managers and actor.manages_events):
            return None
        if power is Power.MANAGE or (power is Power.START and not self.players_start):
            if self.event_managers:
                return Refusal(say("That needs the Manage Server or Manage Events permission."))
            return Refusal(say("That needs the Manage Server permission."))
        if role.is_opener:
            return None
        if power is Power.PAUSE:
            return Refusal(say("Only whoever opened the table, or a manager, can do that."))
        if not role.is_playing:
            return Refusal(say("Join the table first."))
        if role.defers_to:
            return Refusal(
                say(
                    "Only {opener}, who opened the table, or a manager can do that in its first "
                    "3 minutes."
                ),
                opener=role.defers_to.name,
            )
        return None


# These permissions guard a server's settings, records and seasons.
SERVER = Permissions()
TABLE = Permissions(players_start=True)
LEAGUE = Permissions(event_managers=True)
