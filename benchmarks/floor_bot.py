"""The limit: a discord.py bot whose /poker does no work and sends a fixed reply.

With FLOOR_RICH=1 the reply has the real one's shape: an embed, a button and a file of
FLOOR_BYTES.
"""

import io
import os

import discord

client = discord.Client(intents=discord.Intents(guilds=True))
tree = discord.app_commands.CommandTree(client)
PICTURE = os.urandom(int(os.environ.get("FLOOR_BYTES", 8000)))


@tree.command(description="fixed reply")
async def poker(interaction: discord.Interaction, card: str) -> None:
    if not os.environ.get("FLOOR_RICH"):
        await interaction.response.send_message("ok")
        return
    view = discord.ui.View(timeout=None).add_item(
        discord.ui.Button(label="again", custom_id="again")
    )
    view.stop()
    await interaction.response.send_message(
        embed=discord.Embed(description="ok"),
        view=view,
        file=discord.File(io.BytesIO(PICTURE), "t.png"),
    )


client.setup_hook = tree.sync
client.run(os.environ["DISCORD_TOKEN"])
