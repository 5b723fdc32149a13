"""Finds settings in Discord's developer portal that would stop the bot from working."""

import discord


def faults(client: discord.Client) -> list[str]:
    """Returns a message for each wrong setting, which also says how to fix it."""
    application = client.application
    assert application, "The client must have logged in."
    found = []
    if application.interactions_endpoint_url:
        found.append(
            "An Interactions Endpoint URL is set, so no command reaches the bot. "
            "Clear it on the General Information page of the application."
        )
    if application.bot_require_code_grant:
        found.append(
            '"Requires OAuth2 Code Grant" is on, so the invite does not add the bot. '
            "Turn it off on the Bot page of the application."
        )
    return found
