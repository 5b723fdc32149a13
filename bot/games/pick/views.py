"""What pick-a-card looks like."""

from discord import ButtonStyle

from bot.chat import words
from bot.chat.controls import Control
from bot.chat.reply import Reply
from bot.english import count
from bot.games.pick.store import Played
from bot.pictures.charts import OddsChart
from bot.pictures.faces import Ribbon
from bot.pictures.table import Row, Table
from bot.poker import pick
from bot.poker.cards import Cards
from bot.poker.hand import Hand
from bot.poker.odds import odds_table
from bot.poker.record import Record

PLAY = Control[int]("poker")  # the pick


def result(played: Played) -> Reply:
    hand = played.hand
    embed = words.embed(
        hand.outcome.sentence,
        hand_line("You", hand.cards),
        hand_line("House", hand.house),
        _points(hand, played.today),
        f"Record: {words.record_words(played.record)}",
        colour=words.COLOURS[hand.outcome],
    )
    embed.set_author(name=hand.player.name)
    embed.set_footer(text=words.footer(hand.number, played.next_commitment))
    again = PLAY.button("Play again", hand.cards[0].number, style=ButtonStyle.primary)
    table = Table(
        Row("You", hand.cards, pick.rank(hand.cards), hand.outcome, Ribbon.PICK, marked=[0]),
        Row("House", hand.house, pick.rank(hand.house), hand.outcome.opposite),
    )
    return Reply(embed, picture=table, controls=[again])


def odds() -> Reply:
    embed = words.embed(
        "Exact odds",
        "The ace (1) wins most often, so it pays least. Every pick averages 100 points a hand.",
        f"```\n{odds_table()}\n```",
    )
    return Reply(embed, picture=OddsChart())


def hand_line(who: str, hand: Cards) -> str:
    return f"{who}: {words.cards(hand)} **{pick.label(hand)}** {pick.plain_words(hand)}"


def _points(hand: Hand, today: Record) -> str:
    won = f"**+{hand.points} points**" if hand.points else "0 points"
    return f"{won} · {count(today.scoring_hands_left, 'scoring hand')} left today"
