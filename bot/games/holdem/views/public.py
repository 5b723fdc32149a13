"""The public message: a lobby, then a table for onlookers, and then the results."""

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
from bot.poker.ranking import Outcome
from bot.text.english import count

# Seconds between two writes, so that the channel has room for pings.
_CROWDED_LOBBY_LAG, _TABLE_LAG, _OVERVIEW_LAG = 2, 5, 10


def view(form: FormView) -> View:
    event = form.event
    if event.is_before_start:
        lag = _CROWDED_LOBBY_LAG if len(event.entrants) > SEATS else 0
        return View(
            form.lobby, event.stage, lag, unasked=True, shows_play=not form.is_before_check_in
        )
    if event.stage is EventStage.OVER:
        reply = results.public(form) if form.has_results else Reply(text=form.called_off_text())
        return View.of(reply, unasked=form.has_results or event.form.is_league_night)
    moment = event.stage, event.pause, event.notice, len(event.tables)
    if len(event.tables) > 1:
        return View(lambda: _in_play(form), moment, _OVERVIEW_LAG, unasked=True, shows_play=True)
    [table] = event.tables
    result = table.phase is Phase.RESULT and table.hand and (table.turn, table.hand.winner_shows)
    moment_of_table = moment, result, len(table.seats), bool(table.stalled_since)
    return View(lambda: _in_play(form), moment_of_table, _TABLE_LAG, unasked=True, shows_play=True)


def summary(form: FormView) -> str:
    """What the lobby's message shrinks to. It keeps the commitment where all can see it."""
    event = form.event
    size = f"{count(len(event.contestants), 'player')}, {count(event.hands, 'hand')}"
    return f"{form.title} of {event.variant.noun}: {size}. {committed(form)}"


def committed(form: FormView) -> str:
    return f"Commitment `{commitment(form.event.seed)}`"


def onlookers_table(form: FormView, table: Table) -> Reply:
    equity = form.snapshot.equity.get(table.number, {})
    lines = [*filter(None, [form.paused(table)]), *form.notice()]
    if table.hand:
        words = TableWords(table, None, equity)
        lines += [words.headline(), words.board_and_pot(), *words.showdown(), "", *words.stacks()]
        lines += ["", *words.last_moves(), *words.last_result()]
    embed = markup.embed(form.table_title, *lines or [form.why_idle(table)], colour=colour(table))
    embed.set_footer(text=f"{form.hand_footer(table)}\nCommitment {commitment(form.event.seed)}")
    return Reply(embed, picture=picture(table, None, equity))


def colour(table: Table) -> discord.Colour:
    return markup.COLOURS[Outcome.WON] if table.phase is Phase.RESULT else markup.NEUTRAL


def _in_play(form: FormView) -> Reply:
    if overview := form.overview():
        return Reply(overview, controls=form.public_buttons())
    table = onlookers_table(form, form.event.tables[0])
    return Reply(table.embed, picture=table.picture, controls=form.public_buttons())
