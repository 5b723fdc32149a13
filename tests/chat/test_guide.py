async def test_help_is_private_and_covers_every_command(room, ann):
    reply = await ann.slash("help")
    assert reply.private
    commands = {command.name for command in room.env.bot.tree.get_commands()} - {"help"}
    assert {name for name in commands if f"`/{name}`" in reply.text} == commands
