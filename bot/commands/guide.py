"""/help, which has a short first screen and a page for each game and topic.

It speaks only of the games that are on. With pick-a-card alone, one page says everything.
"""

from dataclasses import replace

from discord import app_commands

from bot.chat import markup
from bot.chat.context import Context
from bot.chat.interactions.controls import Control
from bot.chat.interactions.slash import privately
from bot.chat.reply import Reply
from bot.commands.deletion import about_copies
from bot.config import Settings
from bot.games.catalog import FOR_NEWCOMERS, games_on, has_deals_to_verify, ranks_standard_hands
from bot.leagues.feature import LEAGUES
from bot.pictures.ranking_chart import RankingChart
from bot.poker.language import Sentence, say

PAGE = Control[()]("help")

_FIRST = "start"
_RECORD_COMMANDS = "leaderboard", "stats", "history", "verify", "forget-me"
_COMMAND_GROUPS = {
    Sentence("League", context="a group of commands"): ("tournament", "season"),
    Sentence("Records", context="a group of commands"): _RECORD_COMMANDS,
    Sentence("Tools", context="a group of commands"): ("odds", "equity", "classify"),
    Sentence("Managers", context="a group of commands"): ("setup", "reset"),
}
_ALWAYS_ON = {"leaderboard", "stats", "history", "forget-me", "classify", "setup", "reset"}
_RANKING = Sentence("""\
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
names five to seven cards. Set its `ace_low` to count A-2-3-4-5 as a straight.""")
_FAIRNESS = Sentence("""\
Your cards come from a secret seed. Before you play, the bot shows a **commitment** to it in a \
footer: a fingerprint that no other seed has. So it cannot change your cards afterwards.

`/verify` shows the seed of a finished hand, and how to deal it again yourself. It does not stop \
the bot's host from looking at hidden cards.""")
_RECORDS = Sentence("""\
`/leaderboard` ranks this server by any game and period. `/stats` and `/history` are a player's own.

Managers choose a time zone, a channel for each week's winners and private replies with `/setup`, \
and clear records with `/reset`.""")
_STORED = Sentence("""\
Nothing until you play or are invited to. Then, for each server: your Discord id, your display \
name, all that you play, its totals, and any change that a manager makes to your points. \
The bot cannot read your messages: it is \
told only that one was posted, so that it can keep a game in sight.

Members here can see your records from this server. The bot's host can see everything.

`/forget-me` deletes all of it at once.""")
_STORED_IN_BRIEF = Sentence("I store your id, name and games. `/forget-me` deletes them.")
_HOW_TO_PLAY = Sentence("How to play")
_BESIDES_THE_GAME = Sentence("""\
`/leaderboard` ranks this server. `/stats` and `/history` are your own, `/verify` checks that a \
deal was fair, and `/classify` names any poker hand. Managers have `/setup` and `/reset`.""")


@app_commands.command(name="help")
@privately
async def guide(ctx: Context) -> Reply:
    """The rules and the commands."""
    return _show(ctx, _FIRST)


@PAGE.handler
async def turn_to(ctx: Context) -> Reply:
    return replace(_show(ctx, ctx.entered), in_place=True)


def _show(ctx: Context, key: str) -> Reply:
    if not ranks_standard_hands(ctx.settings):
        return _only_page(ctx)
    pages = _pages(ctx)
    if key not in pages:
        # The menu is from before the host turned a game off, or from another release.
        key = _FIRST
    titles = {page_key: title for page_key, (title, _) in pages.items()}
    prompt = say("Read more about…")
    menu = PAGE.menu(prompt, choices=titles, chosen=None if key == _FIRST else key)
    picture = RankingChart() if key == "ranking" else None
    return Reply(markup.embed(*pages[key]), picture=picture, controls=[menu])


def _only_page(ctx: Context) -> Reply:
    [game] = games_on(ctx.settings)
    lines = game.help(), "", _BESIDES_THE_GAME(), "", _STORED_IN_BRIEF(), *_host_lines(ctx)
    return Reply(markup.embed(_HOW_TO_PLAY(), *lines))


def _pages(ctx: Context) -> dict[str, tuple[str, str]]:
    """Returns the title and the text of each page, by the page's key."""
    settings = ctx.settings
    paragraphs = *_summaries(settings), _commands(settings), _STORED_IN_BRIEF()
    pages = {_FIRST: (_HOW_TO_PLAY(), "\n".join(("\n\n".join(paragraphs), *_host_lines(ctx))))}
    for game in games_on(settings):
        pages[game.key] = game.title(), game.help()
    if "poker" in settings.games:
        best_first = say("Best first, in every game but `/poker`:")
    else:
        best_first = say("Best first:", context="heads the list of poker hands")
    pages["ranking"] = say("Which hand wins"), f"{best_first}\n{_RANKING()}"
    if has_deals_to_verify(settings):
        pages["fairness"] = say("Fair deals and commitments"), _FAIRNESS()
    pages["records"] = say("Records and settings"), _RECORDS()
    stored = f"{_STORED()} {about_copies()}"
    pages["privacy"] = say("What is stored"), "\n".join((stored, "", *_host_lines(ctx)))
    return pages


def _summaries(settings: Settings) -> list[str]:
    """Returns a paragraph for the games that suit a newcomer, and another for the rest."""
    games = games_on(settings)
    first = [game.summary() for game in games if game in FOR_NEWCOMERS]
    rest = [game.summary() for game in games if game not in FOR_NEWCOMERS]
    return ["\n".join(lines) for lines in (first, rest) if lines]


def _commands(settings: Settings) -> str:
    """Returns a line for each group of `_COMMAND_GROUPS`, with only its commands that are on."""
    names_on = {command.name for game in games_on(settings) for command in game.commands}
    names_on |= _ALWAYS_ON
    if LEAGUES.are_on(settings):
        names_on |= {command.name for command in LEAGUES.commands}
    if has_deals_to_verify(settings):
        names_on.add("verify")
    lines = []
    for heading, names in _COMMAND_GROUPS.items():
        if shown := [f"`/{name}`" for name in names if name in names_on]:
            lines.append(f"**{heading()}** {' '.join(shown)}")
    return "\n".join(lines)


def _host_lines(ctx: Context) -> list[str]:
    """Returns the host's privacy policy and contact, where the host has given them."""
    lines = []
    if ctx.settings.privacy_url:
        lines.append(say("Privacy policy: {link}", link=f"<{ctx.settings.privacy_url}>"))
    if ctx.settings.contact:
        lines.append(say("Contact: {contact}", contact=markup.as_typed(ctx.settings.contact)))
    return lines
