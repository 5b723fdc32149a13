"""What members do between league nights, and beside them."""

import asyncio

from tests.support.player import label


async def small_game(world, place):
    chance = world.chance
    member, other = chance.sample(world.members, 2)
    await chance.choice(_SMALL_GAMES)(member, other, place)


async def every_small_game(world, place):
    for game in _SMALL_GAMES:
        await game(*world.chance.sample(world.members, 2), place)


async def table(world, place, **options):
    """Plays a game or a drop-in table, until it ends or its players go home."""
    chance = world.chance
    opener, *others = players = chance.sample(world.members, chance.randint(2, 6))
    computers = chance.choice([0, 1, 3])
    if options.get("form") != "drop-in":
        options["pace"] = "quick"
    lobby = await opener.slash("holdem", place, computers=computers, **options)
    for member in others:
        await asyncio.sleep(chance.uniform(0, 20))
        await (
            member.press(lobby, "Join") if chance.random() < 0.7 else member.slash("holdem", place)
        )
    await opener.press(lobby, "Start")
    await asyncio.sleep(chance.uniform(3, 10) * 60)
    if chance.random() < 0.3:
        await opener.press(opener.find(place["channel"], "My seat"), "More…", "Pause")
        await asyncio.sleep(chance.uniform(0, 7) * 60)
    for member in players:
        await asyncio.sleep(chance.uniform(0, 30))
        await member.press(member.find(place["channel"], "My seat"), "More…", "Leave", "Yes")
    await asyncio.sleep(60)
    await _fish_for_the_seed(*chance.sample(world.members, 2), place)


async def _fish_for_the_seed(opener, member, place):
    """A member joins a game, leaves it without a move, and asks for its proof."""
    lobby = await opener.slash("holdem", place)
    await member.press(lobby, "Join")
    await opener.press(lobby, "Start")
    for each in (member, opener):
        await each.press(each.find(place["channel"], "My seat"), "More…", "Leave", "Yes")
        await asyncio.sleep(90)
    await member.slash("verify", place)


async def chat(world, place):
    while True:
        await asyncio.sleep(world.chance.expovariate(1 / 25))
        await world.unhushed.wait()
        await world.host.say(world.chance.choice(world.members).who, place["channel"])


async def look_back(member, place):
    if review := await member.press(member.find(place["channel"], "Review"), "Review"):
        await member.choose(review)
    await member.press(await member.slash("verify", place), "Ask to open", "Take back")


async def _poker(member, _, place):
    hand = await member.slash("poker", place, card=str(member.chance.randint(1, 13)))
    await member.press(hand, "Play again", "Play again")


async def _draw(member, _, place):
    await member.press(await member.slash("draw", place), "", "Draw")


async def _duel(member, other, place):
    duel = await other.press(await member.slash("duel", place, opponent=other.who), "Accept")
    for player in (member, other):
        await asyncio.sleep(member.chance.uniform(0, 200))
        if duel and member.chance.random() < 0.9:
            await player.press(member.host.messages.get(duel.message_id), "My hand", "", "Draw")


async def _daily(member, _, place):
    puzzle = await member.slash("daily", place)
    for _ in range(3):
        puzzle = await member.press(puzzle, "", "Swap")
        puzzle = await member.press(puzzle, "Next") if puzzle and label(puzzle, "Next") else puzzle
    await member.press(puzzle, "Share")


async def _records(member, _, place):
    await member.slash(member.chance.choice(["leaderboard", "stats", "history", "season"]), place)


async def _flood(member, other, place):
    """Two members ask for more odds at once than the bot lets them have waiting."""
    question = {"hands": "AsAh KdKc", "board": "2c 7d 9h Js"}
    await asyncio.gather(
        *(asker.slash("equity", place, **question) for asker in (member, other) for _ in range(6))
    )


_SMALL_GAMES = _poker, _draw, _duel, _daily, _records, _flood


async def share(member, place):
    review = await member.press(await member.slash("history", place), "Review")
    if hand := review and await member.choose(review):
        await member.press(hand, "Equity", "Close")
        await member.press(hand, "Share", member.chance.choice(["Yes", "Yes", "Cancel"]))
