"""The page of /stats that says how someone plays. It is for their own eyes."""

from discord import ButtonStyle

from bot.chat import markup
from bot.chat.context import Context
from bot.chat.reply import Reply
from bot.games.holdem.store import counts, hooks
from bot.games.holdem.views import controls
from bot.poker.holdem.analysis.counting import PlayerStats
from bot.poker.holdem.variant import BY_NAME
from bot.text.english import count

# From which a figure says more about the player than about their cards.
_ENOUGH_HANDS, _ENOUGH_CHANCES, _ENOUGH_FINISHES = 100, 30, 5
_TOO_FEW = " †"


@controls.STYLE.handler
async def page(ctx: Context, is_of_season: bool) -> Reply:
    standing = await ctx.read(hooks.season_standing, ctx.player)
    found = await ctx.read(
        counts.styles, ctx.player, standing.season if is_of_season else counts.ALL_TIME
    )
    span = (
        f"in the tournaments of {markup.as_typed(standing.season_name)}"
        if is_of_season
        else "of all time"
    )
    embed = markup.embed(f"Your play {span}", *[] if found else ["You have finished none yet."])
    for variant, style in found.items():
        embed.add_field(
            name=BY_NAME[variant].noun.capitalize(), value="\n".join(_lines(style)), inline=False
        )
    if any(_TOO_FEW in line for style in found.values() for line in _lines(style)):
        embed.set_footer(text=f"{_TOO_FEW.strip()} From too few hands to go by")
    buttons = [
        controls.STYLE.button(
            label,
            each,
            style=ButtonStyle.primary if each == is_of_season else ButtonStyle.secondary,
        )
        for label, each in (("All time", False), ("Season", True))
    ]
    return Reply(embed, controls=buttons, private=True, in_place=ctx.pressed_privately)


def _lines(style: PlayerStats) -> list[str]:
    dealt = style.dealt
    lines = [
        f"**{count(dealt, 'hand')}**",
        f"Entered {_share(style.entered, dealt, _ENOUGH_HANDS)}",
        f"Raised before the flop {_share(style.raised, dealt, _ENOUGH_HANDS)}",
        f"Re-raised a raise {_share(style.reraised, style.faced_raises, _ENOUGH_CHANCES)}",
        f"Reached a showdown {_share(style.showdowns, dealt, _ENOUGH_HANDS)}",
        f"Won it {_share(style.showdowns_won, style.showdowns, _ENOUGH_CHANCES)}",
    ]
    if finishes := style.finishes:
        average = f"**{style.places / finishes:.1f}** of {style.entrants / finishes:.1f}"
        lines.append(f"Average finish {average}{_doubt(finishes, _ENOUGH_FINISHES)}")
        lines.append(f"Knockouts **{style.knockouts:,}**")
    if style.all_ins:
        lines.append(f"Luck **{style.luck:+,.1f}** big blinds in {count(style.all_ins, 'all-in')}")
    return lines


def _share(times: int, chances: int, enough: int) -> str:
    return f"**{times / chances:.0%}**{_doubt(chances, enough)}" if chances else "never came up"


def _doubt(chances: int, enough: int) -> str:
    return _TOO_FEW * (chances < enough)
