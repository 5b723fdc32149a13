"""Posts the news of a server's nights in their channels."""

from discord.utils import snowflake_time

from bot.chat.context import ServerContext
from bot.chat.routes.failures import NOT_ALLOWED, Refused, Undelivered
from bot.chat.routes.guild import Reach
from bot.leagues.store import announcements, competitions, next_night, shelf
from bot.leagues.store.announcements import Announcement
from bot.leagues.store.competitions import Competition
from bot.leagues.store.nights import EntryList
from bot.leagues.views import notices
from bot.leagues.waiting import are_leagues_on
from bot.poker.holdem.event.lobbies import MISSED_AFTER
from bot.poker.holdem.event.stages import Ending
from bot.poker.language import speaking
from bot.store.sql import Sql
from bot.text import translations


async def post_waiting(server: ServerContext) -> bool:
    """Posts the announcements that are still true.

    Returns whether any of them must wait, because its channel is closed to the bot.
    """
    waiting, in_server = await server.read(_waiting_and_planned, server.server_id)
    is_any_kept = False
    for announcement in waiting:
        news = _as_things_stand(announcement, waiting, in_server)
        if news and await _post_or_keep(server, news):
            is_any_kept = True
        else:
            await server.write(announcements.remove, announcement)
    return is_any_kept


async def tell_of_reset(server: ServerContext, dropped: list[EntryList]) -> None:
    """Pings those whose entries a reset has dropped.

    This news is not queued as the rest is, since the queue would store the people who were deleted.
    """
    in_server = await server.read(competitions.in_server, server.server_id)
    still_planned = {each.night.number for each in in_server if each.night}
    for night, user_ids in dropped:
        if not user_ids:
            continue
        is_open = night.number in still_planned and are_leagues_on(server.settings)
        try:
            for reply in notices.entries_dropped(night, user_ids, is_open):
                await server.post(night.channel_id, reply)
        except Undelivered as failure:
            failure.report("a message about dropped entries")


async def _waiting_and_planned(
    sql: Sql, server_id: int
) -> tuple[list[Announcement], list[Competition]]:
    """Reads the news first, so that it is never judged by an older state of its night."""
    return await announcements.waiting(sql, server_id), await competitions.in_server(sql, server_id)


def _as_things_stand(
    news: Announcement, waiting: list[Announcement], in_server: list[Competition]
) -> Announcement | None:
    """Returns the news as it should now be told, or None if events have overtaken it."""
    if news.ending:
        return None if any(_contradicts(each, news) for each in in_server) else news
    coming = [each.coming_night for each in in_server if each.coming_night]
    night = next((each for each in coming if each.number == news.event), None)
    if night is None or night.starts_at is None:
        return None
    has_later_news = any(other.event == news.event and other.id > news.id for other in waiting)
    # Later news pings only those who have entered, so it cannot take the place of an invitation.
    if has_later_news and not news.is_invitation:
        return None
    return news._replace(starts_at=night.starts_at, channel_id=night.channel_id)


def _contradicts(competition: Competition, news: Announcement) -> bool:
    """Says whether a competition has brought back what the news says is off."""
    is_of_same_kind = bool(competition.league) == bool(news.repeat)
    if competition.channel_id != news.channel_id or not is_of_same_kind:
        return False
    if news.ending is Ending.LEAGUE_STOPPED:
        return True
    return competition.night is not None and competition.night.starts_at == news.starts_at


async def _post_or_keep(server: ServerContext, news: Announcement) -> bool:
    """Posts the news if it can. Returns True if it should be kept for when its channel opens."""
    reach = await server.guild.reach(news.channel_id)
    if reach is not Reach.OPEN:
        return reach in (Reach.CLOSED, Reach.LOCKED)
    language_code = await server.write(announcements.note_try, news, server.language.code)
    with speaking(translations.load(language_code)):
        replies = notices.announcement(news)
    for reply in replies:
        try:
            message_id = await server.post(news.channel_id, reply)
        except Refused as refusal:
            refusal.report("a message about a night")
            return refusal.code in NOT_ALLOWED
        await _note_posted(server, news, message_id)
    return False


async def _note_posted(server: ServerContext, announcement: Announcement, message_id: int) -> None:
    """Remembers an announcement's message, and gives up the nights that were surely missed.

    A new message's id holds Discord's time. A moment has surely passed if Discord's clock and the
    bot's both say so.
    """
    surely_passed = min(server.clock.now(), snowflake_time(message_id).timestamp())

    async def note(sql: Sql) -> None:
        await shelf.note_announcement(sql, announcement, message_id)
        await next_night.forget_nights_before(sql, server.server_id, surely_passed - MISSED_AFTER)

    await server.write(note)
