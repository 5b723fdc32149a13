"""Makes the replies of /poker and /odds."""

from discord import ButtonStyle

from bot.chat import markup
from bot.chat.interactions.controls import Control
from bot.chat.reply import Reply
from bot.games import again
from bot.games.hand_views import HOUSE, YOU
from bot.games.pick.store import PlayResult
from bot.pictures.card_rows import CardRow, CardRows
from bot.pictures.charts import OddsChart
from bot.pictures.faces import Ribbon
from bot.poker import pick
from bot.poker.cards import Card, Cards, singular
from bot.poker.hand import Hand
from bot.poker.language import Sentence, say, say_count
from bot.poker.odds import odds
from bot.poker.ranking import Category, Outcome, tally, work_out_strength
from bot.text import figures

# This button carries the number of the card to play.
PLAY = Control[int]("poker")
# This button carries the number of the card, and the number of the hand that its message shows.
PLAY_AGAIN = Control[int, int]("poker-again")

_NOT_IN_THIS_GAME = {
    Category.TWO_PAIRS: Sentence("This game has no two pairs: only the higher pair counts."),
    Category.STRAIGHT: Sentence("This game has no straights."),
}


def showdown(result: PlayResult) -> Reply:
    """Returns the reply to a hand: who won, both hands, the points, and `Play again`."""
    hand = result.hand
    you, house = YOU(), HOUSE()
    embed = markup.embed(
        hand.outcome.sentence,
        hand_line(you, hand.cards),
        hand_line(house, hand.house),
        *_rule_notes(hand),
        _points_line(result),
        say("Record: {wins_and_losses}", wins_and_losses=markup.record_words(result.all_time)),
        *again.recent_outcome_lines(result.recent_outcomes),
        colour=markup.COLOURS[hand.outcome],
    )
    embed.set_author(name=markup.author(hand.player))
    embed.set_footer(text=again.footer(hand, result.next_commitment))
    # The card that the player picked is always the first of their hand.
    picked = hand.cards[0]
    label = again.BUTTON_LABEL()
    button = PLAY_AGAIN.button(label, picked.number, hand.number, style=ButtonStyle.primary)
    picture = CardRows(
        CardRow(you, hand.cards, pick.rank(hand.cards), hand.outcome, Ribbon.PICK, marked=[0]),
        CardRow(house, hand.house, pick.rank(hand.house), hand.outcome.opposite),
    )
    return Reply(
        embed,
        text=again.repeat_note(hand) if result.is_repeat else None,
        picture=picture,
        controls=[button],
        private=result.is_repeat,
        in_place=result.in_place,
    )


def not_a_pick(error: str, meant: Card | None) -> Reply:
    """Returns the refusal of a mistyped card, with a button for the card that was likely meant."""
    if meant is None:
        return Reply(text=error, private=True)
    label = say("Play the {rank}", rank=singular(meant.rank))
    button = PLAY.button(label, meant.number, style=ButtonStyle.primary)
    return Reply(text=error, controls=[button], private=True)


def all_odds() -> Reply:
    """Returns the table of odds. Its lines are 23 characters wide, since a phone cuts off more."""
    table = [
        "    " + say("Win% Tie% Lose% Pts", context="headings of columns, at most 19 characters")
    ]
    for card, card_odds in odds().items():
        chances = card_odds.win, card_odds.tie, card_odds.lose
        percentages = " ".join(figures.number(chance * 100, ".2f") for chance in chances)
        table.append(f"{card!s:>2} {percentages} {card_odds.points}")
    embed = markup.embed(
        say("Exact odds"),
        say(
            "The ace (1) wins most often, so it pays least. Every pick averages 100 points a hand."
        ),
        "```",
        *table,
        "```",
    )
    return Reply(embed, picture=OddsChart())


def _rule_notes(hand: Hand) -> list[str]:
    """Returns a note on each rule that decides this hand differently from ordinary poker."""
    ordinary = {_ordinary_category(hand.cards), _ordinary_category(hand.house)}
    notes = [note() for category, note in _NOT_IN_THIS_GAME.items() if category in ordinary]
    if hand.outcome is Outcome.TIED and tally(hand.cards) != tally(hand.house):
        notes.append(say("This game has no kickers: the other cards do not break a tie."))
    return [f"*{note}*" for note in notes]


def _ordinary_category(cards: Cards) -> Category:
    # These cards have no suits, and ordinary poker counts A-2-3-4-5 as a straight.
    is_flush = False
    ace_low = True
    return work_out_strength(tally(cards), is_flush, ace_low).category


def hand_line(who: str, hand: Cards) -> str:
    return f"{who}: {markup.cards(hand)} **{pick.label(hand)}** {pick.plain_words(hand)}"


def _points_line(result: PlayResult) -> str:
    if result.was_deleted_today:
        return say(
            "0 points · Your records were deleted today, so your hands score again tomorrow."
        )
    if points := result.hand.points:
        won = say_count("**+{count} point**", "**+{count} points**", points)
    else:
        won = say("0 points")
    left = say_count(
        "{count:,} scoring hand left today",
        "{count:,} scoring hands left today",
        result.today.scoring_hands_left,
    )
    return f"{won} · {left}"
