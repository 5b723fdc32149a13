"""The two routes by which the bot writes to Discord, their rate limits, and how they fail.

Each command or press is an *interaction*, and comes with a *token*. An `InteractionRoute` writes
through that token. Its first response is due within three seconds and has no rate limit. For 15
minutes after that, it can send further messages (*follow-ups*) and edit or delete its messages. It
needs no permission, and it is the only route that can send or edit a private message.

A `ChannelRoute` writes as the bot itself. It works at any time, but only for public messages, and
only if the bot has permission in the channel.

discord.py would sleep inside a request until a rate limit had room, and a player's turn could be
stuck behind that sleep. So both routes count their requests in a `Budget`, and send them through
the `Wire`, which ends a request as soon as Discord answers. A write then either succeeds or raises
one of the exceptions in `failures`, whose type says whether another attempt is worthwhile.

Who tries again depends on the write. An answer to an interaction, or a post that belongs to no
match, is tried again here by `Wire.persistently`. A planned write of a match gets one attempt,
because `bot.chat.live` plans afresh and may then have something newer to show.

`payload` turns a reply into discord.py's arguments, and `screen` remembers the order of a channel's
latest messages. `guild` and `scheduled_events` make the requests that are not about messages.
"""
