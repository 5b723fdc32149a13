"""The steps behind Hold a final: how many qualify, when it is, and a last question.

Nothing is stored until the last step, so each button carries the answers that came before it.
"""

from bot.chat.context import Context
from bot.chat.permissions import NEEDED_TO_POST, named
from bot.chat.reply import Modal, Reply
from bot.leagues import when
from bot.leagues.commands.managing import manager_action
from bot.leagues.commands.season import privately
from bot.leagues.store import holding_finals
from bot.leagues.store.holding_finals import FEWEST_FINALISTS, MOST_FINALISTS, FinalProposal
from bot.leagues.store.nights import Night
from bot.leagues.views import final_views as views
from bot.leagues.views import league_views, names
from bot.leagues.views import season_controls as controls
from bot.poker.language import say
from bot.poker.permissions import LEAGUE
from bot.poker.reading import tidy
from bot.poker.refusal import Refusal
from bot.store import servers
from bot.store.sql import Sql


@controls.ASK_FINALISTS.handler
async def ask_how_many(ctx: Context, season_number: int) -> Modal:
    LEAGUE.require(ctx.actor)
    return controls.FINALISTS.modal(
        say("Hold a final", context="at most 45 characters"),
        season_number,
        label=say("How many qualify", context="at most 45 characters"),
        hint=say("Such as 8, for the top 8"),
    )


@controls.FINALISTS.handler
async def show_finalists(ctx: Context, season_number: int) -> Reply:
    LEAGUE.require(ctx.actor)
    proposal = await _propose(ctx, season_number, _read_last_rank(ctx.entered))
    return privately(ctx, views.finalists(proposal))


@controls.ASK_FINAL_START.handler
async def ask_start(ctx: Context, season_number: int, last_rank: int) -> Modal:
    LEAGUE.require(ctx.actor)
    return controls.FINAL_START.modal(
        say("Hold a final", context="at most 45 characters"),
        season_number,
        last_rank,
        label=say("The day and time", context="at most 45 characters"),
        hint=say(
            "Such as saturday 8pm", context="keep the example in a form that the bot can read"
        ),
    )


@controls.FINAL_START.handler
async def ask_to_hold(ctx: Context, season_number: int, last_rank: int) -> Reply:
    LEAGUE.require(ctx.actor)
    zone = (await ctx.read(servers.setup, ctx.server_id)).calendar.zone
    reading = when.read_start(ctx.entered, "", zone, ctx.time)
    if reading.repeat:
        raise Refusal(
            say(
                "A final is played once. Type one day and time, such as `saturday 8pm`.",
                context="keep the example in a form that the bot can read",
            )
        )
    proposal = await _propose(ctx, season_number, last_rank)
    question = views.ask_to_hold(proposal, reading.starts, zone)
    return privately(ctx, league_views.with_distance(question, reading))


@controls.HOLD_FINAL.handler
async def hold(ctx: Context, season_number: int, last_rank: int, starts_at: int) -> Reply:
    action = manager_action(ctx)
    _require_postable(ctx)

    async def propose_again_and_open(sql: Sql) -> Night:
        # The standings may have changed since the question was asked.
        proposal = await holding_finals.propose(
            sql, ctx.server_id, ctx.channel_id, season_number, last_rank
        )
        name = names.of_final(proposal.season)
        return await holding_finals.open_final(sql, action, proposal, name, starts_at)

    return privately(ctx, views.opened(await ctx.write(propose_again_and_open)))


async def _propose(ctx: Context, season_number: int, last_rank: int) -> FinalProposal:
    _require_postable(ctx)
    return await ctx.read(
        holding_finals.propose, ctx.server_id, ctx.channel_id, season_number, last_rank
    )


def _require_postable(ctx: Context) -> None:
    if any(permission in NEEDED_TO_POST for permission in ctx.bot_lacks):
        raise Refusal(
            say(
                "I cannot post in this channel by myself, so no final can be held here. "
                "Give me {permissions} here, or use `/season` in another channel.",
                permissions=named(ctx.bot_lacks),
            )
        )


def _read_last_rank(typed: str) -> int:
    digits = tidy(typed).lower().removeprefix("top").strip()
    if not (digits.isdecimal() and FEWEST_FINALISTS <= int(digits) <= MOST_FINALISTS):
        raise Refusal(
            say(
                "Type how many qualify, from {least} to {most}. I got {typed}.",
                least=FEWEST_FINALISTS,
                most=MOST_FINALISTS,
            ),
            typed=typed,
        )
    return int(digits)
