"""What a manager does to a league, and a member to their own records."""

import asyncio


async def before_the_night(world, place):
    manager = world.manager
    if world.chance.random() < 0.1:
        await _remove(
            manager, await manager.press(manager.find(place["channel"], "Enter"), "More…")
        )


async def move(world, place):
    manager, start = world.manager, world.chance.choice(["saturday 7pm", "9.30 pm"])
    asked = await manager.type_in(
        await manager.slash("tournament", place), "Move this night", start
    )
    await manager.press(asked, "Yes")


async def skip(world, place):
    manager = world.manager
    await manager.press(await manager.slash("tournament", place), "Skip this night", "Yes")


async def make_it_a_friendly(world, place):
    manager = world.manager
    [(number,)] = world.stored.rows("SELECT event FROM nights WHERE league")
    await manager.press(await manager.slash("tournament", place), "Make it a friendly")
    world.books.friendlies.add(number)


async def delete_the_channel(world, place):
    """Deletes the league's channel. A day later, the manager moves the league to a new one."""
    manager, gone = world.manager, place["channel"]
    await world.host.delete_channel(gone)
    world.host.messages = {key: m for key, m in world.host.messages.items() if m.channel != gone}
    await asyncio.sleep(24 * 3600)
    place["channel"] += 10
    await world.host.join(**place)
    menu = await manager.press(await manager.slash("tournament", place), "Change league")
    await manager.pick(await manager.choose(menu, "Channel"), place["channel"])


async def correct(world, place):
    await adjust(world, place, world.chance.choice(world.members), -5)


async def adjust(world, place, member, points):
    manager = world.manager
    asked = await manager.pick(await season_panel(world, place), member.who)
    await manager.type_in(asked, "Type the points", f"{points:+} a misdeal")
    world.books.note_adjustment(member, points)


async def count_the_best(world, place):
    await world.manager.type_in(await season_panel(world, place), "Best nights", "3")
    world.books.best = 3


async def set_knockout_points(world, place):
    others = [each for each in range(2, 10) if each != world.books.points_per_knockout]
    manager, points = world.manager, world.chance.choice(others)
    await manager.type_in(await season_panel(world, place), "Knockout points", str(points))
    world.books.points_per_knockout = points


def standings_from_elsewhere(world):
    """Returns the points that four members earned before the league used the bot."""
    return {member: world.chance.randint(1, 30) for member in world.chance.sample(world.members, 4)}


async def paste(world, place, standings):
    manager = world.manager
    lines = "\n".join(f"{member.name} {points}" for member, points in standings.items())
    preview = await manager.type_in(await season_panel(world, place), "Paste standings", lines)
    await manager.press(preview, "Apply")
    for member, points in standings.items():
        world.books.note_brought_over(member, points)


async def paste_again(world, place, standings):
    """Pastes the same standings with one figure corrected. They replace the earlier ones."""
    member = world.chance.choice(list(standings))
    await paste(world, place, standings | {member: standings[member] + 7})


async def season_panel(world, place):
    return await world.manager.press(await world.manager.slash("season", place), "Manage")


# The manager does one of these in the week of each night, in turn.
ONE_A_NIGHT = move, skip, make_it_a_friendly, delete_the_channel, correct, count_the_best, None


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
            how = chance.choice(["Score by chips", "Do not count it"])
            await manager.press(post, "More…", "End tournament", how)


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
