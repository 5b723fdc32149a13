"""Builds an event's public message: first a lobby, then a table for onlookers, then the results."""

from collections.abc import Hashable

import discord

from bot.chat import markup
from bot.chat.live.scene import View
from bot.chat.reply import Reply
from bot.games.holdem.views import results
from bot.games.holdem.views.forms.form_view import FormView
from bot.games.holdem.views.table_picture import picture
from bot.games.holdem.views.table_words import TableWords
from bot.poker.dealer import commitment
from bot.poker.holdem.event.stages import EventStage
from bot.poker.holdem.seating import SEATS
from bot.poker.holdem.table import Phase, Table
from bot.poker.language import say, say_count
from bot.poker.ranking import Outcome

# The message waits this long between two edits, which leaves room for pings in the rate limit.
_CROWDED_LOBBY_LAG_SECONDS = 2
_TABLE_LAG_SECONDS = 5
_OVERVIEW_LAG_SECONDS = 10


def view(form: FormView) -> View:
    event = form.event
    if event.is_before_start:
        lag = _CROWDED_LOBBY_LAG_SECONDS if len(event.entrants) > SEATS else 0
        shows_play = not form.is_before_check_in
        return View(form.lobby, event.stage, lag, unasked=True, shows_play=shows_play)
    if event.stage is EventStage.OVER:
        if form.has_results:
            return View.of(results.public(form), unasked=True)
        return View.of(Reply(text=form.called_off_text()), unasked=event.form.is_league_night)
    # A change in any of these is shown at once, without the lag.
    moment: Hashable = event.stage, event.pause, event.notice, len(event.tables)
    if len(event.tables) > 1:
        lag = _OVERVIEW_LAG_SECONDS
    else:
        lag = _TABLE_LAG_SECONDS
        moment = moment, _table_moment(event.tables[0])
    return View(lambda: _in_play(form), moment, lag, unasked=True, shows_play=True)


def summary(form: FormView) -> str:
    """Returns the line that replaces the table's message once the results have been posted."""
    event = form.event
    played = say(
        "{event} of {variant}: {players}, {hands}.",
        context="such as: Game 3 of hold'em: 5 players, 40 hands.",
        event=form.title,
        variant=event.variant.noun,
        players=say_count("{count:,} player", "{count:,} players", len(event.contestants)),
        hands=say_count("{count:,} hand", "{count:,} hands", form.snapshot.hands_played),
    )
    return f"{played} {commitment_line(form)}"


def commitment_line(form: FormView) -> str:
    """Returns the commitment, which stays in the channel so that the deal can be checked later."""
    return say(
        "Commitment `{code}`",
        code=commitment(form.event.seed),
        context="the code that proves a fair deal",
    )


def onlookers_table(form: FormView, table: Table) -> Reply:
    equity = form.snapshot.equity.get(table.number, {})
    lines = []
    if pause := form.pause_text(table):
        lines.append(pause)
    lines += form.notice()
    if table.hand:
        words = TableWords(table, None, equity)
        lines += [words.headline(), words.board_and_pot(), *words.showdown()]
        lines += ["", *words.stacks()]
        lines += ["", *words.last_moves(), *words.last_result(form.names_if_one_table)]
    if not lines:
        lines.append(form.why_idle(table))
    embed = markup.embed(form.table_title, *lines, colour=colour(table))
    proof = say(
        "Commitment {code}",
        code=commitment(form.event.seed),
        context="the code that proves a fair deal",
    )
    embed.set_footer(text=f"{form.hand_footer(table)}\n{proof}")
    return Reply(embed, picture=picture(table, None, equity))


def colour(table: Table) -> discord.Colour:
    return markup.COLOURS[Outcome.WON] if table.phase is Phase.RESULT else markup.NEUTRAL


def _table_moment(table: Table) -> Hashable:
    """Returns a value that changes with a result, a seat taken or left, or a stall in play."""
    result = None
    if table.phase is Phase.RESULT and table.hand:
        result = table.turn, table.hand.winner_shows
    return result, len(table.seats), bool(table.stalled_since)


def _in_play(form: FormView) -> Reply:
    if overview := form.overview():
        return Reply(overview, controls=form.public_buttons())
    table = onlookers_table(form, form.event.tables[0])
    return Reply(table.embed, picture=table.picture, controls=form.public_buttons())
