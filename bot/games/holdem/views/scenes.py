"""What a game of hold'em shows: its lobby, each player's own cards, its panel and its end."""

from collections.abc import Mapping
from fractions import Fraction

from discord import ButtonStyle

from bot.chat import markup
from bot.chat.live.scene import Scene
from bot.chat.reply import Button, Reply
from bot.games.holdem import story
from bot.games.holdem.store.events import GONE, Showing
from bot.games.holdem.views import controls
from bot.games.holdem.views.hand_view import HandView, names
from bot.poker.dealer import commitment
from bot.poker.hand import Player
from bot.poker.holdem.hand import Hand
from bot.poker.holdem.pots import best_hand
from bot.poker.holdem.table import Ending, Stage, Table
from bot.poker.holdem.tournament import COUNTED_A_DAY, MOST_ENTRANTS, OPENER, STARTING_CHIPS, Seat
from bot.poker.ranking import Outcome
from bot.text.english import count, listed, ordinal

_ENDINGS = {
    Ending.ABANDONED: "Everyone was away for 30 minutes, so places go by chips.",
    Ending.NO_PEOPLE: "No person has chips left, so places go by chips.",
    Ending.BY_MANAGER: "A manager ended it, so places go by chips and earn no league points.",
}


def scene(showing: Showing | None, equity: Mapping[int, Fraction]) -> Scene:
    """The lobby is page 0, each hand is a page, and the places are the last."""
    if showing is None:
        return Scene(Reply(text=GONE))
    table, previous, points = showing
    if table.ending is Ending.NEVER_STARTED:
        return Scene(
            Reply(text="This table closed before its game began. `/holdem` opens another.")
        )
    if table.stage is Stage.LOBBY:
        return Scene(_lobby(table))
    page, recap = table.game.hand_number, _recap(table, previous)
    if table.stage is Stage.OVER:
        return Scene(_places(table, points), page=page + 1, recap=recap, unasked=True)
    cards = {s.player.user_id: _own_cards(table, s) for s in table.game.playing if s.player}
    return Scene(HandView(table, equity).reply(), cards, _ping(table), page, recap, unasked=True)


def not_your_turn(table: Table, player: Player) -> Reply:
    to_act = table.to_act
    if table.stage is Stage.OVER:
        text = "That game is over."
    elif to_act is None:
        text = "The betting on that hand is over."
    elif to_act.player == player:
        text = "That button was from before the last move, so nothing was done. It is your turn."
    else:
        text = f"It is **{names(table.game)[to_act.entry]}**'s turn."
    return Reply(text=text, controls=_join(table, player), private=True)


def panel(table: Table, player: Player, is_manager: bool) -> Reply:
    """All that is not a move."""
    seat, buttons = table.active_seat(player), _join(table, player)
    if table.stage is Stage.OVER:
        return Reply(text="That game is over.", private=True)
    if seat and seat.leaving:
        text = "You leave when this hand ends."
    elif seat:
        text = "You are playing."
        buttons.append(controls.LEAVE.button("Leave", table.number))
    elif table.game.seat_of(player):
        text = "You are out of this game."
    elif buttons:
        text = f"You can still join, with {STARTING_CHIPS:,} chips."
    else:
        text = "This game takes no more players."
    if is_manager:
        buttons.append(controls.END.button("End game", table.number, False))
    return Reply(text=text, controls=buttons, private=True)


def confirm(question: str, yes: Button, number: int) -> Reply:
    buttons = [yes, controls.MORE.button("Cancel", number)]
    return Reply(text=question, controls=buttons, private=True)


def _join(table: Table, player: Player) -> list[Button]:
    game = table.game
    if table.stage is Stage.OVER or not game.takes_entries or game.seat_of(player):
        return []
    return [controls.JOIN.button("Join", table.number, style=ButtonStyle.success)]


