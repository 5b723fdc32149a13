"""Makes a duel's messages. Before the showdown, only `_own_hand` looks at any cards."""

from collections import Counter

from discord import ButtonStyle

from bot.chat import markup
from bot.chat.interactions.controls import Control
from bot.chat.live.scene import Scene, View
from bot.chat.reply import Reply
from bot.games import swap_views
from bot.games.duel.store import DuelReport
from bot.games.swap_views import MarkControl, SwapControl
from bot.pictures.card_rows import CardRows
from bot.poker.dealer import commitment
from bot.poker.duel import COUNTED_A_DAY, Duel, Side, Stage
from bot.poker.hand import Hand
from bot.poker.ranking import Outcome, strength
from bot.text.decider import decider
from bot.text.english import count

ACCEPT = Control[int]("duel-accept")
DECLINE = Control[int]("duel-decline")
WITHDRAW = Control[int]("duel-withdraw")
MY_HAND = Control[int]("duel-hand", is_move=True)
MARK = MarkControl("duel-mark", is_move=True)
SWAP = SwapControl("duel-swap", is_move=True)
REMATCH = Control[int]("duel-rematch")

DELETED_SIDE = "The other player's records have been deleted."


def scene(report: DuelReport) -> Scene:
    """Returns what the public message and each player's private message should show."""
    duel = report.duel
    public = _public(report)
    if duel and duel.stage is Stage.PLAYING:
        private = {side.player.user_id: View.of(_own_hand(duel, side)) for side in duel.sides}
    else:
        # When no hand is being played, a private message shows the same as the public one.
        sides = duel.sides if duel else report.finished
        private = {side.player.user_id: View.of(public) for side in sides}
    return Scene(View.of(public), lambda user_id, _: private.get(user_id))


def _public(report: DuelReport) -> Reply:
    duel, finished, head_to_head = report
    if len(finished) == 2:
        return _showdown(finished, head_to_head)
    if finished:
        return _one_side(finished[0])
    if duel is None:
        return Reply(markup.embed("This duel is no longer open", "Type `/duel` to start another."))
    if duel.is_open:
        return _in_progress(duel)
    challenger, opponent = _names(duel)
    return Reply(markup.embed(f"Challenge {duel.stage}", f"{challenger} against {opponent}"))


def _in_progress(duel: Duel) -> Reply:
    first, second = _names(duel)
    if duel.stage is Stage.CHALLENGED:
        embed = markup.embed(
            "A challenge",
            f"**{first}** challenges **{second}** to a duel: five hidden cards and one swap each.",
            f"It lapses <t:{duel.deadline}:R>.",
        )
        buttons = [ACCEPT.button("Accept", duel.number, style=ButtonStyle.success)]
        if not duel.is_open_to_anyone:
            buttons.append(DECLINE.button("Decline", duel.number))
        buttons.append(WITHDRAW.button("Withdraw", duel.number))
    else:
        progress = _progress(first, duel.challenger), _progress(second, duel.opponent)
        embed = markup.embed("The duel is on", *progress, _deadline(duel))
        buttons = [MY_HAND.button("My hand", duel.number, style=ButtonStyle.primary)]
    embed.set_footer(text=_footer(duel.number, duel.seed))
    return Reply(embed, controls=buttons)


def _own_hand(duel: Duel, side: Side) -> Reply:
    dealt = duel.dealt(side)
    if side.drawn:
        cards = duel.final(side)
        buttons = []
        row = swap_views.drawn_row("You", dealt, cards)
        lines = ["You have drawn.", _deadline(duel)]
    else:
        cards = dealt
        buttons = swap_views.buttons(MARK, SWAP, duel.number, dealt, side.marks)
        row = swap_views.choosing_row(dealt, side.marks)
        warning = (
            f"Time is up <t:{duel.deadline}:R>. Then your marks are dropped, and you keep all five."
        )
        lines = [swap_views.plan(dealt, side.marks), warning]
    embed = markup.embed("Your hand", markup.suited_hand("You", cards), *lines)
    embed.set_footer(text=f"Hand {duel.number}")
    return Reply(embed, picture=CardRows(row), controls=buttons)


def _showdown(both: list[Hand], head_to_head: Counter[Outcome]) -> Reply:
    first, second = both
    names = markup.names(hand.player for hand in both)
    winner = next((hand for hand in both if hand.outcome is Outcome.WON), None)
    lines = [
        f"**{names[winner.player]} wins!**" if winner else "**It is a tie!**",
        _shown_hand(names[first.player], first),
        _shown_hand(names[second.player], second),
        *decider(strength(first.cards), strength(second.cards)),
        f"Head to head: {names[first.player]} {head_to_head[Outcome.WON]}, "
        f"{names[second.player]} {head_to_head[Outcome.LOST]}, tied {head_to_head[Outcome.TIED]}",
    ]
    if winner and not winner.points:
        lines.append(f"Only a pair's first {COUNTED_A_DAY} duels of a day count on the board.")
    colour = markup.COLOURS[Outcome.WON if winner else Outcome.TIED]
    embed = markup.embed("Showdown", *lines, colour=colour)
    embed.set_footer(text=_footer(first.number, first.seed))
    picture = CardRows(
        swap_views.drawn_row("Challenger", first.dealt, first.cards, first.outcome),
        swap_views.drawn_row("Opponent", second.dealt, second.cards, second.outcome),
    )
    rematch = REMATCH.button("Rematch", first.number, style=ButtonStyle.primary)
    return Reply(embed, picture=picture, controls=[rematch])


def _one_side(hand: Hand) -> Reply:
    """Shows a finished duel whose other player has been deleted."""
    name = markup.name(hand.player)
    if hand.timed_out and hand.outcome is Outcome.WON:
        result = f"**{name} won, as the other player has gone.**"
    else:
        result = f"**{name} {hand.outcome}.**"
    if hand.timed_out:
        # The deletion may have ended the duel early, so this does not say that time ran out.
        shown = f"**{name}** had not drawn:\n{_final_cards(hand)}"
    else:
        shown = _shown_hand(name, hand)
    embed = markup.embed("Showdown", result, shown, DELETED_SIDE)
    return Reply(embed.set_footer(text=_footer(hand.number, hand.seed)))


def _shown_hand(name: str, hand: Hand) -> str:
    swapped = 5 - len(hand.kept)
    if hand.timed_out:
        heading = f"**{name}** ran out of time and kept all five:"
    elif swapped:
        heading = f"**{name}** drew {count(swapped, 'card')}:"
    else:
        heading = f"**{name}** stood pat:"
    return f"{heading}\n{_final_cards(hand)}"


def _final_cards(hand: Hand) -> str:
    return f"{markup.cards(hand.cards)} {strength(hand.cards)}"


def _progress(name: str, side: Side) -> str:
    if not side.drawn:
        return f"**{name}** is choosing."
    if side.marks:
        return f"**{name}** drew {count(side.marks.bit_count(), 'card')}."
    return f"**{name}** stood pat."


def _names(duel: Duel) -> tuple[str, str]:
    first, second = markup.names(side.player for side in duel.sides).values()
    if duel.is_open_to_anyone:
        return first, "anyone"
    return first, second


def _deadline(duel: Duel) -> str:
    return f"Showdown when both have drawn, or <t:{duel.deadline}:R>."


def _footer(number: int, seed: bytes) -> str:
    return f"Hand {number} · Commitment {commitment(seed)}"
