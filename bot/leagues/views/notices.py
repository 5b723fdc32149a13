"""What the bot tells members about a night without being asked."""

from dataclasses import replace

from discord import ButtonStyle

from bot.chat import markup
from bot.chat.reply import Button, Reply
from bot.games.holdem.views import controls as holdem_controls
from bot.leagues.schedule import Schedule
from bot.leagues.store.announcements import Announcement
from bot.leagues.store.nights import Night
from bot.leagues.views import names, schedules
from bot.poker.holdem.event.stages import Ending
from bot.poker.language import say

# This many mentions fit in one message beside the announcement's own words.
_MENTIONS_PER_MESSAGE = 75


def reminder(night: Night) -> Reply:
    role_id = night.plan.role_id
    name = markup.as_typed(names.of_night(night))
    sentence = say("**{name}** is on {start}.", name=name, start=f"<t:{night.starts_at}:F>")
    return Reply(
        text=f"<@&{role_id}> {sentence}",
        controls=[_enter_button(night.number)],
        pinged_role=role_id,
        nonce=f"r{night.number} {night.starts_at}",
    )


def announcement(news: Announcement) -> list[Reply]:
    user_ids = [player.user_id for player in news.pinged]
    return [
        replace(reply, nonce=f"news {news.id} {part}", newer_than=news.newer_than)
        for part, reply in enumerate(_pinging(_sentence(news), user_ids))
    ]


def entries_dropped(night: Night, user_ids: list[int], is_open: bool) -> list[Reply]:
    name = markup.as_typed(names.of_night(night))
    sentences = [
        say(
            "Your entry for **{name}** is gone: a manager cleared this server's records.", name=name
        )
    ]
    if is_open:
        sentences.append(say("It is still on, so press **Enter** again to play."))
    return _pinging(" ".join(sentences), user_ids)


def scheduled_event_description(night: Night, schedule: Schedule | None) -> str:
    """Returns a description whose first number is the night's, which is how it is found again."""
    lines = [
        say(
            "Enter with /tournament. Tournament {number}",
            context="use no digit before {number}, which is how the bot finds this text again",
            number=night.number,
        )
    ]
    if schedule:
        lines.append(schedules.how_it_repeats(schedule))
    return "\n".join(lines)


def _enter_button(night_number: int) -> Button:
    return holdem_controls.JOIN.button(
        say("Enter", context="button that enters a tournament"),
        night_number,
        style=ButtonStyle.success,
    )


def _pinging(text: str, user_ids: list[int]) -> list[Reply]:
    """Returns one message, or several if one cannot mention everyone."""
    replies = []
    # The range is never empty, since news is posted even if nobody has entered.
    for first in range(0, max(len(user_ids), 1), _MENTIONS_PER_MESSAGE):
        pinged = tuple(user_ids[first : first + _MENTIONS_PER_MESSAGE])
        mentions = " ".join(f"<@{user_id}>" for user_id in pinged)
        replies.append(Reply(text=f"{text}\n{mentions}".strip(), pinged=pinged))
    return replies


def _sentence(news: Announcement) -> str:
    name = markup.as_typed(names.typed_or_default(news.name, news.repeat, news.variant))
    start = f"<t:{news.starts_at}:F>"
    match news.ending:
        case None if news.is_invitation:
            return say(
                "You have qualified for **{name}**, which is here on {start}. Press "
                "**Enter** on its post to play.",
                name=name,
                start=start,
            )
        case None if news.is_on_again:
            return say(
                "**{name}** is on again: it is here on {start}. Entries are kept.",
                name=name,
                start=start,
            )
        case None:
            return say(
                "**{name}** has moved: it is here on {start}. Entries are kept.",
                name=name,
                start=start,
            )
        case Ending.LEAGUE_STOPPED if news.event is None:
            return say("The league **{name}** has stopped, so it opens no more nights.", name=name)
        case Ending.LEAGUE_STOPPED:
            return say(
                "The league **{name}** has stopped. Its night of {start} is off, and no "
                "more will follow.",
                name=name,
                start=start,
            )
        case Ending.TOO_FEW:
            return say(
                "**{name}** of {start} is off: fewer than two checked in.", name=name, start=start
            )
        case Ending.MISSED:
            return say(
                "**{name}** of {start} is off: the bot was not running at its start.",
                name=name,
                start=start,
            )
        case Ending.TOO_EARLY:
            return say(
                "**{name}** of {start} is off for now: the bot's clock was wrong, and an "
                "earlier night comes first.",
                name=name,
                start=start,
            )
        case _:
            return say("**{name}** of {start} is off.", name=name, start=start)
