"""/help, which has a short first screen and a page for each game and topic."""

from dataclasses import replace

from discord import app_commands

from bot.chat import markup
from bot.chat.context import Context
from bot.chat.interactions.controls import Control
from bot.chat.interactions.slash import privately
from bot.chat.reply import Reply
from bot.commands.deletion import COPIES
from bot.games.catalog import FOR_NEWCOMERS, GAMES
from bot.pictures.ranking_chart import RankingChart

PAGE = Control[()]("help")

_FIRST = "start"
_RANKING = """\
Best first, in every game but `/poker`:
**Straight flush** five in a row, of one suit
**Four of a kind**
**Full house** three and a pair
**Flush** five of one suit
**Straight** five in a row; A-2-3-4-5 is the lowest
**Three of a kind**
**Two pairs**
**Pair**
**High card**

Between two of a sort, higher cards win, kickers included. Suits never break a tie. `/classify` \
names five to seven cards."""
_FAIRNESS = """\
Your cards come from a secret seed. Before you play, the bot shows a **commitment** to it in a \
footer: a fingerprint that no other seed has. So it cannot change your cards afterwards.

`/verify` shows the seed of a finished hand, and how to deal it again yourself. It does not stop \
the bot's host from looking at hidden cards."""
_RECORDS = """\
`/leaderboard` ranks this server by any game and period. `/stats` and `/history` are a player's own.

Managers choose a time zone, a channel for each week's winners and private replies with `/setup`, \
and clear records with `/reset`."""
_STORED = f"""\
Nothing until you play or are challenged. Then, for each server: your Discord id, your display \
name, your hands, moves and puzzles, their totals, and any adjustment of your season's points. \
The bot cannot read your messages: it is \
told only that one was posted, so that it can keep your seat in sight.

Members here can see your records from this server. The bot's host can see everything.

`/forget-me` deletes all of it at once. {COPIES}"""


@app_commands.command(name="help")
@privately
async def guide(ctx: Context) -> Reply:
    """The rules and the commands."""
    return _show(ctx, _FIRST)


@PAGE.handler
async def turn_to(ctx: Context) -> Reply:
    return replace(_show(ctx, ctx.entered), in_place=True)


def _show(ctx: Context, key: str) -> Reply:
    pages = _pages(ctx)
    titles = {page_key: title for page_key, (title, _) in pages.items()}
    menu = PAGE.menu("Read more about…", choices=titles, chosen=None if key == _FIRST else key)
    picture = RankingChart() if key == "ranking" else None
    return Reply(markup.embed(*pages[key]), picture=picture, controls=[menu])


def _pages(ctx: Context) -> dict[str, tuple[str, str]]:
    """Returns the title and the text of each page, by the page's key."""
    first = (
        *(game.summary for game in FOR_NEWCOMERS),
        "",
        *(game.summary for game in GAMES if game not in FOR_NEWCOMERS),
        "",
        "**League** `/tournament` `/season`",
        "**Records** `/leaderboard` `/stats` `/history` `/verify` `/forget-me`",
        "**Tools** `/odds` `/equity` `/classify`",
        "**Managers** `/setup` `/reset`",
        "",
        "I store your id, name and games. `/forget-me` deletes them.",
        *_host_lines(ctx),
    )
    return {
        _FIRST: ("How to play", "\n".join(first)),
        **{game.key: (game.title, game.help) for game in GAMES},
        "ranking": ("Which hand wins", _RANKING),
        "fairness": ("Fair deals and commitments", _FAIRNESS),
        "records": ("Records and settings", _RECORDS),
        "privacy": ("What is stored", "\n".join((_STORED, "", *_host_lines(ctx)))),
    }


def _host_lines(ctx: Context) -> list[str]:
    """Returns the host's privacy policy and contact, where the host has given them."""
    lines = []
    if ctx.settings.privacy_url:
        lines.append(f"Privacy policy: <{ctx.settings.privacy_url}>")
    if ctx.settings.contact:
        lines.append(f"Contact: {markup.as_typed(ctx.settings.contact)}")
    return lines
