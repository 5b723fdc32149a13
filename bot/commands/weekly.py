"""Posts each week's winners. A week is a job, whose subject is the Monday after it."""

from datetime import date
from functools import partial

from bot.chat import markup
from bot.chat.context import ServerContext
from bot.chat.reply import Reply
from bot.chat.routes.failures import Refused
from bot.games.catalog import LEADERBOARDS
from bot.poker.periods import Period, next_monday
from bot.store import jobs, servers
from bot.store.jobs import Job
from bot.store.sql import Sql
from bot.text.english import listed

JOB = "weekly"

_NAMED = 2  # of those who share a first place, so that the post always fits
_ON_TIME = 60  # seconds after its due time within which a job shows that the clock has not jumped


async def plan(sql: Sql, server_id: int, now: float, *, trusts_clock: bool = False) -> None:
    """Sets the end of this week afresh, as after a change of time zone or of channel.

    Unless the clock is trusted, the week is planned again if the clock is later set back.
    """
    calendar, _, channel_id = await servers.setup(sql, server_id)
    ends_on = next_monday(calendar.day(now))
    await sql.run(
        "DELETE FROM jobs WHERE kind = :kind AND server_id = :server_id AND subject >= :ends_on",
        kind=JOB,
        server_id=server_id,
        ends_on=str(ends_on),
    )
    if channel_id:
        due, planned_at = calendar.start_of(ends_on), 0 if trusts_clock else now
        await jobs.add(sql, JOB, due, server_id, str(ends_on), planned_at=planned_at)


async def post_winners(server: ServerContext, job: Job) -> None:
    """Nothing is posted for a week in which nobody played."""
    channel_id = (await server.read(servers.setup, server.server_id)).results_channel
    now = server.clock.now()
    is_on_time = job.due <= now < job.due + _ON_TIME
    await server.write(partial(plan, trusts_clock=is_on_time), server.server_id, now)
    if now < job.due:  # The clock has been set back, and the week is not over.
        return
    lines = await server.read(_winners, server.server_id, date.fromisoformat(job.subject))
    if not (lines and channel_id):
        return
    # The day tells this post from an earlier week's with the same winners.
    text = "\n".join(("## Last week's poker winners", f"*The week before {job.subject}*", *lines))
    try:
        await server.post(channel_id, Reply(text=text, nonce=f"week {job.id}"))
    except Refused as refusal:
        refusal.report("a week's winners")


async def _winners(sql: Sql, server_id: int, monday_after: date) -> list[str]:
    lines, week = [], Period.LAST_WEEK.key(monday_after)
    for board in LEADERBOARDS.values():
        standings = (await board.ranking(sql, server_id, week).page(1)).standings
        if first := [each for each in standings if each.rank == 1 and each.score]:
            names = [f"**{name}**" for name in markup.names(each.player for each in first).values()]
            who = listed(names[:_NAMED] + ["others"] * (len(names) > _NAMED))
            lines.append(
                f"{board.heading}: {who} · {markup.unbroken(board.score(first[0].record))}"
            )
    return lines
