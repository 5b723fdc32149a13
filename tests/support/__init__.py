"""The code that the tests and the benchmarks share. No test reaches the real Discord.

Most tests that need a running bot use the stand-in, through one object, the host:

    async def test_a_hand_can_be_played_again(host):
        await host.run()
        hand = await host.slash("poker", who=1, card="7")
        again = await host.press(hand, "Play again", who=2)
        assert "Record:" in again.text

- `standin/` is our own imitation of Discord, with its deadlines, its limits and its failures. A
  member acts on it with `slash`, `press`, `choose`, `pick` and `submit`, and in no other way.
- `host/` runs the bot against the stand-in. `SimulatedHost` runs it in simulated time, where a
  week takes seconds. `ProcessHost` runs it as a real process, for signals, files and sockets.
  To save time, that process is usually forked from one that has already imported the bot.
- `simulated_time/` has the event loop, the disk and the network that `SimulatedHost` needs.
- `player.py` makes those same calls for one member, so that a script need not repeat who acts.
  `crowd.py` has many such players take their turns at hold'em by themselves.
- `languages/` runs the bot in another language, and proofreads all that it shows.
- `records.py` writes and reads the database directly, and `waiting.py` waits for a condition.
- `sweeps.py` marks the long runs of a test that only the benchmarks make.

`simcord_room/` is separate from all of that, and only `tests/chat` uses it. It is a channel in
simcord, which is somebody else's imitation of Discord and also runs `pokerbot demo`.

A new test belongs in the first of these folders that can show its rule:

- `poker/`, `pictures/`, `store/` and `terminal/` need no Discord.
- `chat/` checks what members read and press, with the `room` fixture.
- `scenarios/` checks limits, outages, restarts and long waits. Its `host` is a `SimulatedHost`.
- `process/` checks what only a real process shows. Its `host` is a `ProcessHost`, which is slow.
- `languages/` checks that all is translated, and that each server gets its own language.
- `random_seasons/` has no scripts. It plays whole weeks at random, and checks every step.
"""
