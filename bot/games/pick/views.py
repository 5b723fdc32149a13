"""What pick-a-card looks like."""

from discord import ButtonStyle

from bot.chat import markup
from bot.chat.interactions.controls import Control
from bot.chat.reply import Reply
from bot.games import again
from bot.games.pick.store import Played
from bot.pictures.card_rows import CardRow, CardRows
from bot.pictures.charts import OddsChart
from bot.pictures.faces import Ribbon
from bot.poker import pick
from bot.poker.cards import NAMES, Card, Cards
from bot.poker.hand import Hand
from bot.poker.odds import odds
from bot.poker.ranking import Category, Outcome, strength_of, tally
from bot.poker.record import Record
from bot.text.english import count

PLAY = Control[int]("poker")  # the pick
PLAY_AGAIN = Control[int, int]("poker-again")  # the pick, and the hand that the message shows

_NOT_IN_THIS_GAME = {
    Category.TWO_PAIRS: "This game has no two pairs: only the higher pair counts.",
    Category.STRAIGHT: "This game has no straights.",
}


def result(played: Played) -> Reply:
    hand = played.hand
    embed = markup.embed(
        hand.outcome.sentence,
        hand_line("You", hand.cards),
        hand_line("House", hand.house),
        *_surprises(hand),
        _points(hand, played.today),
        f"Record: {markup.record_words(played.record)}",
        *again.recent_outcome_lines(played.lately),
        colour=markup.COLOURS[hand.outcome],
    )
    embed.set_author(name=markup.author(hand.player))
    embed.set_footer(text=again.footer(hand, played.next_commitment))
    card = hand.cards[0].number
    button = PLAY_AGAIN.button("Play again", card, hand.number, style=ButtonStyle.primary)
    table = CardRows(
        CardRow("You", hand.cards, pick.rank(hand.cards), hand.outcome, Ribbon.PICK, marked=[0]),
        CardRow("House", hand.house, pick.rank(hand.house), hand.outcome.opposite),
    )
    return Reply(
        embed, picture=table, controls=[button], private=played.is_private, in_place=played.in_place
    )


def not_a_pick(error: str, meant: Card | None) -> Reply:
    label = f"Play the {NAMES[meant.rank]}" if meant else ""
    buttons = [PLAY.button(label, meant.number, style=ButtonStyle.primary)] if meant else []
    return Reply(text=error, controls=buttons, private=True)


def all_odds() -> Reply:
    """At 23 characters a line, since a phone cuts a wider block of code."""
    rows = (
        f"{card!s:>2} {o.win * 100:.2f} {o.tie * 100:.2f} {o.lose * 100:.2f} {o.points}"
        for card, o in odds().items()
    )
    embed = markup.embed(
        "Exact odds",
        "The ace (1) wins most often, so it pays least. Every pick averages 100 points a hand.",
        *("```", "    Win% Tie% Lose% Pts", *rows, "```"),
    )
    return Reply(embed, picture=OddsChart())


def _surprises(hand: Hand) -> list[str]:
    """For whoever knows poker, and sees a hand that this game does not have."""
    usual = {strength_of(tally(cards), False, True).category for cards in (hand.cards, hand.house)}
    notes = [note for category, note in _NOT_IN_THIS_GAME.items() if category in usual]
    if hand.outcome is Outcome.TIED and tally(hand.cards) != tally(hand.house):
        notes.append("This game has no kickers: the other cards do not break a tie.")
    return [f"*{note}*" for note in notes]


def hand_line(who: str, hand: Cards) -> str:
    return f"{who}: {markup.cards(hand)} **{pick.label(hand)}** {pick.plain_words(hand)}"


def _points(hand: Hand, today: Record) -> str:
    won = f"**+{hand.points} points**" if hand.points else "0 points"
    return f"{won} · {count(today.scoring_hands_left, 'scoring hand')} left today"
