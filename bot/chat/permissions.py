"""The permissions that the bot asks for, by the names that a host sees in Discord."""

from collections.abc import Iterable

import discord

from bot.poker.language import Sentence
from bot.text.figures import listed

VIEW = Sentence("View Channel", context="a permission, as Discord names it")
SEND = Sentence("Send Messages", context="a permission, as Discord names it")
SEND_IN_THREADS = Sentence("Send Messages in Threads", context="a permission, as Discord names it")
EMBED = Sentence("Embed Links", context="a permission, as Discord names it")
ATTACH = Sentence("Attach Files", context="a permission, as Discord names it")
HISTORY = Sentence("Read Message History", context="a permission, as Discord names it")
# The invitation does not ask for this permission, since only a locked thread needs it.
MANAGE_THREADS = Sentence("Manage Threads", context="a permission, as Discord names it")

NEEDED_TO_POST = VIEW, SEND, SEND_IN_THREADS, EMBED, MANAGE_THREADS
# This maps each permission that play needs to discord.py's name for it.
_FOR_PLAY = {
    VIEW: "view_channel",
    SEND: "send_messages",
    SEND_IN_THREADS: "send_messages_in_threads",
    EMBED: "embed_links",
    ATTACH: "attach_files",
    HISTORY: "read_message_history",
}
INVITED_WITH = discord.Permissions(create_events=True, **dict.fromkeys(_FOR_PLAY.values(), True))


def lacking(has: discord.Permissions, channel: object) -> list[Sentence]:
    """Returns the names of the permissions that play needs in this channel and the bot lacks."""
    unused = SEND if isinstance(channel, discord.Thread) else SEND_IN_THREADS
    names = [name for name, flag in _FOR_PLAY.items() if name != unused and not getattr(has, flag)]
    if isinstance(channel, discord.Thread) and channel.locked and not has.manage_threads:
        names.append(MANAGE_THREADS)
    return names


def named(permissions: Iterable[Sentence]) -> str:
    """Returns a list such as `Embed Links and Attach Files`."""
    return listed([permission() for permission in permissions])
