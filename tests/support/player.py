"""One member of the stand-in, for a script in which the same member acts again and again."""

from discord import ComponentType

from tests.support.standin.shapes import MODAL

_BUTTON = ComponentType.button.value


def label(message, *starts):
    """Returns the label of an enabled button that begins with one of these, or None.

    The beginnings are tried in order, so the first is the one that is most wanted.
    """
    buttons = [each for each in message.controls if each["type"] == _BUTTON]
    labels = [each["label"] for each in buttons if not each.get("disabled")]
    return next((each for start in starts for each in labels if each.startswith(start)), None)


class Player:
    """Calls the host's own `slash`, `press`, `choose`, `pick` and `submit` as one member."""

    def __init__(self, host, who, *, is_manager=False, wait=5):
        self.host = host
        self.who = who
        self._identity = {"who": who, "admin": is_manager, "wait": wait}

    async def slash(self, command, **options):
        return await self.await_answer(self.host.slash(command, **self._identity, **options))

    async def use(self, message, *steps):
        """Takes each step on the answer to the one before, and returns the last answer.

        A number is picked from a menu of members, roles or channels. Text is typed if the message
        is a modal. Otherwise it names a button or, if there is no such button, a menu's option.
        """
        for step in steps:
            if isinstance(step, int):
                act = self.host.pick
            elif message.kind == MODAL:
                act = self.host.submit
            elif label(message, step):
                act = self.host.press
            else:
                act = self.host.choose
            message = await self.await_answer(act(message, step, **self._identity))
        return message

    async def await_answer(self, interaction):
        """Waits for the bot's answer. A subclass can add a pause, or put up with a failure."""
        return await interaction
