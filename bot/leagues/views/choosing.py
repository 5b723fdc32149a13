"""The questions that arise when a server has more than one league or tournament."""

from discord import ButtonStyle

from bot.chat import markup
from bot.chat.reply import Menu, Reply
from bot.leagues.options import NightOptions
from bot.leagues.store.competitions import Competition
from bot.leagues.views import league_controls as controls
from bot.leagues.views import league_views, names
from bot.poker.language import say

_MOST_IN_A_MENU = 25


def ask_which(planned: list[Competition], note: str | None) -> Reply:
    embed = markup.embed(say("Which one do you want to see?"), *_lines(planned))
    return Reply(embed, note, controls=[_menu(say("Choose one"), planned)], private=True)


def ask_about_another_league(options: NightOptions, leagues: list[Competition]) -> Reply:
    """Checks that a manager wants a further league, and did not mean to change one."""
    embed = markup.embed(
        say("Open another league here?"),
        say(
            "Its first night would be {start}. It would add to the same `/season`, "
            "and these would go on as they are:",
            start=f"<t:{options.starts_at}:F>",
        ),
        "",
        *_lines(leagues),
    )
    yes = controls.OPEN_ANOTHER_LEAGUE.button(
        say("Yes, open another league"), options.packed(), style=ButtonStyle.primary
    )
    return Reply(embed, controls=[yes, _menu(say("No, show me a league"), leagues)], private=True)


def _lines(planned: list[Competition]) -> list[str]:
    lines = []
    for competition in planned[:_MOST_IN_A_MENU]:
        name = markup.as_typed(names.of_competition(competition))
        parts = [f"**{name}**", f"<#{competition.channel_id}>"]
        if competition.night and competition.night.starts_at:
            parts.append(f"<t:{competition.night.starts_at}:f>")
        lines.append(" · ".join(parts))
    return lines


def _menu(prompt: str, planned: list[Competition]) -> Menu:
    choices = {}
    for competition in planned[:_MOST_IN_A_MENU]:
        parts = [names.of_competition(competition)]
        if competition.night and competition.night.starts_at:
            parts.append(league_views.start_label(competition.night.starts_at, competition.zone))
        league_id, night_number = competition.key
        choices[f"{league_id} {night_number}"] = " · ".join(parts)
    return controls.SHOW_CHOSEN.menu(prompt, choices=choices)
