"""What a duel looks like. Only `_own_hand` ever sees a card before the showdown."""

from collections import Counter

from discord import ButtonStyle

from bot.chat import markup
from bot.chat.interactions.controls import Control
from bot.chat.live.scene import Scene, View
from bot.chat.reply import Reply
from bot.games import swap_views
from bot.games.duel.store import Meeting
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


def scene(meeting: Meeting) -> Scene:
    duel, public = meeting.duel, _public(meeting)
    if duel and duel.stage is Stage.PLAYING:
        private = {side.player.user_id: View.of(_own_hand(duel, side)) for side in duel.sides}
    else:
        sides = duel.sides if duel else meeting.finished
        private = {side.player.user_id: View.of(public) for side in sides}
    return Scene(View.of(public), lambda user_id, _: private.get(user_id))


def _public(meeting: Meeting) -> Reply:
    duel, finished, head_to_head = meeting
    if len(finished) == 2:
        return _showdown(finished, head_to_head)
    if finished:
        return _one_side(finished[0])
    if duel is None:
        return Reply(markup.embed("This duel is no longer open", "Type `/duel` to start another."))
    if duel.is_open:
        return _in_progress(duel)
    return Reply(markup.embed(f"Challenge {duel.stage}", " against ".join(_names(duel))))


def _in_progress(duel: Duel) -> Reply:
    first, second = _names(duel)
    if duel.stage is Stage.CHALLENGED:
        embed = markup.embed(
            "A challenge",
            f"**{first}** challenges **{second}** to a duel: five hidden cards and one swap each.",
            f"It lapses <t:{duel.deadline}:R>.",
        )
        buttons = [
            ACCEPT.button("Accept", duel.number, style=ButtonStyle.success),
            *[DECLINE.button("Decline", duel.number)] * (not duel.is_open_to_anyone),
            WITHDRAW.button("Withdraw", duel.number),
        ]
    else:
        progress = map(_progress, (first, second), duel.sides)
        embed = markup.embed("The duel is on", *progress, _deadline(duel))
        buttons = [MY_HAND.button("My hand", duel.number, style=ButtonStyle.primary)]
    embed.set_footer(text=_footer(duel.number, duel.seed))
    return Reply(embed, controls=buttons)


def _own_hand(duel: Duel, side: Side) -> Reply:
    dealt = duel.dealt(side)
    if side.drawn:
        cards, buttons = duel.final(side), []
        row, lines = swap_views.drawn_row("You", dealt, cards), ["You have drawn.", _deadline(duel)]
    else:
        cards, buttons = dealt, swap_views.buttons(MARK, SWAP, duel.number, dealt, side.marks)
        row = swap_views.choosing_row(dealt, side.marks)
        warning = (
            f"Time is up <t:{duel.deadline}:R>. Then your marks are dropped, and you keep all five."
        )
        lines = [swap_views.plan(dealt, side.marks), warning]
    embed = markup.embed("Your hand", markup.suited_hand("You", cards), *lines)
    embed.set_footer(text=f"Hand {duel.number}")
    return Reply(embed, picture=CardRows(row), controls=buttons)


def _showdown(both: list[Hand], meetings: Counter[Outcome]) -> Reply:
    first, second = both
    names = markup.names(hand.player for hand in both)
    winner = next((hand for hand in both if hand.outcome is Outcome.WON), None)
    lines = [
        f"**{names[winner.player]} wins!**" if winner else "**It is a tie!**",
        *(
            _shown_hand(names[hand.player], hand, "ran out of time and kept all five")
            for hand in both
        ),
        *decider(strength(first.cards), strength(second.cards)),
        f"Head to head: {names[first.player]} {meetings[Outcome.WON]}, "
        f"{names[second.player]} {meetings[Outcome.LOST]}, tied {meetings[Outcome.TIED]}",
    ]
    if winner and not winner.points:
        lines.append(f"Only a pair's first {COUNTED_A_DAY} duels of a day count on the board.")
    colour = markup.COLOURS[Outcome.WON if winner else Outcome.TIED]
    embed = markup.embed("Showdown", *lines, colour=colour)
    embed.set_footer(text=_footer(first.number, first.seed))
    table = CardRows(
        swap_views.drawn_row("Challenger", first.dealt, first.cards, first.outcome),
        swap_views.drawn_row("Opponent", second.dealt, second.cards, second.outcome),
    )
    rematch = REMATCH.button("Rematch", first.number, style=ButtonStyle.primary)
    return Reply(embed, picture=table, controls=[rematch])


def _one_side(hand: Hand) -> Reply:
    name = markup.name(hand.player)
    shown = _shown_hand(name, hand, "had not drawn")  # the deletion may be what ended it
    is_forfeit = hand.timed_out and hand.outcome is Outcome.WON
    result = f"**{name} {hand.outcome}{', as the other player has gone' if is_forfeit else ''}.**"
    embed = markup.embed("Showdown", result, shown, DELETED_SIDE)
    return Reply(embed.set_footer(text=_footer(hand.number, hand.seed)))


def _shown_hand(name: str, hand: Hand, if_timed_out: str) -> str:
    did = if_timed_out if hand.timed_out else _drew(5 - len(hand.kept))
    return f"**{name}** {did}:\n{markup.cards(hand.cards)} {strength(hand.cards)}"


def _progress(name: str, side: Side) -> str:
    return f"**{name}** {_drew(side.marks.bit_count()) if side.drawn else 'is choosing'}."


def _drew(cards: int) -> str:
    return f"drew {count(cards, 'card')}" if cards else "stood pat"


def _names(duel: Duel) -> tuple[str, str]:
    first, second = markup.names(side.player for side in duel.sides).values()
    return first, "anyone" if duel.is_open_to_anyone else second


def _deadline(duel: Duel) -> str:
    return f"Showdown when both have drawn, or <t:{duel.deadline}:R>."


def _footer(number: int, seed: bytes) -> str:
    return f"Hand {number} · Commitment {commitment(seed)}"
