"""Handles the private page of /stats that tells a player about their style of play."""

from discord import ButtonStyle

from bot.chat import markup
from bot.chat.context import Context
from bot.chat.reply import Button, Reply
from bot.games.holdem.store import counts, hooks
from bot.games.holdem.views import controls
from bot.poker.holdem.analysis.counting import PlayerStats
from bot.poker.holdem.variant import BY_NAME
from bot.poker.language import Sentence, say, say_count
from bot.text import figures

# With less data than this, a figure says more about the cards than the player, and gets a dagger.
_ENOUGH_HANDS = 100
_ENOUGH_CHANCES = 30
_ENOUGH_FINISHES = 5
_DAGGER = "†"
_NONE_THIS_SEASON = Sentence("You have finished none yet.", context="tournaments of this season")
_NONE_AT_ALL = Sentence("Your hands are added up here when their game or table is over.")


@controls.STYLE.handler
async def page(ctx: Context, is_of_season: bool) -> Reply:
    if is_of_season:
        standing = await ctx.read(hooks.season_standing, ctx.player)
        season = standing.season
        title = say(
            "Your play in the tournaments of {season}", season=markup.as_typed(standing.season_name)
        )
    else:
        season = counts.ALL_TIME
        title = say("Your play of all time")
    stats_by_variant = await ctx.read(counts.styles, ctx.player, season)
    embed = markup.embed(title)
    if not stats_by_variant:
        embed.description = _NONE_THIS_SEASON() if is_of_season else _NONE_AT_ALL()
    for variant, stats in stats_by_variant.items():
        text = "\n".join(_lines(stats))
        embed.add_field(name=BY_NAME[variant].title, value=text, inline=False)
        if _DAGGER in text:
            embed.set_footer(text=say("{dagger} From too few hands to go by", dagger=_DAGGER))
    buttons = [
        _tab(
            say("All time", context="tab that shows every season together"),
            for_season=False,
            is_chosen=not is_of_season,
        ),
        _tab(
            say("Season", context="tab that shows this season"),
            for_season=True,
            is_chosen=is_of_season,
        ),
    ]
    return Reply(embed, controls=buttons, private=True, in_place=ctx.pressed_privately)


def _tab(label: str, *, for_season: bool, is_chosen: bool) -> Button:
    style = ButtonStyle.primary if is_chosen else ButtonStyle.secondary
    return controls.STYLE.button(label, for_season, style=style)


def _lines(stats: PlayerStats) -> list[str]:
    entered = _percentage(stats.entered, stats.dealt, _ENOUGH_HANDS)
    raised = _percentage(stats.raised, stats.dealt, _ENOUGH_HANDS)
    reraised = _percentage(stats.reraised, stats.faced_raises, _ENOUGH_CHANCES)
    showdowns = _percentage(stats.showdowns, stats.dealt, _ENOUGH_HANDS)
    won = _percentage(stats.showdowns_won, stats.showdowns, _ENOUGH_CHANCES)
    lines = [
        say_count("**{count:,} hand**", "**{count:,} hands**", stats.dealt),
        say(
            "Entered {share}",
            context="put chips in: a percentage, or 'never came up'",
            share=entered,
        ),
        say(
            "Raised before the flop {share}",
            context="a percentage, or 'never came up'",
            share=raised,
        ),
        say(
            "Re-raised a raise {share}", context="a percentage, or 'never came up'", share=reraised
        ),
        say(
            "Reached a showdown {share}",
            context="a percentage, or 'never came up'",
            share=showdowns,
        ),
        say("Won it {share}", context="the showdown: a percentage, or 'never came up'", share=won),
    ]
    if finishes := stats.finishes:
        line = say(
            "Average finish **{place:.1f}** of {entrants:.1f}",
            place=stats.places / finishes,
            entrants=stats.entrants / finishes,
        )
        lines.append(_flag_if_too_few(line, finishes, _ENOUGH_FINISHES))
        lines.append(say("Knockouts **{knockouts:,}**", knockouts=stats.knockouts))
    if stats.all_ins:
        luck = say_count(
            "Luck **{luck:+,.1f}** big blinds in {count:,} all-in",
            "Luck **{luck:+,.1f}** big blinds in {count:,} all-ins",
            stats.all_ins,
            luck=stats.luck,
        )
        lines.append(luck)
    return lines


def _percentage(times: int, chances: int, enough: int) -> str:
    if not chances:
        return say("never came up", context="stands in place of a statistic's percentage")
    share = figures.number(times / chances, ".0%")
    return _flag_if_too_few(f"**{share}**", chances, enough)


def _flag_if_too_few(text: str, sample_size: int, enough: int) -> str:
    return f"{text} {_DAGGER}" if sample_size < enough else text
