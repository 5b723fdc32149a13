"""What the planning of seats and of public messages have in common."""

from dataclasses import dataclass, field

from bot.chat.live.scene import Ping, View
from bot.chat.live.sent import Message, Sent
from bot.chat.live.writes import Plan, Write
from bot.chat.routes.budget import Budgets

# An edit that can wait leaves this many of its token's requests unused, in case a turn needs them.
SPARE_REQUESTS = 2


@dataclass(frozen=True)
class Planner:
    """The facts that a plan is made from, which are only read, and the plan as it grows."""

    sent: Sent
    budgets: Budgets
    now: float
    plan: Plan = field(default_factory=Plan)

    def add(self, write: Write, wait: float, turn: Ping | None = None) -> None:
        """Adds a write to the plan, or holds it back for a later plan.

        The write is held back if `wait` is more than zero seconds, if its slot is busy, or if its
        slot is waiting to retry. A write that shows `turn` waits only for a retry of the same turn.
        """
        retry = self.sent.retries.get(write.slot)
        if retry and (turn is None or turn == retry.turn):
            wait = max(wait, retry.at - self.now)
        if write.slot in self.sent.under_way:
            self.plan.is_waiting = True
        elif wait > 0:
            self.plan.is_waiting = True
            self.look_again_at(self.now + wait)
        else:
            self.plan.writes.append(write)

    def look_again_at(self, time: float) -> None:
        self.plan.look_again_at = min(self.plan.look_again_at, time)

    def lag_left(self, message: Message, view: View) -> float:
        """Returns the seconds for which an edit should wait, so that small changes merge.

        A view of a new moment does not wait, and nor does a message of unknown content.
        """
        if message.shown and message.view and message.view.moment == view.moment:
            return message.written_at + view.lag - self.now
        return 0
