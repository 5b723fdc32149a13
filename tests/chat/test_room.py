"""The room itself, where a fault would make other tests fail only now and then."""

import asyncio


async def test_real_time_sets_off_no_timer_in_the_room(room):
    """Otherwise a busy computer would change the cards, and what a seat shows after a press."""
    alarms = []
    with room.env._bot_scope():
        room.clock.after(0.01, lambda: alarms.append("rang"))
    await asyncio.sleep(0.05)
    await room.env.settle()
    assert not alarms
    await room.env.advance_time(0.02)
    assert alarms == ["rang"]
