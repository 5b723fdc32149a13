"""/verify, which reveals the seed of a finished hand so that anyone can check the deal."""

from discord import app_commands

from bot.chat.context import Context
from bot.chat.interactions.slash import privately
from bot.chat.reply import Reply
from bot.games.catalog import games_on, how_to_start
from bot.games.parts import GameParts
from bot.poker.hand import Player
from bot.poker.language import say
from bot.poker.refusal import Refusal
from bot.store.hands import LATEST
from bot.store.sql import Sql

# The newest entries of a history can be games that are still on, which have no proof yet.
_ENTRIES_SEARCHED = 10


@app_commands.command()
@app_commands.describe(hand="The number in a hand's footer; your last hand by default")
@privately
async def verify(ctx: Context, hand: app_commands.Range[int, 1] | None = None) -> Reply:
    """Check that a finished hand was dealt fairly."""
    if proof := await _proof(ctx, hand):
        # In an older copy of the database this seed may be unused. Once it has been revealed,
        # the bot must be able to recognise such a copy, so that it deals nothing from the seed.
        await ctx.database.outdate_copies()
        assert proof.embed
        heading = say("Where pokerbot comes from")
        proof.embed.add_field(name=heading, value=_source(ctx), inline=False)
        return proof
    if hand:
        raise Refusal(
            say("There is no finished hand {number} here. `/history` lists yours.", number=hand)
        )
    no_hands = say("You have not finished a hand here yet.")
    raise Refusal(f"{no_hands} {how_to_start(ctx.settings)}")


def _source(ctx: Context) -> str:
    if ctx.settings.source_url:
        where = say("Its source is at {link}.", link=f"<{ctx.settings.source_url}>")
    else:
        where = say("Ask the bot's host for its source.")
    what = say("It is the open-source Python program that runs this bot.")
    how = say(
        "Its `docs/fairness.md` has the deal in a few steps, so that you can check it with your "
        "own.",
        context="your own program",
    )
    return f"{what} {where} {how}"


async def _proof(ctx: Context, number: int | None) -> Reply | None:
    """Returns the proof of that hand, or with no number, of the caller's last hand that has one."""
    games = games_on(ctx.settings)
    numbers = [number] if number else await ctx.read(_latest_numbers, ctx.player, games)
    for hand_number in numbers:
        for game in games:
            if proof := await game.proof(ctx, hand_number):
                return proof
    return None


async def _latest_numbers(sql: Sql, player: Player, games: list[GameParts]) -> list[int]:
    """Returns the numbers of the player's latest hands, newest first, and games still on last."""
    entries = []
    for game in games:
        entries += await game.history(sql, player, LATEST, _ENTRIES_SEARCHED)
    entries.sort(key=lambda entry: (not entry.is_still_on, entry.moment), reverse=True)
    return [entry.moment.number for entry in entries]
