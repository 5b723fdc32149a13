"""What a manager is shown and asked on the way to holding a season's final."""

from datetime import tzinfo

from discord import ButtonStyle

from bot.chat import markup
from bot.chat.reply import Button, Reply
from bot.leagues.store.holding_finals import FinalProposal
from bot.leagues.store.nights import Night
from bot.leagues.views import league_controls, league_views, names, season_views
from bot.leagues.views import season_controls as controls
from bot.poker.language import say, say_count
from bot.text.figures import listed

# This many of the longest names fit in a message beside the question's own words.
_MOST_NAMED = 16
_SECONDS_AN_HOUR = 3600


def finalists(proposal: FinalProposal) -> Reply:
    type_start = controls.ASK_FINAL_START.button(
        say("Type the day and time"),
        proposal.season.number,
        proposal.last_rank,
        style=ButtonStyle.primary,
    )
    text = "\n".join(_who_qualifies(proposal))
    return Reply(text=text, controls=[type_start, _cancel(proposal)])


def ask_to_hold(proposal: FinalProposal, starts: list[int], zone: tzinfo) -> Reply:
    """Says all that holding the final will do. `starts` has each reading of the typed time."""

    def confirm(label: str, starts_at: int) -> Button:
        return controls.HOLD_FINAL.button(
            label, proposal.season.number, proposal.last_rank, starts_at, style=ButtonStyle.primary
        )

    season = season_views.name(proposal.season)
    if len(starts) == 1:
        question = say(
            "**Hold the final of {season} here on {start}?**",
            season=season,
            start=f"<t:{starts[0]}:F>",
        )
        answers = [confirm(say("Yes, hold it"), starts[0])]
    else:
        question = say(
            "**When is the final of {season}, in `{zone}` time?** It is held here.",
            season=season,
            zone=zone,
        )
        answers = [confirm(league_views.start_label(start, zone), start) for start in starts]
    lines = [
        question,
        *_who_qualifies(proposal),
        say(
            "Only they can enter, and they get one ping now. It gives no points, and "
            "the season names its winner."
        ),
    ]
    if proposal.earlier_winners:
        earlier = listed(list(markup.names(proposal.earlier_winners).values()))
        lines.append(
            say_count(
                "Its winner takes the place of {names}, who won the last final.",
                "Its winner takes the place of {names}, who won the last final.",
                len(proposal.earlier_winners),
                names=earlier,
            )
        )
    if clashing := _clashing_night(proposal, starts):
        other = markup.as_typed(names.of_night(clashing))
        lines.append(
            say(
                "It overlaps **{name}** of {start}, which still goes ahead. Nobody can "
                "play in both at once.",
                name=other,
                start=f"<t:{clashing.starts_at}:f>",
            )
        )
    return Reply(text="\n".join(lines), controls=[*answers, _cancel(proposal)])


def opened(final: Night) -> Reply:
    name = markup.as_typed(names.of_night(final))
    manage = league_controls.PANEL.button(say("Manage the final"), 0, final.number, True)
    text = say(
        "**{name}** is open, for {start}. Those who qualified get a ping.",
        name=name,
        start=f"<t:{final.starts_at}:F>",
    )
    return Reply(text=text, controls=[manage])


def _who_qualifies(proposal: FinalProposal) -> list[str]:
    how_many = len(proposal.finalists)
    named = list(markup.names(proposal.finalists[:_MOST_NAMED]).values())
    if how_many > _MOST_NAMED:
        named.append(say_count("{count:,} other", "{count:,} others", how_many - _MOST_NAMED))
    lines = [
        say_count(
            "**{count} qualify:** {names}.",
            "**{count} qualify:** {names}.",
            how_many,
            names=listed(named),
        )
    ]
    if how_many > proposal.last_rank:
        lines.append(
            say(
                "That is more than {places}, because all who share the last rank get in.",
                places=proposal.last_rank,
            )
        )
    elif how_many < proposal.last_rank:
        lines.append(say("That is everyone in the standings."))
    return lines


def _clashing_night(proposal: FinalProposal, starts: list[int]) -> Night | None:
    """Returns a night that should still be going on at some time during the final."""
    length = proposal.plan.terms.pace.hours * _SECONDS_AN_HOUR
    for night in proposal.other_nights:
        if night.starts_at is None:
            continue
        ends_at = night.starts_at + night.plan.terms.pace.hours * _SECONDS_AN_HOUR
        if any(night.starts_at - length < start < ends_at for start in starts):
            return night
    return None


def _cancel(proposal: FinalProposal) -> Button:
    return controls.MANAGE.button(say("Cancel"), proposal.season.number)
