"""Holds the sentences that name a form of play.

Each form has them whole, because in many languages the words around a noun change with it.
"""

from collections.abc import Callable
from dataclasses import dataclass

from bot.poker.language import Sentence, say_count


@dataclass(frozen=True)
class FormWords:
    # A download's name starts with this in every language.
    file_stem: str
    how_many: Callable[[int], str]
    over_after: Callable[[int], str]
    title: Sentence
    end_button: Sentence
    no_seat: Sentence
    you_were_removed: Sentence
    you_left: Sentence
    is_over: Sentence
    was_left: Sentence
    remove_question: Sentence
    remove_unnamed_question: Sentence
    still_in_play: Sentence
    review_title: Sentence
    hand_list_title: Sentence
    hand_title: Sentence
    equity_title: Sentence
    who_may_check: Sentence
    find_commitment: Sentence
    open_cards_question: Sentence
    all_opened_cards: Sentence
    manager_opened_cards: Sentence


GAME_WORDS = FormWords(
    file_stem="game",
    how_many=lambda events: say_count("{count:,} game", "{count:,} games", events),
    over_after=lambda hands: say_count(
        "Game over after {count:,} hand", "Game over after {count:,} hands", hands
    ),
    title=Sentence("Game {number}", context="the name of an event, with its number"),
    end_button=Sentence("End game", context="button"),
    no_seat=Sentence("You have no seat in this game."),
    you_were_removed=Sentence("A manager removed you from this game."),
    you_left=Sentence("You have left this game."),
    is_over=Sentence("That game is over."),
    was_left=Sentence("Game {number} was left in hand {hand}, so it has no results."),
    remove_question=Sentence("Remove {name}? They cannot come back to this game."),
    remove_unnamed_question=Sentence("Remove them? They cannot come back to this game."),
    still_in_play=Sentence("Game {number}, still in play"),
    review_title=Sentence("Your game {number}"),
    hand_list_title=Sentence("Your hands in game {number}"),
    hand_title=Sentence("Hand {hand} of game {number}"),
    equity_title=Sentence("Hand {hand} of game {number}: equity"),
    who_may_check=Sentence("Only the players of game {number}, and managers, may check it."),
    find_commitment=Sentence(
        "**1.** Find the commitment that the lobby showed before the first hand. It stays in the "
        "channel, in the game's recap and under its results."
    ),
    open_cards_question=Sentence(
        "**Open the cards of game {number}?** Its players and managers will see every hand that "
        "was folded. The channel is told that you did it, and it cannot be undone."
    ),
    all_opened_cards=Sentence(
        "Everyone who chose a move has asked to open the cards of game {number}. `/verify "
        "hand:{number}` has them."
    ),
    manager_opened_cards=Sentence(
        "**{name}**, a manager, has decided to open the cards of game {number}. `/verify "
        "hand:{number}` has them."
    ),
)


TABLE_WORDS = FormWords(
    file_stem="table",
    how_many=lambda events: say_count("{count:,} table", "{count:,} tables", events),
    over_after=lambda hands: say_count(
        "Table over after {count:,} hand", "Table over after {count:,} hands", hands
    ),
    title=Sentence("Table {number}", context="the name of a drop-in table, with its number"),
    end_button=Sentence("Close table", context="button"),
    no_seat=Sentence("You have no seat in this table."),
    you_were_removed=Sentence("A manager removed you from this table."),
    you_left=Sentence("You have left the table."),
    is_over=Sentence("That table is over."),
    was_left=Sentence("Table {number} was left in hand {hand}, so it has no results."),
    remove_question=Sentence("Remove {name}? They cannot come back to this table."),
    remove_unnamed_question=Sentence("Remove them? They cannot come back to this table."),
    still_in_play=Sentence("Table {number}, still in play"),
    review_title=Sentence("Your table {number}"),
    hand_list_title=Sentence("Your hands in table {number}"),
    hand_title=Sentence("Hand {hand} of table {number}"),
    equity_title=Sentence("Hand {hand} of table {number}: equity"),
    who_may_check=Sentence("Only the players of table {number}, and managers, may check it."),
    find_commitment=Sentence(
        "**1.** Find the commitment that the lobby showed before the first hand. It stays in the "
        "channel, in the table's recap and under its results."
    ),
    open_cards_question=Sentence(
        "**Open the cards of table {number}?** Its players and managers will see every hand that "
        "was folded. The channel is told that you did it, and it cannot be undone."
    ),
    all_opened_cards=Sentence(
        "Everyone who chose a move has asked to open the cards of table {number}. `/verify "
        "hand:{number}` has them."
    ),
    manager_opened_cards=Sentence(
        "**{name}**, a manager, has decided to open the cards of table {number}. `/verify "
        "hand:{number}` has them."
    ),
)


TOURNAMENT_WORDS = FormWords(
    file_stem="tournament",
    how_many=lambda events: say_count("{count:,} tournament", "{count:,} tournaments", events),
    over_after=lambda hands: say_count(
        "Tournament over after {count:,} hand", "Tournament over after {count:,} hands", hands
    ),
    title=Sentence("Tournament {number}", context="the name of an event, with its number"),
    end_button=Sentence("End tournament", context="button"),
    no_seat=Sentence("You have no seat in this tournament."),
    you_were_removed=Sentence("A manager removed you from this tournament."),
    you_left=Sentence("You have left this tournament."),
    is_over=Sentence("That tournament is over."),
    was_left=Sentence("Tournament {number} was left in hand {hand}, so it has no results."),
    remove_question=Sentence("Remove {name}? They cannot come back to this tournament."),
    remove_unnamed_question=Sentence("Remove them? They cannot come back to this tournament."),
    still_in_play=Sentence("Tournament {number}, still in play"),
    review_title=Sentence("Your tournament {number}"),
    hand_list_title=Sentence("Your hands in tournament {number}"),
    hand_title=Sentence("Hand {hand} of tournament {number}"),
    equity_title=Sentence("Hand {hand} of tournament {number}: equity"),
    who_may_check=Sentence("Only the players of tournament {number}, and managers, may check it."),
    find_commitment=Sentence(
        "**1.** Find the commitment that the lobby showed before the first hand. It stays in the "
        "channel, in the tournament's recap and under its results."
    ),
    open_cards_question=Sentence(
        "**Open the cards of tournament {number}?** Its players and managers will see every hand "
        "that was folded. The channel is told that you did it, and it cannot be undone."
    ),
    all_opened_cards=Sentence(
        "Everyone who chose a move has asked to open the cards of tournament {number}. `/verify "
        "hand:{number}` has them."
    ),
    manager_opened_cards=Sentence(
        "**{name}**, a manager, has decided to open the cards of tournament {number}. `/verify "
        "hand:{number}` has them."
    ),
)
