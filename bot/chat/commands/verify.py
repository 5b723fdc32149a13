"""/verify"""

from discord import app_commands

from bot.chat import words
from bot.chat.answers import privately
from bot.chat.context import Interaction, player
from bot.chat.reply import Reply
from bot.poker.dealer import commitment
from bot.poker.hand import Game, Hand
from bot.poker.refusal import Refusal
from bot.store import hands

_EARLIER = "Compare it with the footer of the player's hand before this one, if there was one."
_HOW_TO_CHECK = {
    Game.PICK: _EARLIER,
    Game.DRAW: f"{_EARLIER} The house took the stronger of cards 1–5 and 6–10, "
    "and replacements came from card 11 on.",
    Game.DUEL: "Compare it with the footer of the challenge. The challenger had cards 1–5 "
    "and drew from card 11 on; the opponent had 6–10 and drew from 16 on.",
}


@app_commands.command()
@app_commands.describe(hand="The number in a hand's footer; your last hand by default")
@privately
async def verify(interaction: Interaction, hand: app_commands.Range[int, 1] | None = None) -> Reply:
    """Check that a finished hand was dealt fairly."""
    me = player(interaction)
    async with interaction.client.database.read() as sql:
        found = await (
            hands.numbered(sql, me.server_id, hand) if hand else hands.recent(sql, me, 1)
        )
    if found:
        return _show(found[0])
    if hand:
        raise Refusal(f"There is no finished hand {hand} here. `/history` lists yours.")
    raise Refusal("You have not finished a hand here yet. Try `/poker`.")


def _show(hand: Hand) -> Reply:
    command = f"pokerbot verify {hand.seed.hex()} {hand.interaction_id}"
    if hand.game is Game.PICK:
        command += f" --card {hand.cards[0]}"
    embed = words.embed(
        f"Hand {hand.number}",
        "The seed and Discord's interaction id decide every card. The commitment is the start of "
        f"the seed's SHA-256. {_HOW_TO_CHECK[hand.game]}",
    )
    embed.add_field(name="Seed", value=f"`{hand.seed.hex()}`", inline=False)
    embed.add_field(name="Interaction id", value=f"`{hand.interaction_id}`", inline=False)
    embed.add_field(name="Commitment", value=f"`{commitment(hand.seed)}`", inline=False)
    embed.add_field(name="Deal it again on any computer", value=f"`{command}`", inline=False)
    return Reply(embed)
