"""The permissions that the bot asks for, by the names that a host sees in Discord."""

import discord

VIEW, SEND, SEND_IN_THREADS = "View Channel", "Send Messages", "Send Messages in Threads"
EMBED, ATTACH, HISTORY = "Embed Links", "Attach Files", "Read Message History"
NEEDED_TO_POST = VIEW, SEND, SEND_IN_THREADS, EMBED
INVITED_WITH = {
    VIEW: "view_channel",
    SEND: "send_messages",
    SEND_IN_THREADS: "send_messages_in_threads",
    EMBED: "embed_links",
    ATTACH: "attach_files",
    HISTORY: "read_message_history",
}


def lacking(interaction: discord.Interaction) -> list[str]:
    """In the channel that it came from."""
    if interaction.guild_id is None:
        return []
    has, unused = interaction.app_permissions, SEND_IN_THREADS
    if isinstance(interaction.channel, discord.Thread):
        unused = SEND
    return [
        name for name, flag in INVITED_WITH.items() if name != unused and not getattr(has, flag)
    ]
