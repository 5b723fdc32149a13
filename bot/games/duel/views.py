"""Makes a duel's messages. Before the showdown, only `_own_hand` looks at any cards."""

from collections import Counter

from discord import ButtonStyle

from bot.chat import markup
from bot.chat.interactions.controls import Control
from bot.chat.live.scene import Scene, View
from bot.chat.reply import Reply
from bot.games import swap_views
from bot.games.duel.store import DuelReport
from bot.games.hand_views import YOU
from bot.games.swap_views import MarkControl, SwapControl
from bot.pictures.card_rows import CardRows
from bot.poker.dealer import commitment
from bot.poker.duel import COUNTED_A_DAY, Duel, Side, Stage
from bot.poker.hand import Hand
from bot.poker.language import Sentence, say, say_count
from bot.poker.ranking import Outcome, strength
from bot.text.decider import decider

ACCEPT = Control[int]("duel-accept")
DECLINE = Control[int]("duel-decline")
WITHDRAW = Control[int]("duel-withdraw")
MY_HAND = Control[int]("duel-hand", is_move=True)
MARK = MarkControl("duel-mark", is_move=True)
SWAP = SwapControl("duel-swap", is_move=True)
REMATCH = Control[int]("duel-rematch")

DELETED_SIDE = Sentence("The other player's records have been deleted.")
_ENDINGS = {
    Stage.DECLINED: Sentence("Challenge declined"),
    Stage.WITHDRAWN: Sentence("Challenge withdrawn"),
    Stage.LAPSED: Sentence("Challenge lapsed"),
    Stage.FINISHED: Sentence("Challenge finished"),
}
_RESULTS = {
    Outcome.WON: Sentence("**{name} won.**"),
    Outcome.LOST: Sentence("**{name} lost.**"),
    Outcome.TIED: Sentence("**{name} tied.**"),
}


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
        return Reply(
            markup.embed(say("This duel is no longer open"), say("Type `/duel` to start another."))
        )
    if duel.is_open:
        return _in_progress(duel)
    challenger, opponent = _names(duel)
    if duel.is_open_to_anyone:
        players = say("{challenger} against anyone", challenger=challenger)
    else:
        players = say("{challenger} against {opponent}", challenger=challenger, opponent=opponent)
    return Reply(markup.embed(_ENDINGS[duel.stage](), players))


def _in_progress(duel: Duel) -> Reply:
    if duel.stage is Stage.CHALLENGED:
        embed = markup.embed(
            say("A challenge", context="title of an invitation to a duel"),
            _challenge(duel),
            say("It lapses {in_a_while}.", in_a_while=markup.countdown(duel.deadline)),
        )
        buttons = [
            ACCEPT.button(
                say("Accept", context="button that accepts a challenge"),
                duel.number,
                style=ButtonStyle.success,
            )
        ]
        if not duel.is_open_to_anyone:
            buttons.append(
                DECLINE.button(
                    say("Decline", context="button that declines a challenge"), duel.number
                )
            )
        buttons.append(
            WITHDRAW.button(
                say("Withdraw", context="button that takes back a challenge"), duel.number
            )
        )
    else:
        first, second = _names(duel)
        progress = _progress(first, duel.challenger), _progress(second, duel.opponent)
        embed = markup.embed(say("The duel is on"), *progress, _deadline(duel))
        buttons = [
            MY_HAND.button(
                say("My hand", context="button that shows a player their cards"),
                duel.number,
                style=ButtonStyle.primary,
            )
        ]
    embed.set_footer(text=_footer(duel.number, duel.seed))
    return Reply(embed, controls=buttons)


def _challenge(duel: Duel) -> str:
    challenger, opponent = _names(duel)
    if duel.is_open_to_anyone:
        return say(
            "**{challenger}** challenges **anyone** to a duel: "
            "five hidden cards and one swap each.",
            challenger=challenger,
        )
    return say(
        "**{challenger}** challenges **{opponent}** to a duel: "
        "five hidden cards and one swap each.",
        challenger=challenger,
        opponent=opponent,
    )


def _own_hand(duel: Duel, side: Side) -> Reply:
    dealt = duel.dealt(side)
    if side.drawn:
        cards = duel.final(side)
        buttons = []
        row = swap_views.drawn_row(YOU(), dealt, cards)
        lines = [say("You have drawn."), _deadline(duel)]
    else:
        cards = dealt
        buttons = swap_views.buttons(MARK, SWAP, duel.number, dealt, side.marks)
        row = swap_views.choosing_row(dealt, side.marks)
        warning = say(
            "Time is up {in_a_while}. Then your marks are dropped, and you keep all five.",
            in_a_while=markup.countdown(duel.deadline),
        )
        lines = [swap_views.plan(dealt, side.marks), warning]
    embed = markup.embed(
        say("Your hand", context="title above a player's cards"),
        markup.suited_hand(YOU(), cards),
        *lines,
    )
    embed.set_footer(text=say("Hand {number}", number=duel.number))
    return Reply(embed, picture=CardRows(row), controls=buttons)


