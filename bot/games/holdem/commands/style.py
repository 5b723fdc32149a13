"""Handles the private page of /stats that tells a player about their style of play."""

from discord import ButtonStyle

from bot.chat import markup
from bot.chat.context import Context
from bot.chat.reply import Button, Reply
from bot.games.holdem.store import counts, hooks
from bot.games.holdem.views import controls
from bot.poker.holdem.analysis.counting import PlayerStats
from bot.poker.holdem.variant import BY_NAME
from bot.text.english import count

# With less data than this, a figure says more about the cards than the player, and gets a dagger.
_ENOUGH_HANDS = 100
_ENOUGH_CHANCES = 30
_ENOUGH_FINISHES = 5
_DAGGER = "†"
_NONE_THIS_SEASON = "You have finished none yet."
_NONE_AT_ALL = "Your hands are added up here when their game or table is over."


@controls.STYLE.handler
async def page(ctx: Context, is_of_season: bool) -> Reply:
    if is_of_season:
        standing = await ctx.read(hooks.season_standing, ctx.player)
        season = standing.season
        title = f"Your play in the tournaments of {markup.as_typed(standing.season_name)}"
    else:
        season = counts.ALL_TIME
        title = "Your play of all time"
    stats_by_variant = await ctx.read(counts.styles, ctx.player, season)
    embed = markup.embed(title)
    if not stats_by_variant:
        embed.description = _NONE_THIS_SEASON if is_of_season else _NONE_AT_ALL
    for variant, stats in stats_by_variant.items():
        text = "\n".join(_lines(stats))
        embed.add_field(name=BY_NAME[variant].noun.capitalize(), value=text, inline=False)
        if _DAGGER in text:
            embed.set_footer(text=f"{_DAGGER} From too few hands to go by")
    buttons = [
        _tab("All time", for_season=False, is_chosen=not is_of_season),
        _tab("Season", for_season=True, is_chosen=is_of_season),
    ]
    return Reply(embed, controls=buttons, private=True, in_place=ctx.pressed_privately)


def _tab(label: str, *, for_season: bool, is_chosen: bool) -> Button:
    style = ButtonStyle.primary if is_chosen else ButtonStyle.secondary
    return controls.STYLE.button(label, for_season, style=style)


def _lines(stats: PlayerStats) -> list[str]:
    dealt = stats.dealt
    lines = [
        f"**{count(dealt, 'hand')}**",
        f"Entered {_percentage(stats.entered, dealt, _ENOUGH_HANDS)}",
        f"Raised before the flop {_percentage(stats.raised, dealt, _ENOUGH_HANDS)}",
        f"Re-raised a raise {_percentage(stats.reraised, stats.faced_raises, _ENOUGH_CHANCES)}",
        f"Reached a showdown {_percentage(stats.showdowns, dealt, _ENOUGH_HANDS)}",
        f"Won it {_percentage(stats.showdowns_won, stats.showdowns, _ENOUGH_CHANCES)}",
    ]
    if finishes := stats.finishes:
        line = (
            f"Average finish **{stats.places / finishes:.1f}** of {stats.entrants / finishes:.1f}"
        )
        lines.append(_flag_if_too_few(line, finishes, _ENOUGH_FINISHES))
        lines.append(f"Knockouts **{stats.knockouts:,}**")
    if stats.all_ins:
        lines.append(f"Luck **{stats.luck:+,.1f}** big blinds in {count(stats.all_ins, 'all-in')}")
    return lines


def _percentage(times: int, chances: int, enough: int) -> str:
    if not chances:
        return "never came up"
    return _flag_if_too_few(f"**{times / chances:.0%}**", chances, enough)


def _flag_if_too_few(text: str, sample_size: int, enough: int) -> str:
    return f"{text} {_DAGGER}" if sample_size < enough else text