def _lobby(table: Table) -> Reply:
    game, called = table.game, names(table.game)
    starter = f"**{called[OPENER]}**" if OPENER in called else "Any player"
    embed = markup.embed(
        "Poker night: no-limit hold'em",
        f"**Seated, {len(called)} of {MOST_ENTRANTS}:** {', '.join(called.values()) or 'nobody'}",
        f"{starter} starts it, or the table closes <t:{int(table.deadline)}:R>.",
        "",
        f"Everyone gets {STARTING_CHIPS:,} chips, and the last with any wins. A turn lasts "
        f"{table.clock} seconds, and the blinds rise every {game.pace.hands_a_level} hands.",
        "When it is over, its players can see every card that was dealt.",
    )
    embed.set_footer(text=_footer(table))
    buttons = [
        controls.JOIN.button("Join", table.number, style=ButtonStyle.success),
        controls.LEAVE.button("Leave", table.number),
        controls.START.button("Start", table.number, style=ButtonStyle.primary),
        controls.ADD_COMPUTER.button(
            "Add computer", table.number, disabled=not game.takes_entries, row=1
        ),
    ]
    return Reply(embed, controls=buttons)


def _own_cards(table: Table, seat: Seat) -> Reply:
    hand = table.hand
    assert hand
    if seat.entry not in hand.entries:
        return Reply(text="You are dealt in from the next hand.")
    player = hand.entries.index(seat.entry)
    hole, board = hand.cards.holes[player], table.board
    if hand.betting.folded[player]:
        holding = "you folded"
    elif board:
        holding = f"you have {story.with_article(best_hand(hole + board))}"
    else:
        holding = f"you have {story.two_cards(hole)}"
    return Reply(text=f"## {' '.join(map(markup.card, hole))}\nHand {hand.number}: {holding}.")


def _ping(table: Table) -> Reply | None:
    player = table.to_act.player if table.to_act and table.reminded else None
    if player is None:
        return None
    text = f"<@{player.user_id}>, it is your turn."
    return Reply(text=text, ping=player.user_id)


def _recap(table: Table, hand: Hand | None) -> str:
    called = names(table.game)
    if hand is None:
        began = listed([called[entry] for entry in sorted(called)])
        return f"Game {table.number} of hold'em: {began}. Commitment `{commitment(table.seed)}`"
    if not hand.is_over:
        return f"Hand {hand.number} was not finished."
    told = story.awards(hand.awards, [called[entry] for entry in hand.entries])
    stacks = zip(hand.entries, hand.finishing_stacks, strict=True)
    told += [f"{called[entry]} is out" for entry, stack in stacks if not stack]
    return f"Hand {hand.number}: {'. '.join(told)}."


def _places(table: Table, points: dict[int, int | None]) -> Reply:
    game, called = table.game, names(table.game)
    seats = sorted(game.seats, key=game.place)
    winners = [called[seat.entry] for seat in seats if game.place(seat) == 1]
    lines = [f"**{listed(winners)} {'share first place' if winners[1:] else 'wins'}!**"]
    if table.ending in _ENDINGS:
        lines.append(_ENDINGS[table.ending])
    lines.append("")
    for seat in seats:
        parts = [f"**{ordinal(game.place(seat))}** {called[seat.entry]}"]
        if table.ending is not Ending.WON and seat.chips:
            parts.append(count(seat.chips, "chip"))
        if (earned := points.get(seat.entry)) is not None:
            parts.append(f"+{count(earned, 'point')}")
        lines.append(" · ".join(parts + ["left"] * bool(seat.leaving and seat.out)))
    if table.counts_for_points(0) and None in points.values():
        lines.append(f"Only a player's first {COUNTED_A_DAY} games of a day earn league points.")
    title = f"Game over after {count(game.hand_number, 'hand')}"
    embed = markup.embed(title, *lines, colour=markup.COLOURS[Outcome.WON])
    computers = sum(not seat.is_person for seat in seats)
    again = controls.PLAY_AGAIN.button(
        "Play again", game.pace, table.clock, computers, style=ButtonStyle.primary
    )
    return Reply(
        embed.set_footer(text=_footer(table)),
        controls=[again, controls.REVIEW.button("Review", table.number)],
    )


def _footer(table: Table) -> str:
    return f"Game {table.number} · Commitment {commitment(table.seed)}"