def _showdown(both: list[Hand], head_to_head: Counter[Outcome]) -> Reply:
    first, second = both
    names = markup.names(hand.player for hand in both)
    winner = next((hand for hand in both if hand.outcome is Outcome.WON), None)
    lines = [
        say("**{name} wins!**", name=names[winner.player]) if winner else say("**It is a tie!**"),
        _shown_hand(names[first.player], first),
        _shown_hand(names[second.player], second),
        *decider(strength(first.cards), strength(second.cards)),
        say(
            "Head to head: {first} {first_wins}, {second} {second_wins}, tied {ties}",
            first=names[first.player],
            first_wins=head_to_head[Outcome.WON],
            second=names[second.player],
            second_wins=head_to_head[Outcome.LOST],
            ties=head_to_head[Outcome.TIED],
        ),
    ]
    if winner and not winner.points:
        lines.append(
            say_count(
                "Only a pair's first {count} duel of a day counts on the board.",
                "Only a pair's first {count} duels of a day count on the board.",
                COUNTED_A_DAY,
            )
        )
    colour = markup.COLOURS[Outcome.WON if winner else Outcome.TIED]
    embed = markup.embed(say("Showdown", context="title of a duel's result"), *lines, colour=colour)
    embed.set_footer(text=_footer(first.number, first.seed))
    picture = CardRows(
        swap_views.drawn_row(
            say("Challenger", context="in a picture, so keep it short"),
            first.dealt,
            first.cards,
            first.outcome,
        ),
        swap_views.drawn_row(
            say("Opponent", context="in a picture, so keep it short"),
            second.dealt,
            second.cards,
            second.outcome,
        ),
    )
    rematch = REMATCH.button(
        say("Rematch", context="button that asks for another duel"),
        first.number,
        style=ButtonStyle.primary,
    )
    return Reply(embed, picture=picture, controls=[rematch])


def _one_side(hand: Hand) -> Reply:
    """Shows a finished duel whose other player has been deleted."""
    name = markup.name(hand.player)
    if hand.timed_out and hand.outcome is Outcome.WON:
        result = say("**{name} won, as the other player has gone.**", name=name)
    else:
        result = _RESULTS[hand.outcome](name=name)
    if hand.timed_out:
        # The deletion may have ended the duel early, so this does not say that time ran out.
        shown = say("**{name}** had not drawn:", name=name) + "\n" + _final_cards(hand)
    else:
        shown = _shown_hand(name, hand)
    embed = markup.embed(
        say("Showdown", context="title of a duel's result"), result, shown, DELETED_SIDE()
    )
    return Reply(embed.set_footer(text=_footer(hand.number, hand.seed)))


def _shown_hand(name: str, hand: Hand) -> str:
    swapped = 5 - len(hand.kept)
    if hand.timed_out:
        heading = say("**{name}** ran out of time and kept all five:", name=name)
    elif swapped:
        heading = say_count(
            "**{name}** drew {count} card:", "**{name}** drew {count} cards:", swapped, name=name
        )
    else:
        heading = say("**{name}** stood pat:", name=name)
    return f"{heading}\n{_final_cards(hand)}"


def _final_cards(hand: Hand) -> str:
    return f"{markup.cards(hand.cards)} {strength(hand.cards)}"


def _progress(name: str, side: Side) -> str:
    if not side.drawn:
        return say("**{name}** is choosing.", name=name)
    if side.marks:
        return say_count(
            "**{name}** drew {count} card.",
            "**{name}** drew {count} cards.",
            side.marks.bit_count(),
            name=name,
        )
    return say("**{name}** stood pat.", name=name)


def _names(duel: Duel) -> tuple[str, str]:
    first, second = markup.names(side.player for side in duel.sides).values()
    return first, second


def _deadline(duel: Duel) -> str:
    return say(
        "Showdown when both have drawn, or {in_a_while}.",
        in_a_while=markup.countdown(duel.deadline),
    )


def _footer(number: int, seed: bytes) -> str:
    return say(
        "Hand {number} · Commitment {commitment}", number=number, commitment=commitment(seed)
    )
