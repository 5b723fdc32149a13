"""The Review of a finished game, and its hands move by move."""

from dataclasses import replace

from bot.chat import markup
from bot.chat.context import Context
from bot.chat.reply import Menu, Reply
from bot.games.holdem import story
from bot.games.holdem.store import events, rows
from bot.games.holdem.views import controls
from bot.games.holdem.views.hand_view import drawn_names, names
from bot.pictures.stacks import Line, StackChart
from bot.poker.hand import Player
from bot.poker.holdem.analysis import review
from bot.poker.holdem.analysis.review import AllIn
from bot.poker.holdem.betting import Street
from bot.poker.holdem.hand import Hand
from bot.poker.holdem.table import Table
from bot.poker.holdem.tournament import Seat
from bot.poker.refusal import Refusal
from bot.store.sql import Sql
from bot.text.english import count, ordinal

_POTS = 5
_ROOM = 4000  # characters, of the 4,096 that Discord allows


@controls.REVIEW.handler
async def summary(ctx: Context, number: int) -> Reply:
    table, seat, hands = await ctx.read(_game, ctx.player, number)
    # One at a time, so that other servers get their turns in between.
    all_ins = [
        await ctx.run_in_thread(review.all_in, h, seat.entry)
        for h in review.all_ins(hands, seat.entry)
    ]
    dealt, entered, raised = review.entering(hands, seat.entry)
    embed = markup.embed(
        f"Your game {number}",
        f"You placed **{ordinal(table.game.place(seat))}** of {len(table.game.seats)}.",
        f"You were dealt {count(dealt, 'hand')}. Before the flop you entered **{entered}**"
        f"{_percent(entered, dealt)} and raised **{raised}**{_percent(raised, dealt)}.",
    )
    embed.add_field(name="Luck in all-ins", value=_luck(all_ins), inline=False)
    if pots := _pots(hands, seat):
        embed.add_field(name="Your biggest pots", value="\n".join(pots.values()), inline=False)
    reply = Reply(embed, picture=_chart(table, seat, hands), controls=_menu(number, pots))
    return replace(reply, private=True, in_place=ctx.pressed_privately)


@controls.OPEN_POT.handler
async def open_pot(ctx: Context, number: int) -> Reply:
    table, seat, hands = await ctx.read(_game, ctx.player, number)
    hand = hands[int(ctx.entered) - 1]
    embed = markup.embed(f"Hand {hand.number} of game {number}", *_fitted(_told(table, hand)))
    back = controls.REVIEW.button("Back", number)
    return Reply(
        embed, controls=[*_menu(number, _pots(hands, seat), ctx.entered), back], in_place=True
    )


async def _game(sql: Sql, player: Player, number: int) -> tuple[Table, Seat, list[Hand]]:
    table = await events.finished(sql, player.server_id, number)
    seat = table.game.seat_of(player) if table else None
    if table is None or seat is None:
        raise Refusal("A review is for the players of that game. Type `/holdem` to play one.")
    return table, seat, list(await rows.hands(sql, table))


def _percent(part: int, whole: int) -> str:
    return f" ({part / whole:.0%})" if whole else ""


def _luck(all_ins: list[AllIn]) -> str:
    if not all_ins:
        return "You were in none with cards still to come."
    won, worth = sum(each.won for each in all_ins), round(sum(each.worth for each in all_ins))
    return (
        f"**{won - worth:+,} chips.** In {count(len(all_ins), 'all-in')} with cards to come you "
        f"won {won:,}, where your equity was worth {worth:,}."
    )


def _pots(hands: list[Hand], seat: Seat) -> dict[str, str]:
    return {
        str(hand.number): f"Hand {hand.number}: pot {hand.betting.pot:,}, "
        f"you {review.gain(hand, seat.entry):+,}"
        for hand in review.biggest_pots(hands, seat.entry, _POTS)
    }


def _menu(number: int, pots: dict[str, str], chosen: str | None = None) -> list[Menu]:
    menu = controls.OPEN_POT.menu("Read a hand", number, choices=pots, chosen=chosen)
    return [menu] if pots else []


def _chart(table: Table, seat: Seat, hands: list[Hand]) -> StackChart:
    stacks, called = review.stack_lines(hands), drawn_names(table.game) | {seat.entry: "You"}
    lines = [Line(called[e], stacks[e]) for e in sorted(stacks, key=lambda e: e != seat.entry)]
    peaks = (f"{line.name} {max(chips for _, chips in line.points):,}" for line in lines)
    return StackChart(lines, f"Every stack through the game. At their highest: {', '.join(peaks)}.")


def _told(table: Table, hand: Hand) -> list[str]:
    called, betting = names(table.game), hand.betting
    players = [called[entry] for entry in hand.entries]
    lines = [
        f"Blinds {betting.blinds.small:,}/{betting.blinds.big:,}; {players[-1]} had the button."
    ]
    for name, hole, chips in zip(players, hand.cards.holes, betting.starting_stacks, strict=True):
        lines.append(f"{markup.cards(hole)} {name}, with {chips:,}")
    for street in (street for street in Street if street.cards <= len(hand.board)):
        board = f" {markup.cards(hand.board[: street.cards])}" if street else ""
        moves = [story.action(a, players[a.player]) for a in betting.actions if a.street is street]
        lines += [f"**{story.STREETS[street]}**{board}", *moves]
    return lines + [f"**{line}.**" for line in story.awards(hand.awards, players)]


def _fitted(lines: list[str]) -> list[str]:
    """A long war of least raises loses its middle."""
    for kept in range(len(lines) // 2, 0, -1):
        if len("\n".join(lines)) <= _ROOM:
            break
        lines = [*lines[: kept - 1], "… `/verify` has the moves between …", *lines[-kept:]]
    return lines
