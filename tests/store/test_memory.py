from bot.store import memory

MONTH = 30 * 24 * 3600


async def test_a_cooldown_that_began_under_a_wrong_clock_does_not_last_a_month(database):
    async def is_allowed(now):
        return await database.write(1, lambda sql: memory.start_cooldown(sql, "act", now, 60))

    assert [await is_allowed(now) for now in (0, 59, 60, MONTH, 200, 201)] == [
        *(True, False, True),
        *(True, True, False),
    ]
