"""Posts each week's winners. A week is a match, so that the referee and the courier see to it."""

from datetime import date

from bot.chat import markup
from bot.chat.context import ServerContext
from bot.chat.live.scene import MatchRules, Reached, Scene, View
from bot.chat.reply import Reply
from bot.games.catalog import LEADERBOARDS
from bot.poker.periods import Period, next_monday
from bot.store import matches, servers, state
from bot.store.matches import Match, Post
from bot.store.sql import Sql
from bot.text.english import listed

KEY = "weekly"

_NAMED = 2  # of those who share a first place, so that the post always fits


async def plan(sql: Sql, server_id: int, now: float) -> list[Match]:
    """Sets the end of this week afresh, after a change of time zone or of channel."""
    calendar, _, channel_id = await servers.setup(sql, server_id)
    ends_on = next_monday(calendar.day(now))
    await sql.run(
        """DELETE FROM matches WHERE number IN (
            SELECT number FROM weeks WHERE server_id = :server_id AND ends_on >= :ends_on
        )""",
        server_id=server_id,
        ends_on=str(ends_on),
    )
    if channel_id is None:
        return []
    match = Match(KEY, server_id, await state.next_number(sql))
    await matches.schedule(sql, match, calendar.start_of(ends_on))
    await matches.set_post(sql, match, Post(channel_id))
    await sql.insert(
        "weeks", number=match.number, server_id=server_id, ends_on=str(ends_on), ended=False
    )
    return [match]


async def _end_if_due(sql: Sql, match: Match, now: float) -> bool:
    week = await sql.one(
        "SELECT ends_on, ended FROM weeks WHERE number = :number", number=match.number
    )
    if week is None or week["ended"]:
        return True
    if str(await servers.today(sql, match.server_id, now)) < week["ends_on"]:
        return False
    await sql.run("UPDATE weeks SET ended = 1 WHERE number = :number", number=match.number)
    await plan(sql, match.server_id, now)
    return True


async def _winners(sql: Sql, match: Match) -> Scene:
    """Nothing is sent before the week has ended, or for one in which nobody played."""
    ended = await sql.value("SELECT ends_on FROM weeks WHERE number = :n AND ended", n=match.number)
    lines = []
    for board in LEADERBOARDS.values() if ended else ():
        week = Period.LAST_WEEK.key(date.fromisoformat(ended))
        standings = (await board.ranking(sql, match.server_id, week).page(1)).standings
        if first := [each for each in standings if each.rank == 1 and each.score]:
            names = [f"**{name}**" for name in markup.names(each.player for each in first).values()]
            who = listed(names[:_NAMED] + ["others"] * (len(names) > _NAMED))
            lines.append(
                f"{board.heading}: {who} · {markup.unbroken(board.score(first[0].record))}"
            )
    # The day tells this post from an earlier week's with the same winners.
    text = "\n".join(("## Last week's poker winners", f"-# The week before {ended}", *lines))
    return Scene(View.of(Reply(text=text, nonce=f"week {match.number}"), unasked=bool(lines)))


async def _scene(server: ServerContext, match: Match, part: int | None) -> Scene:
    return await server.read(_winners, match)


async def _advance(server: ServerContext, match: Match, now: float, reached: Reached) -> bool:
    return await server.write(_end_if_due, match, now)


RULES = MatchRules.without_players(_scene, _advance)
