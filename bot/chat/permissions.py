"""The permissions that the bot asks for, by the names that a host sees in Discord."""

import discord

VIEW = "View Channel"
SEND = "Send Messages"
SEND_IN_THREADS = "Send Messages in Threads"
EMBED = "Embed Links"
ATTACH = "Attach Files"
HISTORY = "Read Message History"
# The invitation does not ask for this permission, since only a locked thread needs it.
MANAGE_THREADS = "Manage Threads"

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


def lacking(has: discord.Permissions, channel: object) -> list[str]:
    """Returns the names of the permissions that play needs in this channel and the bot lacks."""
    unused = SEND if isinstance(channel, discord.Thread) else SEND_IN_THREADS
    names = [name for name, flag in _FOR_PLAY.items() if name != unused and not getattr(has, flag)]
    if isinstance(channel, discord.Thread) and channel.locked and not has.manage_threads:
        names.append(MANAGE_THREADS)
    return names
