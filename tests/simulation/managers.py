"""What a manager does to a league, and a member to their own records."""

import asyncio


async def before_the_night(world, place):
    manager, roll = world.manager, world.chance.random()
    menu = (
        await manager.press(manager.find(place["channel"], "Enter"), "More…")
        if roll < 0.3
        else None
    )
    if roll < 0.15:
        await manager.type_in(menu, "Move", world.chance.choice(["saturday 7pm", "friday 21:30"]))
    elif roll < 0.2:
        await manager.press(menu, "Cancel night", "Yes")
    elif roll < 0.3:
        await _remove(manager, menu)


async def during_the_night(world, place):
    manager, chance = world.manager, world.chance
    while True:
        await asyncio.sleep(chance.expovariate(1 / 600))
        await world.unhushed.wait()
        post, roll = manager.find(place["channel"], "Watch"), chance.random()
        if roll < 0.45:
            await manager.press(post, "More…", "Pause")
            await asyncio.sleep(chance.choice([20, 200, 1000]))
            await manager.press(manager.find(place["channel"], "Watch"), "More…", "Resume")
        elif roll < 0.65:
            await _remove(manager, await manager.press(post, "More…"))
        elif roll < 0.8 and post:
            world.note("A manager deletes the tournament's message")
            world.host.messages.pop(post.message_id)
        elif roll < 0.95:
            await delete_someone(world, place)
        else:
            await manager.press(post, "More…", "End tournament", "Yes")


async def delete_someone(world, place):
    member, manager = world.chance.choice(world.members), world.manager
    if world.chance.random() < 0.5:
        await member.press(await member.slash("forget-me", place), "Delete")
    else:
        await manager.press(await manager.slash("reset", place, player=member.who), "Delete")


async def reset_server(world, place):
    await world.manager.press(await world.manager.slash("reset", place), "Delete")


async def _remove(manager, menu):
    if whom := await manager.press(menu, "Remove…"):
        await manager.press(await manager.choose(whom), "Yes")
