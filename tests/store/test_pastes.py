"""Points that the release brought over still count, and a later paste replaces them."""

from bot.leagues.store import pastes, seasons, standings
from bot.leagues.store.season_changes import ManagerAction
from bot.store import schema
from tests.store.test_season_changes import changed_before_the_upgrade
from tests.support.standin import GUILD

# The release stored a paste as adjustments with this reason.
PASTED = "Standings brought over"


async def test_a_paste_replaces_all_that_the_release_brought_over_and_nothing_else():
    insert = """INSERT INTO season_changes
            (server_id, season, made_at, reason, points, press, user_id)
        SELECT server_id, 1, 0, ?, ?, ?, user_id FROM players
            WHERE server_id = ? ORDER BY user_id LIMIT ?"""
    # Each has a reason, its points, its press, and how many players it concerns.
    changes = [
        (PASTED, 120, 10, 2),
        (PASTED, 120, 11, 1),
        (PASTED, 50, 12, 2),
        ("Undone", -50, 12, 2),
        ("for hosting", 26, 13, 1),
    ]
    path = changed_before_the_upgrade(
        ["UPDATE nights SET is_friendly = 1"],
        *([insert, reason, points, press, GUILD, who] for reason, points, press, who in changes),
    )
    # An old format is opened as a temporary copy, which can be written to.
    async with schema.snapshot(path) as sql:
        await standings.rescore(sql, GUILD, await seasons.numbered(sql, GUILD, 1))
        ann, bob, *_ = await standings.of_season(sql, GUILD, 1)
        assert (ann.points, bob.points) == (266, 120)
        action = ManagerAction(bob.player, at=0, interaction_id=14)
        await pastes.hold(sql, action, {ann.player: ["120"]})
        await pastes.apply(sql, action, season=1, paste_id=14, column=0)
        ann, bob, *_ = await standings.of_season(sql, GUILD, 1)
        assert (ann.points, bob.points) == (146, 120)
