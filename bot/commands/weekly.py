"""Posts each week's winners in the channel that a server has chosen with /setup.

Each week has one job, whose subject is the date of the Monday after that week.
"""

from collections.abc import Iterable
from datetime import date
from functools import partial

from bot.chat import markup
from bot.chat.context import ServerContext
from bot.chat.reply import Reply
from bot.chat.routes.failures import Refused
from bot.games.catalog import leaderboards_on
from bot.games.parts import Leaderboard, Winners
from bot.poker.language import say
from bot.poker.periods import Period, next_monday
from bot.store import jobs, servers
from bot.store.jobs import Job
from bot.store.sql import Sql
from bot.text.figures import listed

JOB = "weekly"

# Only this many of the players who share a first place are named, so that the post always fits.
_MOST_NAMED = 2
# If a job runs within this time of being due, the clock has not jumped and can be trusted.
_ON_TIME_SECONDS = 60


async def plan(sql: Sql, server_id: int, now: float, *, trusts_clock: bool = False) -> None:
    """Schedules this week's post, in place of any job for this week or a later one.

    Unless the clock is trusted, the week is planned again if the clock is later set back.
    """
    setup = await servers.setup(sql, server_id)
    ends_on = next_monday(setup.calendar.day(now))
    await jobs.remove_from(sql, JOB, server_id, first_subject=str(ends_on))
    if setup.results_channel:
        due = setup.calendar.start_of(ends_on)
        planned_at = 0 if trusts_clock else now
        await jobs.add(sql, JOB, due, server_id, str(ends_on), planned_at=planned_at)


async def post_winners(server: ServerContext, job: Job) -> None:
    """Plans the next post, and then posts the winners of the job's week, if it had any."""
    channel_id = (await server.read(servers.setup, server.server_id)).results_channel
    now = server.clock.now()
    is_on_time = job.due <= now < job.due + _ON_TIME_SECONDS
    await server.write(partial(plan, trusts_clock=is_on_time), server.server_id, now)
    if now < job.due:
        # The clock has been set back, and the week is not over.
        return
    boards = leaderboards_on(server.settings).values()
    lines = await server.read(_winners, server.server_id, boards, date.fromisoformat(job.subject))
    if not (lines and channel_id):
        return
    # The date tells this post apart from that of an earlier week with the same winners.
    heading = say("Last week's poker winners")
    week = say("The week before {date}", date=job.subject)
    text = "\n".join((f"## {heading}", f"*{week}*", *lines))
    try:
        await server.post(channel_id, Reply(text=text, nonce=f"week {job.id}"))
    except Refused as refusal:
        refusal.report("a week's winners")


async def _winners(
    sql: Sql, server_id: int, boards: Iterable[Leaderboard], monday_after: date
) -> list[str]:
    """Returns a sentence about the winners of each board, in the week before that Monday.

    A sentence gives only the score that was ranked, since that is all that joint winners share.
    """
    week = Period.LAST_WEEK.key(monday_after)
    lines = []
    for board in boards:
        if board.weekly_sentence is None:
            continue
        first_page = await board.ranking(sql, server_id, week).page(1)
        winners = [row for row in first_page.standings if row.rank == 1 and row.score]
        if not winners:
            continue
        names = [f"**{name}**" for name in markup.names(row.player for row in winners).values()]
        if len(names) > _MOST_NAMED:
            names = [
                *names[:_MOST_NAMED],
                say("others", context="ends a list of winners: Ann, Bob and others"),
            ]
        lines.append(board.weekly_sentence(Winners(listed(names), len(winners), winners[0].score)))
    return lines
